/** A debugger that takes the Debug Adapter Protocol's requests and gives its events. */
import { clip, type Peer, type Sandbox, startPeer, ToolFailure } from "@mortise/core"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import { Effect, type Scope } from "effect"

export interface Link extends Pick<Peer<unknown>, "until" | "ended"> {
  /** Gives the response's body. */
  readonly request: <R extends Dap.Response>(command: string, args: object) => Effect.Effect<R["body"], ToolFailure>
}

export type Listener = (event: string, body: unknown) => void

export interface Place {
  readonly cwd: string
  readonly root: string
}

type Message = Dap.ErrorResponse & Dap.Event

export const linkOverStreams = Effect.fnUntraced(function*(
  { argv, name }: { readonly name: string; readonly argv: ReadonlyArray<string> },
  { cwd, root }: Place,
  listen: Listener
): Effect.fn.Return<Link, never, Sandbox | Scope.Scope> {
  const peer: Peer<Message> = yield* startPeer<Message>({
    name: `The debugger ${name}`,
    argv,
    cwd,
    writable: [root],
    // The program may be a server that later commands call.
    lasting: true,
    answers: (message) => (message.type === "response" ? message.request_seq : undefined),
    onMessage({ body, command, event, seq, type }) {
      if (type === "event") listen(event, body)
      else peer.send({ type: "response", seq: 0, request_seq: seq, command, success: false, message: "Not supported." })
    }
  })
  const request = Effect.fnUntraced(function*(command: string, args: object) {
    const { body, message, success } = yield* peer.ask((seq) => ({ type: "request", seq, command, arguments: args }))
    if (success) return body ?? {}
    const error: Dap.Message | undefined = body?.error
    const words = error?.format.replace(/\{(\w+)\}/g, (all: string, key: string) => error.variables?.[key] ?? all)
    return yield* new ToolFailure({ message: clip(words ?? message ?? `${name} refused ${command}.`, 4000).trim() })
  })
  return { request, until: peer.until, ended: peer.ended }
})
