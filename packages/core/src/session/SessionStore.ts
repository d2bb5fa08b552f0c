import { Context, Data, type Effect, type Scope, type Stream } from "effect"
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
  /** For a store that can do better than `followSession` does by itself, which is to `read` again and again. */
  follow?(id: string, from: number): Stream.Stream<Event, SessionError | InfrastructureError>
  /** Gives the whole id. */
  remove(id: string): Effect.Effect<string, SessionError | InfrastructureError>
}>()("@mortise/core/SessionStore") {}

/**
 * The log hands over one or more events with `append`, and then calls `flush`. It waits for each of these before the
 * next, and tells nobody of an event before then. So a store may write in either, and may take its time.
 */
export interface OpenSession {
  readonly id: string
  /** What it held when it was opened. */
  readonly events: ReadonlyArray<Event>
  /**
   * The store must refuse, here or in `flush`, to put the event anywhere but at `position`: if that is taken, the
   * session has another writer. After a failure here, the same event is offered again.
   */
  append(event: Event, position: number): Effect.Effect<void, InfrastructureError> | undefined
  /** Succeeds once all that was appended is stored. After a failure, it is called again. */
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
