import { Workspace, WorkspaceError } from "@mortise/core"
import { Effect } from "effect"

/** Resolves a path for a reading tool, and fails if nothing is there. */
export const locate = Effect.fnUntraced(function*(requested: string) {
  const workspace = yield* Workspace
  const path = yield* workspace.resolve(requested, { forReading: true })
  const stat = yield* workspace.stat(path)
  return stat ? { path, stat } : yield* new WorkspaceError({ reason: "NotFound", path: requested })
})

export const locateFolder = Effect.fnUntraced(function*(requested: string) {
  const { path, stat } = yield* locate(requested)
  return stat.type === "directory" ? path : yield* new WorkspaceError({ reason: "NotDirectory", path: requested })
})
