/** A workspace that lives in a map: files, folders, links and modes, and no disk. */
import { confine, type DirectoryEntry, type FileStat, type Journal, Workspace, WorkspaceError } from "@mortise/core"
import { Effect, Layer } from "effect"
import * as Path from "node:path"

/** Paths are relative to the root, and may lead out of it. One that ends in "/" is a folder. */
export type FileTree = Readonly<Record<string, FileSpec>>

export type FileSpec =
  | string
  | Uint8Array
  | { readonly content: string | Uint8Array; readonly mode: number }
  | { readonly symlink: string }

type Node =
  { readonly mode: number; readonly timeMs: number } &
  (
    | { readonly type: "file"; readonly bytes: Uint8Array }
    | { readonly type: "symlink"; readonly target: string }
    | { readonly type: "directory"; readonly children: Map<string, Node> }
  )

const ROOT = Path.resolve("/workspace")
const SPILL = Path.resolve("/spill")

export const layerMemoryWorkspace = (files: FileTree = {}): Layer.Layer<Workspace> =>
  Layer.sync(Workspace, () => {
    const storage = makeStorage()
    storage.plant(`${ROOT}/`, "")
    for (const [path, spec] of Object.entries(files)) storage.plant(Path.join(ROOT, path), spec)
    return makeWorkspace(storage, ROOT)
  })

const folder = (): Node => ({ type: "directory", children: new Map(), mode: 0o755, timeMs: Date.now() })
const file = (content: string | Uint8Array, mode = 0o644): Node => ({
  type: "file",
  bytes: Buffer.from(content),
  mode,
  timeMs: Date.now()
})

const makeStorage = () => {
  const top = folder()
  const names = (absolute: string) => absolute.split(/[\\/]/).filter((name) => name !== "")
  const childrenOf = (node: Node | undefined) => (node?.type === "directory" ? node.children : undefined)
  const find = (absolute: string) =>
    names(absolute).reduce<Node | undefined>((node, name) => childrenOf(node)?.get(name), top)

  /** Puts a node at a path, along with the folders above it. */
  const plant = (absolute: string, spec: FileSpec) => {
    const isFolder = /[\\/]$/.test(absolute)
    let children = childrenOf(top)
    for (const name of names(isFolder ? absolute : Path.dirname(absolute))) {
      if (!children?.has(name)) children?.set(name, folder())
      children = childrenOf(children?.get(name))
    }
    if (isFolder) return
    children?.set(
      Path.basename(absolute),
      typeof spec === "string" || spec instanceof Uint8Array ?
        file(spec)
        : "symlink" in spec ?
        { type: "symlink", target: spec.symlink, mode: 0o777, timeMs: Date.now() }
        : file(spec.content, spec.mode)
    )
  }

  return {
    find,
    plant,
    siblingsOf: (absolute: string) => childrenOf(find(Path.dirname(absolute))),
    journals: new Map<string, Map<string, string>>()
  }
}

const makeWorkspace = (storage: ReturnType<typeof makeStorage>, root: string): Workspace["Service"] => {
  const find = (path: string) => storage.find(Path.resolve(root, path))
  const fail = (reason: WorkspaceError["reason"], path: string) => Effect.fail(new WorkspaceError({ reason, path }))
  const readLink = (absolute: string) => {
    const node = storage.find(absolute)
    return node?.type === "symlink" ? node.target : undefined
  }

  /** Sets or, without a node, clears one name in an existing folder. */
  const put = (path: string, node: Node | undefined) => {
    const absolute = Path.resolve(root, path)
    const siblings = storage.siblingsOf(absolute)
    if (!siblings) return fail(storage.find(Path.dirname(absolute)) ? "NotDirectory" : "NotFound", path)
    if (node) siblings.set(Path.basename(absolute), node)
    else siblings.delete(Path.basename(absolute))
    return Effect.void
  }

  const records = storage.journals.get(root) ?? new Map<string, string>()
  storage.journals.set(root, records)
  const journal: Journal = {
    save: (id, record) => Effect.sync(() => void records.set(id, record)),
    remove: (id) => Effect.sync(() => void records.delete(id)),
    abandoned: Effect.sync(() => Array.from(records, ([id, record]) => ({ id, record, claim: Effect.succeed(true) })))
  }

  return {
    root,
    journal,
    resolve: (path, options) =>
      Effect.suspend(() => Effect.fromResult(confine({ root, readable: [SPILL], readLink }, path, options))),
    stat: (path) => Effect.sync(() => toStat(find(path))),
    list: (path) =>
      Effect.suspend(() => {
        const node = find(path)
        if (node?.type !== "directory") return fail(node ? "NotDirectory" : "NotFound", path)
        return Effect.succeed(Array.from(node.children, ([name, { type }]): DirectoryEntry => ({ name, type })))
      }),
    read: (path, range) =>
      Effect.suspend(() => {
        const node = find(path)
        if (node?.type !== "file") {
          return fail(!node ? "NotFound" : node.type === "directory" ? "IsDirectory" : "NotRegular", path)
        }
        return Effect.succeed(
          Buffer.from(range ? node.bytes.subarray(range.offset, range.offset + range.length) : node.bytes)
        )
      }),
    create: (path, bytes, { like } = {}) =>
      Effect.suspend(() => {
        const mode = like === undefined ? 0o644 : find(like)?.mode
        if (mode === undefined || (mode & 0o200) === 0) {
          return fail(mode === undefined ? "NotFound" : "Denied", like ?? path)
        }
        return find(path) ? fail("Exists", path) : put(path, file(bytes, mode))
      }),
    rename: (from, to) =>
      Effect.suspend(() => {
        const node = find(from)
        if (!node) return fail("NotFound", from)
        if (from === to) return Effect.void
        if (find(to)?.type === "directory") return fail("IsDirectory", to)
        if (to.startsWith(`${from}/`)) return fail("InvalidPath", to)
        return Effect.andThen(put(to, node), () => put(from, undefined))
      }),
    makeDirectory: (path) => Effect.suspend(() => (find(path) ? fail("Exists", path) : put(path, folder()))),
    remove: (path, { recursive } = {}) =>
      Effect.suspend(() => {
        const node = find(path)
        if (!node) return fail("NotFound", path)
        return node.type === "directory" && node.children.size > 0 && !recursive
          ? fail("NotEmpty", path)
          : put(path, undefined)
      }),
    at: (next) =>
      Effect.suspend(() => {
        const type = find(next)?.type
        if (type !== "directory") return fail(type ? "NotDirectory" : "NotFound", next)
        return Effect.succeed(makeWorkspace(storage, Path.resolve(root, next)))
      }),
    openSpill: Effect.sync(() => {
      const spills = storage.find(SPILL)
      const path = Path.join(SPILL, `${spills?.type === "directory" ? spills.children.size + 1 : 1}.txt`)
      let content = ""
      const append = (text: string) => {
        storage.plant(path, content += text)
        return true
      }
      append("")
      return { path, append }
    })
  }
}

const toStat = (node: Node | undefined): FileStat | undefined =>
  node && {
    type: node.type,
    size: node.type === "file" ? node.bytes.length : 0,
    mode: node.mode,
    modifiedMs: node.timeMs,
    createdMs: node.timeMs,
    ...(node.type === "symlink" && { target: node.target })
  }
