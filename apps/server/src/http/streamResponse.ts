/** An event stream as a response: server-sent events, or the same bytes over a WebSocket if the request asks for one. */
import { Effect, Queue, Stream } from "effect"
import { HttpServerRequest } from "effect/http/HttpServerRequest"
import * as Response from "effect/http/HttpServerResponse"

/** A client that has not taken a piece by then is gone. */
const PATIENCE_MS = 60_000

export const streamResponse = Effect.fnUntraced(function*(pieces: Stream.Stream<Uint8Array>) {
  const request = yield* HttpServerRequest
  if (request.headers["upgrade"]?.toLowerCase() !== "websocket") {
    return Response.stream(pieces, { contentType: "text/event-stream", headers: { "x-accel-buffering": "no" } })
  }
  yield* Effect.ignore(Effect.scoped(sendOverSocket(request, pieces)))
  return Response.empty()
})

/** A socket would queue without bound, so each piece waits for a message from the client that has taken the last. */
const sendOverSocket = Effect.fnUntraced(function*(request: HttpServerRequest, pieces: Stream.Stream<Uint8Array>) {
  const socket = yield* request.upgrade
  const { pull } = yield* socket.reader
  const { write } = yield* socket.writer
  const taken = yield* Queue.dropping<true>(1)
  const send = (piece: Uint8Array) => Effect.andThen(write(piece), Effect.timeout(Queue.take(taken), PATIENCE_MS))
  // Reading fails as soon as the client has left.
  const listen = Effect.forever(Effect.andThen(pull, Queue.offer(taken, true)))
  yield* Effect.raceFirst(Stream.runForEach(pieces, send), listen)
})
