/** A fleet behind the routes that one folder has too. It keeps nothing between requests but the logs being streamed. */
import { Database } from "@mortise/fleet"
import * as Team from "@mortise/fleet/team"
import { type AnswerOf, type Query, type QuestionOf, refuse, type ServerLimits } from "@mortise/remote"
import { NewSession } from "@mortise/remote/team"
import { Effect, Schema } from "effect"
import { HttpServerRequest } from "effect/http/HttpServerRequest"
import { Backend } from "../Backend.ts"
import { mismatch } from "../http/gate.ts"
import { STOPPING } from "../sessions/eventStream.ts"
import { Stored } from "./Stored.ts"

const fromQuery = (name: string) =>
  HttpServerRequest.useSync(({ url }) => new URLSearchParams(url.replace(/^[^?]*/, "")).get(name) || undefined)

const needSession = Effect.flatMap(fromQuery("session"), (session) =>
  session === undefined
    ? refuse("invalid", "Each session of a fleet has a working copy of its own. Name one with ?session=ID.")
    : Effect.succeed(session))

const decodeNewSession = Schema.decodeUnknownEffect(Schema.fromJsonString(NewSession), { onExcessProperty: "error" })

const readNewSession = Effect.gen(function*() {
  const text = yield* Effect.orDie((yield* HttpServerRequest).text)
  if (text === "") return yield* refuse("invalid", 'A session of a fleet needs a repository: {"repository": URL}.')
  return yield* Effect.mapError(decodeNewSession(text), ({ message }) => mismatch("body", message))
})

interface Started {
  readonly backend: Backend["Service"]
  /** Ends the streams. */
  readonly stop: Effect.Effect<void>
}

export const makeFleetBackend = Effect.fnUntraced(function*(limits: ServerLimits) {
  const [{ address, sql }, { env, probe, run, wait }] = [yield* Database, yield* Stored]
  const follower = yield* Team.makeFollower
  const describe = (given: string) => run(Team.readStatus(given))

  const backend: Backend["Service"] = {
    limits,
    checkHealth: Effect.asVoid(probe(Team.checkVersion(sql, address))),

    project: Effect.gen(function*() {
      const about = yield* run(Team.describeProject(yield* fromQuery("session")))
      return { ...about, limits: { ...limits }, isFleet: true }
    }),

    ask: Effect.fnUntraced(function*<Name extends Query>(name: Name, input: QuestionOf<Name>) {
      const session = yield* needSession
      if (name === "version") return (yield* run(Team.filesVersion(session))) as AnswerOf<Name>
      return yield* wait(Team.ask(session, name, input))
    }),

    list: Effect.fnUntraced(function*(limit) {
      const batches = (yield* fromQuery("batches")) ?? "true"
      if (batches !== "true" && batches !== "false") {
        return yield* Effect.fail(mismatch("query", "Expected true or false for batches"))
      }
      return yield* run(Team.listSessions(batches === "true", limit))
    }),

    create: Effect.fnUntraced(function*(key) {
      yield* Team.needRole("member")
      return yield* describe(yield* run(Team.createSession(yield* readNewSession, key)))
    }),

    describe,
    events: (id) => run(Team.readEvents(id)),
    follow: (given) => Effect.flatMap(run(Team.reach("session", given, "read")), (id) => wait(follower.follow(id))),
    operate: (id, name, input) => wait(Team.operate(id, name, input)),
    // Workers let go by themselves, and no terminal waits for the session.
    release: (id) => Effect.asVoid(run(Team.reach("session", id, "work"))),
    remove: (id, force) => run(Team.removeSession(id, force, env))
  }
  return { backend, stop: follower.endAll(STOPPING) } as Started
})
