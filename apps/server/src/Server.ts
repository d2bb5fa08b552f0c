/** The server's life, from listening to the last event of the runs that its stop cuts off. */
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { SessionLog } from "@mortise/core"
import { LIMITS, makeSetup, type Problem, type ServedOptions, type ServerLimits, Setup } from "@mortise/remote"
import { Context, Data, Effect, Layer, Predicate, Result } from "effect"
import * as HttpMiddleware from "effect/http/HttpMiddleware"
import * as HttpRouter from "effect/http/HttpRouter"
import { randomBytes } from "node:crypto"
import * as Http from "node:http"
import type { AddressInfo } from "node:net"
import type { Duplex } from "node:stream"
import { isLoopback, isWildcard, parseHost } from "./http/access.ts"
import { makeGate } from "./http/gate.ts"
import { layerReading } from "./http/projectRoutes.ts"
import { routes } from "./http/routes.ts"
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

export interface ServerOptions {
  readonly agent: ServedOptions
  /** 127.0.0.1 unless given. */
  readonly host?: string | undefined
  /** 0 takes any free one. Unless given, 4747, or any if that is taken. */
  readonly port?: number | undefined
  /** A random one unless given. */
  readonly token?: string | undefined
  /** Names that clients reach it by, besides the address that it listens on. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined
  readonly limits?: Partial<ServerLimits> | undefined
}

/** The server cannot start with these options. */
export class ServerError extends Data.TaggedError("ServerError")<{ readonly message: string }> {}

const USUAL_PORT = 4747
const MIN_EXPOSED_TOKEN = 16
/** For clients to take the last events. */
const GRACE_MS = 1000
/** A client only asks for more. If `ws` tracked the clients, a stop would wait for them before it ended their streams. */
const WEBSOCKET = { maxPayload: 1024, clientTracking: false }

export const layerServer = (options: ServerOptions): Layer.Layer<Server, ServerError> =>
  Layer.effect(Server, Effect.suspend(() => start(options))).pipe(Layer.provide(NodeHttpServer.layerHttpServices))

const start = Effect.fnUntraced(function*(options: ServerOptions) {
  const { allowedHosts = [], port, token = randomBytes(24).toString("base64url") } = options
  const host = (options.host ?? "127.0.0.1").replace(/^\[(.*)\]$/, "$1")
  const mistake = findMistake(host, allowedHosts, token)
  if (mistake) return yield* new ServerError({ message: mistake })

  const limits = { ...LIMITS, ...options.limits }
  const setup = yield* makeSetup(options.agent, limits)
  const sessions = yield* Effect.provideService(makeSessions, Setup, setup)
  const reading = yield* Effect.mapError(
    Layer.build(layerReading(setup)),
    ({ message }) => new ServerError({ message })
  )
  const provided = Effect.provideContext(reading.pipe(Context.add(Setup, setup), Context.add(Sessions, sessions)))
  const app = yield* provided(HttpRouter.toHttpEffect(routes))
  const logged = yield* Context.get(reading, SessionLog).read()

  const { node, server, upgraded } = yield* port === undefined
    ? Effect.catch(listen(host, USUAL_PORT), () => listen(host, 0))
    : listen(host, port)
  const gate = makeGate({ token, host, allowedHosts, limits, page: new URL("page/", import.meta.url) })
  yield* Effect.provideService(server.serve(gate(app)), HttpMiddleware.TracerDisabledWhen, () => true)
  // Runs end while the streams are open, so that clients see how they ended.
  yield* Effect.addFinalizer(() => Effect.andThen(sessions.stop, hangUp(node, upgraded)))

  const name = parseHost(isWildcard(host) ? "127.0.0.1" : host)?.hostname
  return Server.of({
    url: `http://${name}:${(node.address() as AddressInfo).port}`,
    token,
    warnings: [
      ...logged.flatMap((event) => event.type === "warning" ? [event.message] : []),
      ...isLoopback(host) ? [] : ["Other machines can reach this server, and nothing is encrypted. Put TLS in front."],
      ...Result.isFailure(setup.model) ? [`${setup.model.failure} All but prompts work without a model.`] : []
    ],
    resumeRuns: provided(resumeRuns)
  })
})

const findMistake = (host: string, allowedHosts: ReadonlyArray<string>, token: string) => {
  const malformed = [host, ...allowedHosts].find((name) => !parseHost(name))
  if (malformed !== undefined) {
    return `"${malformed}" is not a host's name or address. Give it without http:// or a path.`
  }
  if (!/^[!-~]+$/.test(token)) return "The token must be printable ASCII without spaces, since it is sent in a header."
  return isLoopback(host) || token.length >= MIN_EXPOSED_TOKEN
    ? undefined
    : `Other machines can reach ${host}, so the token must have at least ${MIN_EXPOSED_TOKEN} characters.`
}

const listen = (host: string, port: number) => {
  const node = Http.createServer()
  const upgraded = new Set<Duplex>()
  node.on("upgrade", (_, socket) => upgraded.add(socket.once("close", () => upgraded.delete(socket))))
  return Effect.mapBoth(NodeHttpServer.make(() => node, { host, port, websocket: WEBSOCKET }), {
    onSuccess: (server) => ({ node, server, upgraded }),
    onFailure: ({ cause }) => {
      const isTaken = Predicate.hasProperty(cause, "code") && cause.code === "EADDRINUSE"
      return new ServerError({
        message: isTaken
          ? `Port ${port} on ${host} is in use. Give another with --port, or 0 for any.`
          : `Cannot listen on ${host}, port ${port} (${String(cause)}). Check --host and --port.`
      })
    }
  })
}

/** Closes each connection once it has nothing more to send, and after `GRACE_MS` even if it has. */
const hangUp = (node: Http.Server, upgraded: ReadonlySet<Duplex>) =>
  Effect.callback<void>((resume) => {
    const deadlineMs = Date.now() + GRACE_MS
    const timer = setInterval(() => {
      if (Date.now() < deadlineMs) return node.closeIdleConnections()
      node.closeAllConnections()
      for (const socket of upgraded) socket.destroy()
    }, 10)
    node.close(() => {
      clearInterval(timer)
      resume(Effect.void)
    })
  })
