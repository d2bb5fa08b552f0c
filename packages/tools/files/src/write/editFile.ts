import { plural, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { optionalFlag } from "../input.ts"
import { makeDraft } from "./Draft.ts"

export const editFile = Tool.writer({
  name: "edit_file",
  tier: "core",
  description: "Replace text in a file that you have read. old_string must match exactly, without line numbers, " +
    "and only once unless replace_all is set.",
  input: Schema.Struct({
    path: Schema.String,
    old_string: Schema.String,
    new_string: Schema.String,
    replace_all: optionalFlag()
  }),
  paths: ({ path }) => [path],
  plan: Effect.fnUntraced(function*({ new_string, old_string, path, replace_all = false }) {
    const draft = yield* makeDraft
    const file = yield* draft.open(path)
    yield* draft.requireRead(file)
    const count = yield* draft.replace(file, {
      subject: "old_string",
      search: old_string,
      replace: new_string,
      all: replace_all
    })
    return { changes: yield* draft.finish(), summary: `Edited ${file.path}: ${plural(count, "replacement")}.` }
  })
})
