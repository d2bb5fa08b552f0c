/** Puts routes on a port, behind the gate, until the scope closes. */
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { Data, Effect, Predicate } from "effect"
import * as HttpMiddleware from "effect/http/HttpMiddleware"
import type { HttpServerResponse } from "effect/http/HttpServerResponse"
import * as Http from "node:http"
import type { AddressInfo } from "node:net"
import type { Duplex } from "node:stream"
import { isLoopback, isWildcard, parseHost } from "./http/access.ts"
import { type GateOptions, makeGate } from "./http/gate.ts"

export interface PlaceOptions {
  /** 127.0.0.1 unless given. */
  readonly host?: string | undefined
  /** 0 takes any free one. Unless given, 4747, or any if that is taken. */
  readonly port?: number | undefined
  /** Names that clients reach it by, besides the address that it listens on. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined
}

/** The server cannot start with these options. */
export class ServerError extends Data.TaggedError("ServerError")<{ readonly message: string }> {}

const USUAL_PORT = 4747
/** For clients to take the last events. */
const GRACE_MS = 1000
/** A client only asks for more. If `ws` tracked the clients, a stop would wait for them before it ended their streams. */
const WEBSOCKET = { maxPayload: 1024, clientTracking: false }

export const checkPlace = Effect.fnUntraced(function*({ allowedHosts = [], port, ...options }: PlaceOptions) {
  const host = (options.host ?? "127.0.0.1").replace(/^\[(.*)\]$/, "$1")
  const malformed = [host, ...allowedHosts].find((name) => !parseHost(name))
  if (malformed === undefined) return { host, port, allowedHosts }
  return yield* new ServerError({
    message: `"${malformed}" is not a host's name or address. Give it without http:// or a path.`
  })
})

interface ListenOptions<E, R> extends Omit<GateOptions, "page"> {
  readonly port: number | undefined
  readonly app: Effect.Effect<HttpServerResponse, E, R>
  /** It runs while the streams are open, so that clients see how things ended. */
  readonly stop: Effect.Effect<void>
}

export const listen = Effect.fnUntraced(function*<E, R>({ app, port, stop, ...options }: ListenOptions<E, R>) {
  const { host } = options
  const { node, server, upgraded } = yield* port === undefined
    ? Effect.catch(bind(host, USUAL_PORT), () => bind(host, 0))
    : bind(host, port)
  const gate = makeGate({ ...options, page: new URL("page/", import.meta.url) })
  yield* Effect.provideService(server.serve(gate(app)), HttpMiddleware.TracerDisabledWhen, () => true)
  yield* Effect.addFinalizer(() => Effect.andThen(stop, hangUp(node, upgraded)))

  const name = parseHost(isWildcard(host) ? "127.0.0.1" : host)?.hostname
  return {
    url: `http://${name}:${(node.address() as AddressInfo).port}`,
    warnings: isLoopback(host)
      ? []
      : ["Other machines can reach this server, and nothing is encrypted. Put TLS in front."]
  }
})

const bind = (host: string, port: number) => {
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
