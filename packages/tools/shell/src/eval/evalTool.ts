import { Limits, Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"
import { evaluate } from "./evaluate.ts"
import { loadFiles } from "./loadFiles.ts"

const DEFAULT_TIMEOUT_MS = 10_000
const MAX_TIMEOUT_MS = 60_000
const MAX_CODE_LENGTH = 1_000_000

export const evalTool = Tool.make({
  name: "eval",
  kind: "execute",
  readOnly: true,
  description: "Run JavaScript in an isolated engine, to calculate or to analyse files. Returns console output and " +
    "the last expression's value. It has Date and top-level await, but no imports, timers, network or file system.",
  input: Schema.Struct({
    code: Schema.NonEmptyString,
    files: Schema.optionalKey(Schema.String.annotate({
      description: "A glob, such as src/**/*.ts. The code gets its text files as the global `files`: {path: text}"
    })),
    timeout_ms: Schema.optionalKey(
      Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))
        .annotate({ description: `Default ${DEFAULT_TIMEOUT_MS}, at most ${MAX_TIMEOUT_MS}` })
    )
  }),
  run: Effect.fnUntraced(function*({ code, files: glob, timeout_ms }) {
    if (code.length > MAX_CODE_LENGTH) {
      return yield* new ToolFailure({
        message: `Code may be at most ${MAX_CODE_LENGTH} characters long. Pass data through files.`
      })
    }
    const { files, notes } = glob ? yield* loadFiles(glob) : { files: {}, notes: [] }
    const { isError, output, result } = yield* evaluate(
      // Output and value get this much each, which leaves room for the notes.
      { code, files: JSON.stringify(files), maxBytes: Math.floor((yield* Limits).maxResultBytes * 0.45) },
      Math.min(timeout_ms || DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS)
    )
    return { isError, content: [...output, result ?? (output.length > 0 ? [] : "undefined"), notes].flat().join("\n") }
  })
})
