import { type Environment, InfrastructureError } from "@mortise/core"
import { Effect } from "effect"
import { Blobs } from "../Blobs.ts"
import { openCopy } from "../copy/WorkingCopy.ts"
import { openBlobs } from "../database/blobStore.ts"
import { Database } from "../database/Database.ts"
import { readLog, savesOf } from "../sessions/log.ts"
import { originOf, readSession } from "../sessions/rows.ts"

/** A session's changes as a patch, from a copy of its latest save on this machine. No worker takes part. */
export const readDiff = Effect.fnUntraced(
  function*(session: string, { env, home }: { env: Environment; home: string }) {
    const { once } = yield* Database
    const row = yield* once(readSession(session))
    if (!row) return yield* new InfrastructureError({ message: "The session has been removed." })
    const saves = savesOf(yield* once(readLog(session)))
    if (saves.length === 0) return ""
    const copy = yield* Effect.provideService(
      openCopy({ ...originOf(row), saves, home, env }),
      Blobs,
      yield* openBlobs(env)
    )
    return yield* copy.diff
  },
  Effect.scoped
)
