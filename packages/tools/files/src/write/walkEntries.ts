import { type FileStat, Paths, ToolFailure, Workspace, WorkspaceError } from "@mortise/core"
import { Effect } from "effect"

const MAX_ENTRIES = 200_000

/** Resolves a path that is to be deleted or moved. A link is taken as itself. */
export const locateEntry = Effect.fnUntraced(function*(requested: string) {
  const workspace = yield* Workspace
  const path = yield* workspace.resolve(requested, { keepLink: true })
  const stat = yield* workspace.stat(path)
  if (path === ".") {
    return yield* new ToolFailure({ message: "The workspace root cannot be deleted or moved. Name the files in it." })
  }
  return stat ? { path, stat } : yield* new WorkspaceError({ reason: "NotFound", path: requested })
})

/** An entry and everything below it, ignored or not. Fails for a folder that holds a repository of its own. */
export const walkEntries = Effect.fnUntraced(function*(top: { readonly path: string; readonly stat: FileStat }) {
  const workspace = yield* Workspace
  const entries = [top]
  for (const entry of entries) {
    for (const { name } of entry.stat.type === "directory" ? yield* workspace.list(entry.path) : []) {
      const path = Paths.join(entry.path, name)
      if (Paths.isGit(name)) {
        return yield* new ToolFailure({
          message: `${top.path} holds ${path}, and file tools never change .git. Use a command.`
        })
      }
      const stat = yield* workspace.stat(path)
      if (!stat && name.includes("\ufffd")) {
        return yield* new ToolFailure({ message: `The name of ${path} is not valid UTF-8. Use a command.` })
      }
      if (stat && entries.push({ path, stat }) > MAX_ENTRIES) {
        return yield* new ToolFailure({ message: `${top.path} holds more than ${MAX_ENTRIES} entries. Use a command.` })
      }
    }
  }
  return entries
})
