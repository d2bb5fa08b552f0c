import { Limits, Paths, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { optionalText } from "../input.ts"
import { fitLines, FRAME_BYTES } from "../listing.ts"
import { locate } from "../locate.ts"
import { describeEntry, MAX_ENTRIES, sortedEntries } from "./entries.ts"

export const ls = Tool.make({
  name: "ls",
  readOnly: true,
  description: "List one folder: folders end in /, links show their target, files their size.",
  input: Schema.Struct({ path: optionalText("The root by default") }),
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*(input) {
    const { path, stat } = yield* locate(input.path ?? ".")
    if (stat.type !== "directory") return yield* describeEntry(path)
    const entries = yield* sortedEntries(path)
    const lines = yield* Effect.forEach(
      entries,
      ({ name }, index) => index < MAX_ENTRIES ? describeEntry(Paths.join(path, name)) : Effect.succeed(name)
    )
    return fitLines(
      lines,
      (yield* Limits).maxResultBytes - FRAME_BYTES,
      (left) => `[${left} more of ${entries.length} entries. Use glob to narrow them down.]`
    ) || `${path} is empty.`
  })
})
