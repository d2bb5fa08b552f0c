import { cutRunNote, perform, Setup } from "@mortise/remote"
import { Effect } from "effect"
import { Sessions, STOPPED } from "./Sessions.ts"

const GO_ON = "The server was restarted while you worked. Check what your last step did, and go on with the task."

/** Goes on with each recent session whose run a crash or a server's stop cut off. Gives their ids. */
export const resumeRuns = Effect.gen(function*() {
  const [sessions, { limits }] = [yield* Sessions, yield* Setup]
  const goOn = Effect.fnUntraced(function*(id: string) {
    const session = yield* sessions.use(id)
    yield* session.refresh()
    if (session.unfinishedRun()) return yield* Effect.as(perform(session, "resume", {}), true)
    const last = session.events.at(-1)
    if (last?.type !== "warning" || last.message !== cutRunNote(STOPPED)) return false
    yield* perform(session, "prompt", { text: GO_ON })
    return true
  }, Effect.scoped)
  const free = (yield* sessions.list).filter(({ holder }) => holder === "nobody").slice(0, limits.maxSessions)
  // A damaged session, or one that another process has just taken, is no reason to leave the others.
  return yield* Effect.filter(free.map(({ id }) => id), (id) => Effect.orElseSucceed(goOn(id), () => false))
})
