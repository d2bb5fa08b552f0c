/** The stdio transport over `startProgram`, in place of the SDK's own, so that no server outlives Mortise. */
import { ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client"
import { type CommandExit, type Sandbox, startProgram, tailBytes } from "@mortise/core"
import { Effect, Result, type Scope } from "effect"
import type { ProgramEndpoint } from "./Endpoint.ts"
import { MAX_MESSAGE_BYTES, TOO_LARGE } from "./limits.ts"

const MAX_ERROR_BYTES = 600
/** Between the end of its input and the end of its process tree. */
const GRACE_MS = 1000

export const programTransport = Effect.fnUntraced(function*(
  { argv, cwd, env }: ProgramEndpoint,
  { onEnd, onStart }: { readonly onEnd: (why: string) => void; readonly onStart: (lastWords: () => string) => void }
): Effect.fn.Return<Transport, never, Sandbox | Scope.Scope> {
  const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES })
  let hasSpoken = false
  let isClosed = false

  const onOutput = (text: string) => {
    if (isClosed) return
    if (Result.isFailure(Result.try(() => buffer.append(Buffer.from(text))))) {
      return onEnd(TOO_LARGE)
    }
    for (;;) {
      // Servers log to standard output by mistake, also in JSON. Such a line is passed over.
      const next = Result.try(() => buffer.readMessage())
      if (Result.isFailure(next)) continue
      if (next.success === null) return
      hasSpoken = true
      transport.onmessage?.(next.success)
    }
  }

  const program = yield* startProgram({ argv, cwd, env, writable: [], unsandboxed: true, lasting: true, onOutput })
  const transport: Transport = {
    start: () => Promise.resolve(),
    send: (message) =>
      isClosed ? Promise.reject(new Error("It has ended")) : Promise.resolve(program.write(serializeMessage(message))),
    close() {
      if (!isClosed) {
        isClosed = true
        program.end()
        transport.onclose?.()
      }
      return Promise.resolve()
    }
  }

  const lastWords = () => {
    const said = tailBytes(program.errors(), MAX_ERROR_BYTES).trim()
    return said && ` The last of its standard error: ${said}`
  }
  onStart(lastWords)
  const describe = (exit: CommandExit) => {
    const hint = exit.type === "exited" && exit.code === 127
      ? ` Install ${argv[0]} or give its full path, and put its arguments in "args".`
      : ""
    const how = exit.type === "exited"
      ? `exited with code ${exit.code}`
      : exit.type === "killed"
      ? `was killed by ${exit.signal}`
      : "ended"
    return `It ${how}.${hint}${lastWords()}`
  }
  yield* program.exit.pipe(
    Effect.match({ onSuccess: describe, onFailure: ({ message }) => message }),
    Effect.map((why) => {
      onEnd(why)
      void transport.close()
    }),
    Effect.forkScoped
  )
  yield* Effect.addFinalizer(() => {
    program.end()
    return hasSpoken ? Effect.ignore(Effect.timeout(program.exit, GRACE_MS)) : Effect.void
  })
  return transport
})
