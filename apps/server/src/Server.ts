/** The server's life, from listening to the last event of the runs that its stop cuts off. */
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { SessionLog } from "@mortise/core"
import { LIMITS, makeSetup, type Problem, type ServedOptions, type ServerLimits, Setup } from "@mortise/remote"
import { Context, Effect, Layer, Result } from "effect"
import * as HttpApiBuilder from "effect/http-api/HttpApiBuilder"
import * as HttpRouter from "effect/http/HttpRouter"
import { randomBytes } from "node:crypto"
import { Api } from "./Api.ts"
import { Backend } from "./Backend.ts"
import { isLoopback, makeTokenCheck } from "./http/access.ts"
import { guarded, OPENAPI, sharedRoutes } from "./http/routes.ts"
import { checkPlace, listen, type PlaceOptions, ServerError } from "./listen.ts"
import { layerReading, makeFolderBackend } from "./sessions/folderBackend.ts"
import { resumeRuns } from "./sessions/resumeRuns.ts"
import { makeSessions, Sessions } from "./sessions/Sessions.ts"

export class Server extends Context.Service<Server, {
  /** Such as "http://127.0.0.1:4747". */
  readonly url: string
  readonly token: string
  /** For whoever started it, such as that a change which a crash cut off has been rolled back. */
  readonly warnings: ReadonlyArray<string>
  /** Goes on with the runs that an earlier server's stop cut off, and gives their sessions' ids. */
  readonly resumeRuns: Effect.Effect<ReadonlyArray<string>, Problem>
}>()("@mortise/server/Server") {}

export interface ServerOptions extends PlaceOptions {
  readonly agent: ServedOptions
  /** A random one unless given. */
  readonly token?: string | undefined
  readonly limits?: Partial<ServerLimits> | undefined
}

const MIN_EXPOSED_TOKEN = 16
const THE_USER = { name: "", services: Context.empty() }

const routes = HttpApiBuilder.layer(Api, OPENAPI).pipe(Layer.provide(sharedRoutes), Layer.provide(guarded))

export const layerServer = (options: ServerOptions): Layer.Layer<Server, ServerError> =>
  Layer.effect(Server, Effect.suspend(() => start(options))).pipe(Layer.provide(NodeHttpServer.layerHttpServices))

const start = Effect.fnUntraced(function*(options: ServerOptions) {
  const { token = randomBytes(24).toString("base64url") } = options
  const place = yield* checkPlace(options)
  const mistake = findMistake(place.host, token)
  if (mistake) return yield* new ServerError({ message: mistake })

  const limits = { ...LIMITS, ...options.limits }
  const setup = yield* makeSetup(options.agent, limits)
  const sessions = yield* Effect.provideService(makeSessions, Setup, setup)
  const reading = yield* Effect.mapError(
    Layer.build(layerReading(setup)),
    ({ message }) => new ServerError({ message })
  )
  const provided = Effect.provideContext(reading.pipe(Context.add(Setup, setup), Context.add(Sessions, sessions)))
  const backend = yield* provided(makeFolderBackend)
  const app = yield* Effect.provideService(HttpRouter.toHttpEffect(routes), Backend, backend)
  const logged = yield* Context.get(reading, SessionLog).read()

  const isToken = makeTokenCheck(token)
  const identify = (given: string) => Effect.succeed(isToken(given) ? THE_USER : undefined)
  const { url, warnings } = yield* listen({ ...place, limits, groups: Api.groups, identify, app, stop: sessions.stop })
  return Server.of({
    url,
    token,
    warnings: [
      ...logged.flatMap((event) => event.type === "warning" ? [event.message] : []),
      ...warnings,
      ...Result.isFailure(setup.model) ? [`${setup.model.failure} All but prompts work without a model.`] : []
    ],
    resumeRuns: provided(resumeRuns)
  })
})

const findMistake = (host: string, token: string) => {
  if (!/^[!-~]+$/.test(token)) return "The token must be printable ASCII without spaces, since it is sent in a header."
  return isLoopback(host) || token.length >= MIN_EXPOSED_TOKEN
    ? undefined
    : `Other machines can reach ${host}, so the token must have at least ${MIN_EXPOSED_TOKEN} characters.`
}
