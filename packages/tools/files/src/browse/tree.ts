import { Limits, Paths, plural, Tool, type Workspace, type WorkspaceError } from "@mortise/core"
import { Effect, Schema } from "effect"
import { optionalCount, optionalFlag, optionalText } from "../input.ts"
import { fitLines, FRAME_BYTES } from "../listing.ts"
import { locateFolder } from "../locate.ts"
import { listFiles } from "../search/files.ts"
import { describeEntry, MAX_ENTRIES, sortedEntries } from "./entries.ts"

const DEFAULT_DEPTH = 3

export const tree = Tool.make({
  name: "tree",
  readOnly: true,
  description:
    "Show the folders and files under a path as a tree, with sizes. Ignored folders are named but not opened.",
  input: Schema.Struct({
    path: optionalText("The root by default"),
    max_depth: optionalCount(1, `Default ${DEFAULT_DEPTH}`),
    hidden: optionalFlag("Include names that start with a dot")
  }),
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*({ hidden = false, max_depth = DEFAULT_DEPTH, path = "." }) {
    const top = yield* locateFolder(path)
    const files = yield* listFiles(top)
    const kept = new Set(files)
    const fileCounts = new Map<string, number>()
    for (const folder of files.flatMap(Paths.ancestors)) fileCounts.set(folder, (fileCounts.get(folder) ?? 0) + 1)

    const lines = [`${top}/`]
    const visit = Effect.fnUntraced(
      function*(folder: string, depth: number): Effect.fn.Return<void, WorkspaceError, Workspace> {
        for (const { name, type } of yield* sortedEntries(folder)) {
          const entry = Paths.join(folder, name)
          if (lines.length > MAX_ENTRIES) return
          if (name === ".git" || (name.startsWith(".") && !hidden) || (type === "file" && !kept.has(entry))) continue
          const count = fileCounts.get(entry)
          const closed = count !== undefined && depth === max_depth
          lines.push(
            `${"  ".repeat(depth)}${yield* describeEntry(entry)}${closed ? ` (${plural(count, "file")})` : ""}`
          )
          if (count !== undefined && !closed) yield* visit(entry, depth + 1)
        }
      }
    )
    yield* visit(top, 1)

    const cut = `[The tree is cut: it holds ${plural(files.length, "file")}. Name a subfolder, or lower max_depth.]`
    return fitLines(
      lines.length > MAX_ENTRIES ? [...lines, cut] : lines,
      (yield* Limits).maxResultBytes - FRAME_BYTES,
      () => cut
    )
  })
})
