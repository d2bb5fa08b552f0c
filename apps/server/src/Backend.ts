/** What stands behind the routes: one folder with its agent, or a fleet's database. */
import type { Event } from "@mortise/core"
import type { AnswerOf, InputOf, Operation, Problem, Query, QuestionOf, ResultOf, ServerLimits } from "@mortise/remote"
import type { Project } from "@mortise/remote/project"
import type { Session, SessionSummary } from "@mortise/remote/sessions"
import { Context, type Effect, type Scope } from "effect"
import type { HttpServerRequest } from "effect/http/HttpServerRequest"
import type { Followable } from "./sessions/eventStream.ts"

/** The scope lasts until the response has ended. A fleet reads from the request what only `FleetApi` describes. */
type Serving<A> = Effect.Effect<A, Problem, Scope.Scope | HttpServerRequest>

export class Backend extends Context.Service<Backend, {
  readonly limits: ServerLimits
  readonly checkHealth: Serving<void>
  readonly project: Serving<Project>
  readonly ask: <Name extends Query>(name: Name, input: QuestionOf<Name>) => Serving<AnswerOf<Name>>

  list(limit: number | undefined): Serving<{ readonly items: ReadonlyArray<SessionSummary>; readonly total: number }>
  create(key: string | undefined): Serving<typeof Session.Type>
  describe(id: string): Serving<typeof Session.Type>
  events(id: string): Serving<ReadonlyArray<Event>>
  follow(id: string): Serving<Followable>
  readonly operate: <Name extends Operation>(id: string, name: Name, input: InputOf<Name>) => Serving<ResultOf<Name>>
  release(id: string, force: boolean): Serving<void>
  remove(id: string, force: boolean): Serving<void>
}>()("@mortise/server/Backend") {}
