/** A `Workspace` whose files another process holds. `connect` is all that knows the transport. */
import { type ExtendedWorkspace, InfrastructureError, Workspace, WorkspaceError } from "@mortise/core"
import { Effect, Layer } from "effect"
import { fork } from "node:child_process"
import { extname } from "node:path"
import type { Procedures, Reply, Request } from "./protocol.ts"

type Send = (request: Omit<Request, "id">) => Promise<Reply>

/** Starts the server. Its journal and spill files go in `home`. */
export const connect = (home: string) => {
  const program = new URL(`server${extname(import.meta.url)}`, import.meta.url)
  const server = fork(program, [home], { serialization: "advanced" })
  const waiting = new Map<number, (reply: Reply) => void>()
  const settle = (reply: Reply) => {
    waiting.get(reply.id)?.(reply)
    waiting.delete(reply.id)
  }
  const fail = (id: number) => settle({ id, error: "The workspace's server has gone." })
  server.on("message", settle).on("disconnect", () => waiting.forEach((_, id) => fail(id)))

  let count = 0
  const send: Send = (request) =>
    new Promise((resolve) => {
      const id = ++count
      waiting.set(id, resolve)
      server.send({ ...request, id }, (error) => error && fail(id))
    })
  return { send, close: () => void server.kill() }
}

/** Give it to `createAgent` as `workspace`. */
export const layerRpcWorkspace = (send: Send, root: string) =>
  Layer.effect(Workspace, Effect.orDie(remote(send, ".").at(root)))

const remote = (send: Send, root: string): ExtendedWorkspace => {
  const call = <Method extends keyof Procedures>(method: Method, ...args: Parameters<Procedures[Method]>) =>
    Effect.promise(() => send({ root, method, args })).pipe(
      Effect.flatMap(({ error, value }) =>
        error === undefined
          ? Effect.succeed(value as Effect.Success<ReturnType<Procedures[Method]>>)
          : Effect.fail(
            new WorkspaceError(typeof error === "string" ? { reason: "Io", path: root, detail: error } : error)
          )
      )
    )
  /** A run must not go on without its journal. */
  const vital = Effect.mapError(({ message }: WorkspaceError) => new InfrastructureError({ message }))

  return {
    root,
    resolve: (...args) => call("resolve", ...args),
    stat: (...args) => call("stat", ...args),
    list: (...args) => call("list", ...args),
    read: (...args) => call("read", ...args),
    create: (...args) => call("create", ...args),
    rename: (...args) => call("rename", ...args),
    replace: (...args) => call("replace", ...args),
    resumeReplace: (...args) => call("resumeReplace", ...args),
    makeDirectory: (...args) => call("makeDirectory", ...args),
    remove: (...args) => call("remove", ...args),
    at: (next) => Effect.map(call("at", next), (moved) => remote(send, moved)),
    journal: {
      save: (id, record) => vital(call("saveRecord", id, record)),
      remove: (id) => vital(call("removeRecord", id)),
      abandoned: Effect.map(
        vital(call("abandoned")),
        (all) => all.map((each) => ({ ...each, claim: vital(call("claim", each.id)) }))
      )
    },
    openSpill: Effect.gen(function*() {
      const path = yield* Effect.acquireRelease(
        vital(call("openSpill")),
        (open) => Effect.ignore(call("closeSpill", open))
      )
      // `append` cannot wait. Messages keep their order, and the next append hears of one that failed.
      let canGrow = true
      const append = (text: string) => {
        if (!canGrow) return false
        void send({ root, method: "appendSpill", args: [path, text] }).then(({ value }) => canGrow &&= value === true)
        return true
      }
      return { path, append }
    })
  }
}
