import { clip, type InfrastructureError } from "@mortise/core"
import { Effect } from "effect"
import type { RepositoryError } from "../copy/WorkingCopy.ts"
import { Database } from "../database/Database.ts"
import { type Published, readSession } from "../sessions/rows.ts"
import type { LeaseLost } from "./errors.ts"
import type { HeldSession } from "./HeldSession.ts"

const MAX_SUBJECT = 72

/**
 * Commits a session's changes on its branch. The commit is stored under the fence before it is pushed, so a worker that
 * has lost the session can push nothing but what its successor would.
 */
export const publish = Effect.fnUntraced(function*(
  { copy, log, record, row }: HeldSession,
  push: boolean
): Effect.fn.Return<Published, RepositoryError | InfrastructureError | LeaseLost, Database> {
  const { patiently } = yield* Database
  const now = yield* patiently(readSession(row.id))
  copy.setToken(now?.credential ?? undefined)
  const pushed = now?.published?.pushed
  const options = { message: clip(row.title, MAX_SUBJECT), ...(pushed !== undefined && { pushed }) }
  const committed = { ...yield* copy.publish({ ...options, push: false }), pushed }
  yield* log.saveFiles
  yield* record({ published: committed })
  if (!push || (committed.commit === undefined && pushed === undefined)) return committed
  const isHeld = Effect.catchTag(
    Effect.as(record({ published: committed }), true),
    "LeaseLost",
    () => Effect.succeed(false)
  )
  const onRemote = yield* copy.publish({ ...options, push: true, isHeld })
  const published = { ...onRemote, pushed: onRemote.commit }
  yield* record({ published })
  return published
})
