/** A server before a fleet. It keeps no state, so any request may go to any of several, and one may die at any time. */
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import type { Environment } from "@mortise/core"
import type { Database } from "@mortise/fleet"
import * as Team from "@mortise/fleet/team"
import { LIMITS, type ServerLimits } from "@mortise/remote"
import { Context, Effect, Layer } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import * as HttpRouter from "effect/http/HttpRouter"
import { Backend } from "../Backend.ts"
import { guarded, OPENAPI, sharedRoutes } from "../http/routes.ts"
import { checkPlace, listen, type PlaceOptions, ServerError } from "../listen.ts"
import { batchRoutes } from "./batchRoutes.ts"
import { FleetApi } from "./FleetApi.ts"
import { makeFleetBackend } from "./fleetBackend.ts"
import { makeStored, Stored } from "./Stored.ts"
import { teamRoutes } from "./teamRoutes.ts"

export class FleetServer extends Context.Service<FleetServer, {
  readonly url: string
  /** For whoever started it. */
  readonly warnings: ReadonlyArray<string>
}>()("@mortise/server/FleetServer") {}

export interface FleetServerOptions extends PlaceOptions {
  /** Members may name the repositories under these prefixes, and no others. */
  readonly allowedRepositories?: ReadonlyArray<string> | undefined
  /** It has the keys of the S3 store, if the fleet uses one. */
  readonly env?: Environment | undefined
  readonly limits?: Partial<ServerLimits> | undefined
  /** Told why the database cannot be used, which clients are not. */
  readonly report?: ((message: string) => void) | undefined
}

const NO_USER = 'There is no user yet, so nobody can sign in. Add one: "mortise users add NAME --role admin".'
const NO_REPOSITORY = "Only admins can start sessions. To let members, name their repositories with --allow-repository."

export const layerFleetServer = (options: FleetServerOptions): Layer.Layer<FleetServer, ServerError, Database> =>
  Layer.effect(FleetServer, Effect.suspend(() => start(options))).pipe(Layer.provide(NodeHttpServer.layerHttpServices))

const routes = HttpApiBuilder.layer(FleetApi, OPENAPI).pipe(
  Layer.provide([sharedRoutes, teamRoutes, batchRoutes]),
  Layer.provide(guarded)
)

const start = Effect.fnUntraced(function*(options: FleetServerOptions) {
  const { allowedRepositories = [], env = process.env, report = () => {} } = options
  const place = yield* checkPlace(options)
  const [mistake] = allowedRepositories.flatMap((prefix) => Team.prefixProblem(prefix) ?? [])
  if (mistake !== undefined) return yield* new ServerError({ message: mistake })

  const limits = { ...LIMITS, ...options.limits }
  const stored = yield* makeStored(allowedRepositories, env, report)
  const users = yield* Effect.mapError(stored.run(Team.listUsers), ({ message }) => new ServerError({ message }))
  const { backend, stop } = yield* Effect.provideService(makeFleetBackend(limits), Stored, stored)
  const app = yield* Effect.provideContext(
    HttpRouter.toHttpEffect(routes),
    Context.make(Backend, backend).pipe(Context.add(Stored, stored))
  )
  const identify = (token: string) =>
    Effect.map(
      stored.probe(Team.authenticate(token)),
      (caller) => caller && { name: caller.name, services: Context.make(Team.Caller, caller) }
    )

  const { url, warnings } = yield* listen({
    ...place,
    limits,
    groups: FleetApi.groups,
    isFleet: true,
    identify,
    app,
    stop
  })
  const hasMembers = users.some(({ role }) => role === "member")
  return FleetServer.of({
    url,
    warnings: [
      ...warnings,
      ...users.length === 0 ? [NO_USER] : [],
      ...hasMembers && allowedRepositories.length === 0 ? [NO_REPOSITORY] : []
    ]
  })
})
