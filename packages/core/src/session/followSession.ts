/** Follows a stored session, whoever writes it. */
import { Effect, Stream } from "effect"
import type { InfrastructureError } from "../errors.ts"
import type { Event } from "./Event.ts"
import { type SessionError, SessionStore } from "./SessionStore.ts"

const POLL_MS = 250

/** Each stored event from position `from` on, once and in order. It goes on until it is interrupted. */
export const followSession = (
  id: string,
  from = 0
): Stream.Stream<Event, SessionError | InfrastructureError, SessionStore> =>
  Stream.unwrap(Effect.map(SessionStore, (store) => {
    if (store.follow) return store.follow(id, from)
    return pollEvents(Effect.map(Effect.suspend(() => store.read(id)), ({ events }) => events), from)
  }))

/** For a store that is not told of changes. `read` gives all the events so far. */
export const pollEvents = <E>(read: Effect.Effect<ReadonlyArray<Event>, E>, from: number): Stream.Stream<Event, E> => {
  const after = Effect.fnUntraced(function*(position: number) {
    for (;;) {
      const events = yield* read
      if (events.length > position) return [events.slice(position), events.length] as const
      yield* Effect.sleep(POLL_MS)
    }
  })
  return Stream.flattenIterable(Stream.unfold(from, after))
}
