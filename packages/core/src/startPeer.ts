/** A program that exchanges JSON messages under Content-Length headers, as language servers and debug adapters do. */
import { Effect, Exit, type Scope } from "effect"
import { ToolFailure } from "./errors.ts"
import { type Command, describeExit, type Sandbox } from "./Sandbox.ts"
import { startProgram } from "./startProgram.ts"
import { byteLength, clip } from "./text/truncate.ts"
import { formatSize } from "./text/words.ts"

export interface Peer<Message> {
  readonly send: (message: object) => void
  /** Sends a message under a new id, and gives the one that answers it. It sets no time limit. */
  readonly ask: (withId: (id: number) => object) => Effect.Effect<Message, ToolFailure>
  /** Waits for what messages bring about. Like `ask`, it fails if the program ends first. */
  readonly until: (condition: () => boolean) => Effect.Effect<void, ToolFailure>
  /** Why it can no longer be talked to, once that is so. */
  readonly ended: () => string | undefined
}

export interface PeerOptions<Message> extends Pick<Command, "argv" | "cwd" | "writable" | "env" | "lasting"> {
  /** For messages. */
  readonly name: string
  /** The id that a message answers, if it is an answer. */
  readonly answers: (message: Message) => unknown
  readonly onMessage: (message: Message) => void
}

const MAX_MESSAGE_BYTES = 256 * 1024 * 1024
const MAX_HEADER_BYTES = 64 * 1024

export const startPeer = Effect.fnUntraced(function*<Message>(
  { answers, name, onMessage, ...command }: PeerOptions<Message>
): Effect.fn.Return<Peer<Message>, never, Sandbox | Scope.Scope> {
  const asked = new Map<unknown, Message | undefined>()
  const waiting = new Set<() => void>()
  let ended: string | undefined
  let lastId = 0
  const wake = () => Array.from(waiting).forEach((check) => check())
  const end = (why: string) => {
    ended ??= `${name} ${why}`
    wake()
  }

  const read = makeFrameReader((body) => {
    const message = JSON.parse(body) as Message
    const id = answers(message)
    if (id === undefined) onMessage(message)
    else if (asked.has(id)) asked.set(id, message)
  })
  const program = yield* startProgram({
    ...command,
    onOutput(text) {
      try {
        if (ended === undefined) read(text)
      } catch (error) {
        end(`does not speak the protocol on its standard output (${clip(String(error), 200)}).`)
      }
      wake()
    }
  })
  yield* Effect.addFinalizer(() => Effect.sync(() => end("was stopped.")))
  yield* program.exit.pipe(
    Effect.match({
      onFailure: ({ message }) => end(`could not be started. ${message}`),
      onSuccess: (exit) =>
        end(`ended. ${describeExit({ ...exit, blocked: undefined, withheld: undefined })}\n${program.errors()}`.trim())
    }),
    Effect.forkScoped
  )

  const send = (message: object) => {
    const body = JSON.stringify(message)
    program.write(`Content-Length: ${byteLength(body)}\r\n\r\n${body}`)
  }
  const until = (condition: () => boolean) =>
    Effect.callback<void, ToolFailure>((resume) => {
      const check = () => {
        const failure = ended === undefined ? undefined : Exit.fail(new ToolFailure({ message: ended }))
        const outcome = condition() ? Exit.void : failure
        if (outcome && waiting.delete(check)) resume(outcome)
      }
      waiting.add(check)
      check()
      return Effect.sync(() => waiting.delete(check))
    })
  const ask = (withId: (id: number) => object) =>
    Effect.suspend(() => {
      const id = ++lastId
      asked.set(id, undefined)
      send(withId(id))
      return until(() => asked.get(id) !== undefined).pipe(
        Effect.map(() => asked.get(id) as Message),
        Effect.ensuring(Effect.sync(() => asked.delete(id)))
      )
    })
  return { send, ask, until, ended: () => ended }
})

/** Whatever precedes a header, such as a launcher's greeting, is passed over. */
const makeFrameReader = (onBody: (body: string) => void) => {
  let chunks: Array<Buffer> = []
  let size = 0
  let bodyBytes: number | undefined
  return (text: string) => {
    const chunk = Buffer.from(text)
    chunks.push(chunk)
    size += chunk.length
    if (size < (bodyBytes ?? 0)) return
    let rest = Buffer.concat(chunks)
    while (rest.length >= (bodyBytes ?? 1)) {
      if (bodyBytes !== undefined) {
        onBody(rest.toString("utf8", 0, bodyBytes))
        rest = rest.subarray(bodyBytes)
        bodyBytes = undefined
        continue
      }
      const header = /Content-Length: *(\d+)\r\n(?:[^\r\n]+\r\n)*\r\n/i.exec(rest.toString("latin1"))
      if (!header && rest.length > MAX_HEADER_BYTES) throw new Error("no Content-Length header")
      if (!header) break
      bodyBytes = Number(header[1])
      if (bodyBytes > MAX_MESSAGE_BYTES) {
        throw new Error(`a message is over the limit of ${formatSize(MAX_MESSAGE_BYTES)}`)
      }
      rest = rest.subarray(header.index + header[0].length)
    }
    chunks = [rest]
    size = rest.length
  }
}
