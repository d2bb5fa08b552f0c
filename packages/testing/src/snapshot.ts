import { Paths, Workspace, type WorkspaceError } from "@mortise/core"
import { Effect } from "effect"
import { isUtf8 } from "node:buffer"
import type { FileSpec, FileTree } from "./memoryWorkspace.ts"

/** Everything under the root, in the form that `layerMemoryWorkspace` takes. Only empty folders get an entry. */
export const snapshot: Effect.Effect<FileTree, WorkspaceError, Workspace> = Effect.gen(function*() {
  const workspace = yield* Workspace
  const tree: Record<string, FileSpec> = {}
  const folders = ["."]
  for (const folder of folders) {
    const entries = yield* workspace.list(folder)
    if (entries.length === 0 && folder !== ".") tree[`${folder}/`] = ""
    for (const { name } of entries) {
      const path = Paths.join(folder, name)
      const stat = yield* workspace.stat(path)
      if (stat?.type === "directory") folders.push(path)
      if (stat?.target !== undefined) tree[path] = { symlink: stat.target }
      if (stat?.type !== "file") continue
      const bytes = Buffer.from(yield* workspace.read(path))
      const content = isUtf8(bytes) ? bytes.toString() : bytes
      // The mode of a plain file depends on the umask, so only an executable or a private one shows it.
      tree[path] = (stat.mode & 0o111) !== 0 || (stat.mode & 0o077) === 0 ? { content, mode: stat.mode } : content
    }
  }
  return tree
})
