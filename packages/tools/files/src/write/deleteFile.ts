import { type Change, type DeletedEntry, Paths, Tool, ToolFailure, Workspace } from "@mortise/core"
import { Effect, Schema } from "effect"
import { optionalFlag } from "../input.ts"
import { summarize } from "./summary.ts"
import { locateEntry, walkEntries } from "./walkEntries.ts"

/** The content that one call loads for its preview. Files past it are listed without their lines. */
const PREVIEW_BYTES = 4 * 1024 * 1024

export const deleteFile = Tool.writer({
  name: "delete_file",
  kind: "delete",
  description: "Delete files, links or folders, all or none. Paths are taken literally. A link's target is spared.",
  input: Schema.Struct({
    paths: Schema.Array(Schema.String).check(Schema.isMinLength(1)),
    recursive: optionalFlag("Needed for a folder that is not empty")
  }),
  paths: ({ paths }) => paths,
  plan: Effect.fnUntraced(function*({ paths, recursive = false }) {
    const workspace = yield* Workspace
    const targets = new Map((yield* Effect.forEach(paths, locateEntry)).map((target) => [target.path, target]))
    const changes: Array<Change> = []
    let room = PREVIEW_BYTES
    for (const target of targets.values()) {
      if (Paths.ancestors(target.path).some((folder) => targets.has(folder))) continue
      const entries: Array<DeletedEntry> = []
      for (const { path, stat } of yield* walkEntries(target)) {
        if (!recursive && !targets.has(path)) {
          return yield* new ToolFailure({
            message: `${target.path} is a folder that is not empty. Pass recursive: true to delete all of it.`
          })
        }
        const fits = stat.type === "file" && stat.size <= room
        if (fits) room -= stat.size
        entries.push({
          path,
          stat,
          bytes: fits ? yield* Effect.orElseSucceed(workspace.read(path), () => undefined) : undefined
        })
      }
      changes.push({ type: "delete", path: target.path, entries })
    }
    return { changes, summary: summarize(changes) }
  })
})
