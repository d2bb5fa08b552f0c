import { Context, Data, type Effect, type Scope } from "effect"
import type { InfrastructureError } from "../errors.ts"
import type { Event } from "./Event.ts"

/** Keeps the sessions of one project. Wherever an id is taken, any start of one that is unique will do. */
export class SessionStore extends Context.Service<SessionStore, {
  /** The most recently active comes first. */
  readonly list: Effect.Effect<ReadonlyArray<SessionInfo>, InfrastructureError>
  /** A new session. It leaves no trace until it has a prompt. */
  readonly create: Effect.Effect<OpenSession, InfrastructureError, Scope.Scope>
  /** Until the scope closes, nobody else can open or remove it. */
  open(id: string): Effect.Effect<OpenSession, SessionError | InfrastructureError, Scope.Scope>
  /** Works while it is open elsewhere. */
  read(id: string): Effect.Effect<Pick<OpenSession, "id" | "events">, SessionError | InfrastructureError>
  /** Gives the whole id. */
  remove(id: string): Effect.Effect<string, SessionError | InfrastructureError>
}>()("@mortise/core/SessionStore") {}

export interface OpenSession {
  readonly id: string
  /** What it held when it was opened. */
  readonly events: ReadonlyArray<Event>
  /** Takes an event at once, in order. It may return the rest of the work. */
  append(event: Event): Effect.Effect<void> | undefined
  readonly flush: Effect.Effect<void, InfrastructureError>
}

export interface SessionInfo {
  readonly id: string
  /** The start of its first prompt. */
  readonly title: string
  /** ISO 8601. */
  readonly createdAt: string
  readonly updatedAt: string
}

export class SessionError extends Data.TaggedError("SessionError")<{
  readonly reason: "NotFound" | "InUse" | "Unreadable"
  readonly message: string
}> {}
