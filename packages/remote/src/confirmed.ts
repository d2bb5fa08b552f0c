/** A change that the user has seen and confirmed before it became a call. The call may make that change and no other. */
import { type ChangeSet, type Middleware, ToolFailure } from "@mortise/core"
import { Context, Effect } from "effect"
import { createHash } from "node:crypto"

export const NOT_AS_PREVIEWED = "Nothing was changed, since the files are no longer as they were in the preview."

/** The digest of the change that the calls under way must make. */
export const Confirmed = Context.Reference<string | undefined>("@mortise/remote/Confirmed", {
  defaultValue: () => undefined
})

/** It covers each file's path, and its bytes before and after. */
export const digestOf = (changes: ChangeSet): string => {
  const hash = createHash("sha256")
  for (const change of changes) {
    const contents = change.type === "write" ? [change.before, change.after] : []
    hash.update(JSON.stringify([change.type, change.path, ...contents.map((bytes) => bytes?.length)]))
    for (const bytes of contents) if (bytes) hash.update(bytes)
  }
  return hash.digest("hex")
}

export const asConfirmed: Middleware = Effect.fnUntraced(function*(call, next) {
  const digest = yield* Confirmed
  if (digest === undefined || (call.changes && digestOf(call.changes) === digest)) return yield* next(call)
  return yield* new ToolFailure({ message: NOT_AS_PREVIEWED })
})
