import { ReadTracker, type TextSpan, Workspace } from "@mortise/core"
import { Effect } from "effect"
import type { Source } from "./Source.ts"

/** Records that the model was shown these parts of a file, or all of it. */
export const noteRead = Effect.fnUntraced(function*({ fingerprint, path }: Source, shown?: ReadonlyArray<TextSpan>) {
  const tracker = yield* ReadTracker
  tracker.noteRead((yield* Workspace).root, path, fingerprint, shown)
})
