/** One open index: it runs queries one at a time, refreshes before each, and starts afresh if the stored file is damaged. */
import { createHash, randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { type Indexer, refresh } from "../index/refresh.ts"
import { type Listing, NEVER_INDEXED, type Source } from "../index/sources/Source.ts"
import { textReader } from "../index/sources/texts.ts"
import { isDamaged, isStorageError } from "../index/store/database.ts"
import { INDEX_VERSION } from "../index/store/schema.ts"
import { openStore, type Store } from "../index/store/Store.ts"
import { unreadKindOf } from "../languages/unread.ts"
import type { Refreshed } from "../model/answers.ts"
import { GraphError, messageOf } from "../model/GraphError.ts"
import type { FileRecord } from "../resolve/FactSource.ts"
import type { Reader } from "./calls.ts"
import { makeDispatch } from "./dispatch.ts"
import { makeUnindexed } from "./unindexed.ts"

export interface View extends Reader {
  readonly store: Store
  readonly records: ReadonlyMap<string, FileRecord>
  readonly textsOf: ReturnType<typeof textReader>
  readonly listing: Listing
  readonly refreshed: Refreshed
}

export type Session = ReturnType<typeof openSession>

/** Each root has an index of its own, so a second worktree never disturbs the first. */
export const indexFileOf = (home: string, root: string): string =>
  Path.join(home, "graph", `${createHash("sha256").update(root).digest("hex").slice(0, 16)}.db`)

/** Without `file`, the index is kept in memory. */
export const openSession = (
  file: string | undefined,
  options: Omit<Indexer, "store" | "signal" | "session" | "list"> & {
    readonly exclude: ((path: string) => boolean) | undefined
  }
) => {
  const closing = new AbortController()
  const session = `${randomUUID()} `
  let store: Store | undefined
  let reader:
    | { readonly generation: string | undefined; readonly value: Omit<View, "listing" | "refreshed"> }
    | undefined
  let queue: Promise<unknown> = Promise.resolve()
  let last: Pick<View, "listing" | "refreshed"> | undefined

  const { exclude, languages } = options
  // A source may keep what it has listed, so it is always asked the same question.
  const isWanted = (path: string) =>
    (languages.of(path) !== undefined || languages.isConfig(path) || unreadKindOf(path) !== undefined) &&
    !exclude?.(path)
  const list = async (source = options.source) => source.list(isWanted, closing.signal)

  const unusable = (error: unknown) =>
    new GraphError(
      "storage",
      `The index at ${file} cannot be used (${
        messageOf(error)
      }). Free some space, or set MORTISE_HOME to a writable folder.`
    )

  const open = () => {
    try {
      if (file !== undefined) Fs.mkdirSync(Path.dirname(file), { recursive: true, mode: 0o700 })
    } catch (error) {
      throw unusable(error)
    }
    return openStore(file ?? ":memory:", `${INDEX_VERSION} ${options.languages.fingerprint}`)
  }

  const attempt = async <A>(query: (view: View) => A, fresh: boolean, source: Source): Promise<A> => {
    const current = store ??= open()
    if (fresh || !last) {
      const { signal } = closing
      last = await refresh({ ...options, source, list: () => list(source), store: current, signal, session })
    }
    if (!reader || reader.generation !== current.generation()) {
      const [generation, records] = [current.generation(), current.records()]
      reader = {
        generation,
        value: {
          store: current,
          records,
          sql: current.sql,
          dispatch: makeDispatch(current.sql, options.languages),
          unindexed: makeUnindexed(current, languages, () => last?.listing),
          textsOf: textReader(options.source, records)
        }
      }
    }
    const view = { ...reader.value, ...last }
    try {
      return current.read(() => query(view))
    } finally {
      // No query may take another source's files for the project's.
      if (source !== options.source) last = undefined
    }
  }

  const discard = () => {
    store?.close()
    store = reader = last = undefined
    for (const suffix of file === undefined ? [] : ["", "-wal", "-shm"]) Fs.rmSync(file + suffix, { force: true })
  }

  /** With another `source`, the index holds those files until the next refresh. */
  const run = <A>(query: (view: View) => A, fresh = true, source = options.source): Promise<A> => {
    const result = queue.then(async () => {
      if (closing.signal.aborted) throw new GraphError("invalid", "The graph has been closed.")
      try {
        return await attempt(query, fresh, source).catch((error: unknown) => {
          // Stored JSON that no longer parses is damage too, though SQLite cannot tell.
          if (!isDamaged(error) && !(error instanceof SyntaxError)) throw error
          discard()
          return attempt(query, true, source)
        })
      } catch (error) {
        throw isStorageError(error) ? unusable(error) : error
      }
    })
    queue = result.catch(() => {})
    return result
  }

  const close = async () => {
    closing.abort(new GraphError("invalid", "The graph has been closed."))
    await queue
    store?.close()
    store = undefined
  }

  const covers = (paths: ReadonlyArray<string>) => {
    const wanted = paths.filter((path) => isWanted(path) && !path.split("/").some((name) => NEVER_INDEXED.has(name)))
    return options.source.unignored?.(wanted, isWanted) ?? wanted
  }

  return { run, list: () => list(), covers, close, throwIfClosed: () => closing.signal.throwIfAborted() }
}
