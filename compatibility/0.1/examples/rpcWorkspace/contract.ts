/** Puts the workspace of client.ts through the cases that every `Workspace` must pass. It needs no model. */
import { makeTempFolder, workspaceContract } from "@mortise/testing"
import { Effect } from "effect"
import { connect, layerRpcWorkspace } from "./client.ts"

const state = makeTempFolder()
const { close, send } = connect(state.home)
try {
  for (const { check, files, name } of workspaceContract) {
    const { remove, root } = makeTempFolder(files)
    await Effect.runPromise(Effect.provide(check, layerRpcWorkspace(send, root))).finally(remove)
    console.log(`ok: ${name}`)
  }
} finally {
  close()
  state.remove()
}
