/** Which agent is debugging which program. */
import { Sandbox, SessionLog } from "@mortise/core"
import { Effect, Latch, Scope } from "effect"
import type { Debuggers, DebugSession } from "../Debuggers.ts"
import { type AdapterSettings, chooseAdapter } from "./adapters.ts"
import { startSession } from "./session.ts"

export interface DebuggerOptions {
  readonly adapters?: Readonly<Record<string, AdapterSettings>>
  /** For a launch, with its build. */
  readonly timeoutMs?: number
}

/** The log in the context is that of the agent that the user talks to. Any other is a sub-agent's. */
export const makeDebuggers = Effect.fnUntraced(function*(
  { adapters = {}, timeoutMs = 120_000 }: DebuggerOptions = {}
): Effect.fn.Return<Debuggers["Service"], never, Sandbox | SessionLog | Scope.Scope> {
  const [sandbox, lead, scope] = [yield* Sandbox, yield* SessionLog, yield* Effect.scope]
  const sessions = new Map<string, DebugSession>()

  const stopWhenDone = Effect.fnUntraced(function*(log: SessionLog["Service"], session: DebugSession) {
    const done = Latch.makeUnsafe()
    yield* log.subscribe(({ type }) => type === "done" && done.openUnsafe())
    yield* Effect.forkScoped(Effect.andThen(done.await, session.stop))
  })

  return {
    current: SessionLog.useSync(({ id }) => sessions.get(id)),
    start: Effect.fnUntraced(
      function*(launch) {
        const log = yield* SessionLog
        const adapter = yield* chooseAdapter(adapters, launch)
        yield* sessions.get(log.id)?.stop ?? Effect.void
        const session = yield* startSession(adapter, launch, timeoutMs)
        sessions.set(log.id, session)
        if (log.id !== lead.id) yield* stopWhenDone(log, session)
        return session
      },
      Effect.provideService(Sandbox, sandbox),
      Scope.provide(scope)
    )
  }
})
