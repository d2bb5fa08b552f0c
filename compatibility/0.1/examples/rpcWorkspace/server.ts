/** Serves the disk to the process that started it, which it trusts with every path. */
import { layerDiskWorkspace } from "@mortise/adapters-workspace"
import { Workspace, WorkspaceError } from "@mortise/core"
import { Effect } from "effect"
import { type Failure, procedures, type Reply, type Request } from "./protocol.ts"

const [home = "."] = process.argv.slice(2)
const disk = Effect.runSync(Effect.provide(Workspace, layerDiskWorkspace({ root: ".", home })))

const answer = ({ args, id, method, root }: Request): Effect.Effect<Reply> =>
  disk.at(root).pipe(
    Effect.flatMap((workspace) =>
      Reflect.apply(procedures(workspace)[method], workspace, args) as Effect.Effect<unknown, Failure>
    ),
    Effect.match({ onSuccess: (value) => ({ id, value }), onFailure: (error) => ({ id, error: encode(error) }) })
  )

const encode = (error: Failure) =>
  error instanceof WorkspaceError
    ? { reason: error.reason, path: error.path, ...(error.detail !== undefined && { detail: error.detail }) }
    : error.message

process.on("message", (request: Request) => {
  void Effect.runPromise(answer(request)).then((reply) => process.send?.(reply))
})
