import { ReadTracker, Workspace } from "@mortise/core"
import { Effect } from "effect"
import type { Source } from "./Source.ts"

/** Records that the model was shown this file, or a part of it. */
export const noteRead = Effect.fnUntraced(function*({ fingerprint, path }: Source) {
  const tracker = yield* ReadTracker
  if (fingerprint !== undefined) tracker.noteRead((yield* Workspace).root, path, fingerprint)
})
