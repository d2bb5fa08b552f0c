/** The files that a language server is asked about after a change. */
import { type ChangeSet, Paths, Workspace } from "@mortise/core"
import { listFiles } from "@mortise/tools-files"
import { Effect } from "effect"
import type { ServerPool } from "./LanguageServers.ts"
import { filesMentioning } from "./mentions.ts"

const MAX_FILES = 40

/** A file's path before the change, and after it. */
export type Fate = readonly [before: string | undefined, after: string | undefined]

export interface Watched {
  readonly files: ReadonlyArray<{ readonly from: string | undefined; readonly path: string }>
  /** False if some that changed, or that name a changed module, are left out. */
  readonly isWhole: boolean
}

/** Undefined if no running server has any of the changed files. */
export const watchedFiles = Effect.fnUntraced(
  function*(pool: ServerPool, fates: ReadonlyArray<Fate>, withinMs: number) {
    const running = (paths: ReadonlyArray<string | undefined>) =>
      pool.served(paths.filter((path) => path !== undefined).filter((path) => !Paths.isSecret(path)), { running: true })
    const touched = new Set(yield* running(fates.flat()))
    if (touched.size === 0) return undefined
    const around = yield* Effect.timeoutOrElse(neighbours(pool, [...touched]), {
      duration: withinMs,
      orElse: () => Effect.undefined
    })
    const untouched = (paths: ReadonlyArray<string> = []) =>
      Effect.map(
        running(paths.filter((path) => !touched.has(path))),
        (served) => served.map((path) => ({ from: path, path }))
      )
    const changed = fates.flatMap(([from, path]) => (path !== undefined && touched.has(path) ? [{ from, path }] : []))
    const likely = [...changed, ...yield* untouched(around?.naming)]
    return {
      files: [...likely, ...yield* untouched(around?.others)].slice(0, MAX_FILES),
      isWhole: around !== undefined && likely.length <= MAX_FILES
    } satisfies Watched
  }
)

export const fatesOf = Effect.fnUntraced(function*(changes: ChangeSet) {
  const fates: Array<Fate> = []
  for (const change of changes) {
    if (change.type === "write") fates.push([change.from ?? (change.before && change.path), change.path])
    if (change.type === "delete") { for (const { path } of change.entries) fates.push([path, undefined]) }
    if (change.type !== "move") continue
    const isFolder = (yield* (yield* Workspace).stat(change.from))?.type === "directory"
    for (const path of isFolder ? yield* listFiles(change.from) : [change.from]) {
      fates.push([path, change.path + path.slice(change.from.length)])
    }
  }
  return fates
})

/** Where else a change is likeliest to show: files that name its module, then those beside it, then all if they are few. */
const neighbours = Effect.fnUntraced(function*(pool: ServerPool, paths: ReadonlyArray<string>) {
  const folders = new Set(paths.map(Paths.parent))
  const naming = yield* filesMentioning(paths.slice(0, MAX_FILES).map(moduleName), ".")
  const all = yield* pool.served(yield* listFiles("."), { running: true })
  const others = new Set([...all.filter((it) => folders.has(Paths.parent(it))), ...all.length > MAX_FILES ? [] : all])
  for (const path of naming) others.delete(path)
  return { naming, others: [...others] }
})

const moduleName = (path: string) =>
  /(^|\/)(index|__init__|mod)\.\w+$|\.go$/.test(path)
    ? Paths.name(Paths.parent(path))
    : Paths.name(path).replace(/\..*/, "")
