import { formatSize, Paths, Workspace } from "@mortise/core"
import { Effect } from "effect"

/** A folder's entries, folders first and then by name. */
export const sortedEntries = Effect.fnUntraced(function*(folder: string) {
  const entries = yield* (yield* Workspace).list(folder)
  return entries.toSorted((a, b) =>
    Number(b.type === "directory") - Number(a.type === "directory") || Paths.compare(a.name, b.name)
  )
})

/** `name/` for a folder, `name -> target` for a link, and a file's size. */
export const describeEntry = Effect.fnUntraced(function*(path: string) {
  const stat = yield* Effect.orElseSucceed((yield* Workspace).stat(path), () => undefined)
  const name = Paths.name(path)
  switch (stat?.type) {
    case "directory":
      return `${name}/`
    case "symlink":
      return `${name} -> ${stat.target}`
    case "file":
      return `${name} (${formatSize(stat.size)})`
    case "other":
      return `${name} (special file)`
    case undefined:
      return `${name} (unreadable)`
  }
})

/** More entries than any result could hold are not worth examining. */
export const MAX_ENTRIES = 5000
