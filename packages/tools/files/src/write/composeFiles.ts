import { Tool, ToolFailure } from "@mortise/core"
import { Effect, Schema } from "effect"
import { optionalText, text } from "../input.ts"
import { makeDraft } from "./Draft.ts"
import { summarize } from "./summary.ts"

export const composeFiles = Tool.writer({
  name: "compose_files",
  description: "Change many files as one step: all edits land, in order, or none. Existing files must have been read.",
  input: Schema.Struct({
    label: text("What the change is for, in a few words"),
    edits: Schema.Array(Schema.Struct({
      path: Schema.String,
      mode: Schema.Literals(["overwrite", "replace"]),
      content: optionalText("For overwrite: the whole file"),
      search: optionalText("For replace: text that occurs exactly once"),
      replace: optionalText("For replace: the new text")
    })).check(Schema.isMinLength(1))
  }),
  paths: ({ edits }) => edits.map((edit) => edit.path),
  plan: Effect.fnUntraced(function*({ edits }) {
    const draft = yield* makeDraft
    for (const [index, { content, mode, path, replace, search }] of edits.entries()) {
      const file = yield* draft.open(path)
      yield* draft.requireRead(file)
      if (mode === "overwrite" && content !== undefined) yield* draft.overwrite(file, content)
      else if (mode === "replace" && search !== undefined && replace !== undefined) {
        yield* draft.replace(file, { subject: `the search text of edit ${index + 1}`, search, replace, all: false })
      } else {
        const needs = mode === "overwrite" ? "content" : "search and replace"
        return yield* new ToolFailure({
          message: `Nothing was changed. Edit ${index + 1} has mode ${mode}, which needs ${needs}.`
        })
      }
    }
    const changes = yield* draft.finish()
    return { changes, summary: summarize(changes) }
  })
})
