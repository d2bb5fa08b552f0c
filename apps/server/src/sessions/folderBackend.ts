/** One folder, whose sessions this process works on itself. */
import { perform, query, type Reading, refuse, Setup } from "@mortise/remote"
import { layerTools } from "@mortise/sdk"
import { Effect } from "effect"
import { Backend } from "../Backend.ts"
import { resumeCommand } from "./resumeCommand.ts"
import type { Session } from "./Session.ts"
import { Sessions } from "./Sessions.ts"

/** Git is read as the tools read it. None of the settings that could start a server or a hook are passed on. */
export const layerReading = (
  { options: { cwd, env, home, project } }: Setup["Service"]
): ReturnType<typeof layerTools> => layerTools({ cwd, env, home, project, sandbox: { mode: "off" } })

export const makeFolderBackend = Effect.gen(function*() {
  const [sessions, setup, reading] = [yield* Sessions, yield* Setup, yield* Effect.context<Reading>()]
  const ask: Backend["Service"]["ask"] = (name, input) => Effect.provideContext(query(name, input), reading)
  const read = (id: string) => Effect.tap(sessions.use(id), (session) => session.refresh())
  const describe = (session: Session) => ({
    id: session.id,
    ...session.status(),
    resumeCommand: resumeCommand(setup, session)
  })

  return Backend.of({
    limits: setup.limits,
    checkHealth: Effect.void,
    project: Effect.map(ask("project", {}), (about) => ({ ...about, isLocal: true })),
    ask,
    list: (limit) => Effect.map(sessions.list, (all) => ({ items: all.slice(0, limit), total: all.length })),
    create: (key) => Effect.map(sessions.create(key), describe),
    describe: (id) => Effect.map(read(id), describe),
    events: (id) => Effect.map(read(id), ({ events }) => events),
    follow: read,
    operate: Effect.fnUntraced(function*(id, name, input) {
      const session = yield* read(id)
      if (name === "interrupt" && session.status().holder === "other") {
        return yield* refuse("in_use", "Another process holds the session. Interrupt it there.")
      }
      return yield* Effect.provideService(perform(session, name, input), Setup, setup)
    }),
    release: (id, force) =>
      Effect.flatMap(sessions.use(id), (session) => session.release("The session was released", force)),
    remove: (id, force) => sessions.remove(id, force)
  })
})
