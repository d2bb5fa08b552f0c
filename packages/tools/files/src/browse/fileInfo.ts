import { formatSize, Tool, Workspace } from "@mortise/core"
import { Effect, Schema } from "effect"
import { locate } from "../locate.ts"
import { mediaType } from "../read/media.ts"
import { excerpt, openSource } from "../read/Source.ts"
import { symbolsOf } from "../read/Symbols.ts"

const MAX_SYMBOLS = 100

export const fileInfo = Tool.make({
  name: "file_info",
  readOnly: true,
  description:
    "Describe a file or folder without reading it out: type, size, mode, times, encoding, line count and top-level symbols.",
  input: Schema.Struct({ path: Schema.String }),
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*(input) {
    const workspace = yield* Workspace
    const own = yield* workspace.resolve(input.path, { keepLink: true, forReading: true })
    const target = (yield* workspace.stat(own))?.target
    if (target === undefined) return yield* describe(input.path)
    const behind = yield* Effect.catch(
      describe(input.path),
      (error) => Effect.succeed(`Its target is not available: ${error.message}`)
    )
    return `link: ${own} -> ${target}\n${behind}`
  })
})

const describe = Effect.fnUntraced(function*(requested: string) {
  const { path, stat } = yield* locate(requested)
  const facts = {
    path,
    type: stat.type,
    ...(stat.type === "directory" && { entries: (yield* (yield* Workspace).list(path)).length }),
    ...(stat.type === "file" &&
      {
        size: `${stat.size} bytes${stat.size < 1024 ? "" : ` (${formatSize(stat.size)})`}`,
        ...(yield* content(path))
      }),
    mode: stat.mode.toString(8),
    modified: new Date(stat.modifiedMs).toISOString(),
    created: new Date(stat.createdMs).toISOString()
  }
  return Object.entries(facts).map(([name, value]) => `${name}: ${value}`).join("\n")
})

const content = Effect.fnUntraced(function*(path: string) {
  const source = yield* openSource(path)
  if (!source.format) return { encoding: `binary${mediaType(source) ? ` (${mediaType(source)})` : ""}` }
  // A selection that never begins has the whole file read, and nothing kept.
  const beyondTheEnd = { from: Infinity, to: Infinity, column: 1, maxLength: 0 }
  const { format, totalLines } = yield* excerpt(source, source.format, beyondTheEnd)
  const top = (yield* symbolsOf(source))?.filter(({ label, name }) => label.replace(/~\d+$/, "") === name) ?? []
  const listed = top.slice(0, MAX_SYMBOLS).map(({ kind, name, startLine }) => `${kind} ${name} (line ${startLine})`)
  return {
    encoding: `${format.charset}${format.bom ? " with BOM" : ""}`,
    lines: totalLines,
    ...(top.length > 0 &&
      { symbols: `${listed.join(", ")}${top.length > MAX_SYMBOLS ? `, and ${top.length - MAX_SYMBOLS} more` : ""}` })
  }
})
