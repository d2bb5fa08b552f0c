/** The routes that only a fleet has. */
import * as Team from "@mortise/fleet/team"
import { refuse } from "@mortise/remote"
import { Effect, Layer } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import { FleetApi } from "./FleetApi.ts"
import { Stored } from "./Stored.ts"

const whole = <A>(items: ReadonlyArray<A>) => ({ items, total: items.length })

const me = Effect.gen(function*() {
  const [{ expires, name, role }, repositories] = [yield* Team.Caller, yield* Team.AllowedRepositories]
  return { name, role, expiresAt: new Date(expires).toISOString(), repositories, inbox: yield* Team.countInbox }
})

const team = HttpApiBuilder.group(
  FleetApi,
  "team",
  Effect.fnUntraced(function*(handlers) {
    const { run, wait } = yield* Stored
    return handlers.handleAll({
      me: () => run(me),
      inbox: ({ query }) => run(Team.readInbox(query.limit)),
      publish: ({ params, payload }) => wait(Team.publishSession(params.id, (payload || {}).push === true)),
      patch: ({ params }) => Effect.map(wait(Team.patchOf(params.id)), (patch) => ({ patch })),
      sharing: ({ params }) => run(Team.readSharing("session", params.id)),
      share: ({ params, payload }) => run(Team.share("session", params.id, payload)),
      credentials: ({ params, payload }) => run(Team.setCredentials("session", params.id, payload)),
      metrics: () => run(Team.readMetrics)
    })
  })
)

/** So no slip leaves a fleet without an admin. */
const notOneself = Effect.fnUntraced(function*(name: string) {
  if (name.toLowerCase() !== (yield* Team.Caller).name) return
  return yield* refuse("forbidden", "Admins cannot remove themselves or change their own role. Ask another.")
})

const users = HttpApiBuilder.group(
  FleetApi,
  "users",
  Effect.fnUntraced(function*(handlers) {
    const stored = yield* Stored
    const run: typeof stored.run = (effect) => Effect.andThen(Team.needRole("admin"), stored.run(effect))
    return handlers.handleAll({
      list: () => Effect.map(run(Team.listUsers), whole),
      add: ({ payload }) => run(Team.addUser(payload)),
      setRole: ({ params: { name }, payload }) =>
        run(Effect.andThen(notOneself(name), Team.setRole(name, payload.role))),
      remove: ({ params: { name } }) => Effect.asVoid(run(Effect.andThen(notOneself(name), Team.removeUser(name)))),
      tokens: ({ params }) => Effect.map(run(Team.listTokens(params.name)), whole),
      issue: ({ params, payload }) => run(Team.issueToken(params.name, (payload || {}).days)),
      revoke: ({ params }) => Effect.asVoid(run(Team.revokeToken(params.id)))
    })
  })
)

export const teamRoutes = Layer.mergeAll(team, users)
