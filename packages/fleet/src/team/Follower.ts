/** Follows the sessions that a server's clients stream, with one statement for each look however many they are. */
import type { Event, InfrastructureError } from "@mortise/core"
import { type Problem, problem } from "@mortise/remote"
import type { Status } from "@mortise/remote/sessions"
import type { User } from "@mortise/remote/team"
import { Deferred, Effect, Latch } from "effect"
import { Database, POLL_MS } from "../database/Database.ts"
import { Caller } from "../users/Caller.ts"
import { look, View } from "./View.ts"

const REVOKED = problem("unauthorized", "The token has expired, or has been revoked.")
const HIDDEN = problem("not_found", "The session has been deleted, or is no longer shared with you.")
const NO_STATUS: Status = { holder: "nobody", activity: "idle", pending: [], jobs: [], output: [], length: 0 }

/** One client's stream of a view, for as long as its token is good and its user can see the session. */
class Following {
  readonly view: View
  readonly hash: string
  readonly listeners = new Set<() => void>()
  readonly isLive = true
  /** Those of the view's that it was allowed to have. */
  events: Array<Event> = []
  version = 0
  ending: Problem | undefined
  private known = { status: NO_STATUS, stamp: "", length: 0 }

  constructor(view: View, hash: string) {
    this.view = view
    this.hash = hash
  }

  status(): Status {
    return { ...this.known.status, length: this.events.length }
  }

  refresh(): Effect.Effect<void> {
    return Effect.void
  }

  /** After each look. */
  catchUp(user: User | undefined): void {
    const { known, view } = this
    const [stamp, { length }] = [`${view.version} ${user?.role}`, view.events]
    if (this.ending || (stamp === known.stamp && length === known.length)) return
    const status = stamp === known.stamp ? known.status : user && view.statusFor(user)
    if (!status) {
      // Not even what it has yet to catch up with.
      this.events = []
      return this.end(user ? HIDDEN : REVOKED)
    }
    if (status !== known.status && JSON.stringify(status) !== JSON.stringify({ ...known.status, length })) {
      this.version++
    }
    this.known = { status, stamp, length }
    for (const event of view.events.slice(this.events.length)) this.events.push(event)
    for (const listener of this.listeners) listener()
  }

  end(reason: Problem): void {
    this.ending = reason
    for (const listener of this.listeners) listener()
  }
}

export const makeFollower = Effect.gen(function*() {
  const { once } = yield* Database
  const followings = new Set<Following>()
  const views = new Map<string, { readonly view: View; users: number }>()
  const hurry = Latch.makeUnsafe()
  let nextLook = Deferred.makeUnsafe<void, InfrastructureError>()

  const lookAtAll = Effect.gen(function*() {
    const asked = [...followings]
    if (asked.length === 0) return
    const users = yield* once(look([...new Set(asked.map(({ view }) => view))], asked.map(({ hash }) => hash)))
    for (const following of asked) following.catchUp(users.get(following.hash))
  })
  // A look that fails changes nothing, so after an outage each stream goes on from where it was.
  yield* Effect.forkScoped(Effect.forever(Effect.gen(function*() {
    yield* Effect.timeoutOption(hurry.await, POLL_MS)
    hurry.closeUnsafe()
    const thisLook = nextLook
    nextLook = Deferred.makeUnsafe()
    yield* Deferred.done(thisLook, yield* Effect.exit(lookAtAll))
  })))

  const enter = (id: string, hash: string) => {
    const entry = views.get(id) ?? { view: new View(id, "whole"), users: 0 }
    entry.users++
    views.set(id, entry)
    const following = new Following(entry.view, hash)
    followings.add(following)
    return following
  }
  const leave = (following: Following) => {
    followings.delete(following)
    const entry = views.get(following.view.id)
    if (entry && --entry.users === 0) views.delete(following.view.id)
  }

  return {
    /** It has all that was stored when it was asked for, also what the client has from another server. */
    follow: Effect.fnUntraced(function*(id: string) {
      const { hash } = yield* Caller
      const following = yield* Effect.acquireRelease(
        Effect.sync(() => enter(id, hash)),
        (entered) => Effect.sync(() => leave(entered))
      )
      const firstLook = nextLook
      hurry.openUnsafe()
      yield* Deferred.await(firstLook)
      return following.ending ? yield* Effect.fail(following.ending) : following
    }),
    endAll: (reason: Problem) => Effect.sync(() => followings.forEach((following) => following.end(reason)))
  }
})
