/**
 * Files that git stores through a filter, such as Git LFS or git-crypt. With filters off, git takes such a file for
 * modified as soon as its time stamp changes, and would compare its content with the stored form.
 */
import { Workspace } from "@mortise/core"
import { Effect } from "effect"
import { createHash } from "node:crypto"
import type { Change } from "../changes.ts"
import { records } from "../output.ts"
import type { Repository } from "../repository.ts"
import { batches } from "../run.ts"

export interface Filtered {
  readonly filter: string
  /** Whether the file differs from the index, where that can be known without the filter. */
  readonly changed: boolean | undefined
}

/** Past these, a call does not wait for more Git LFS files to be compared. */
const MAX_COMPARED_FILES = 200
const MAX_HASHED_BYTES = 1024 ** 3
const CHUNK_BYTES = 1024 ** 2

/** The filter of each path that has one. */
export const filtersOf = Effect.fnUntraced(function*({ filters, read }: Repository, paths: ReadonlyArray<string>) {
  const found = new Map<string, string>()
  for (const batch of filters.size === 0 ? [] : batches(paths)) {
    const fields = records((yield* read(["check-attr", "-z", "filter", "--", ...batch])).text)
    for (let index = 0; index < fields.length; index += 3) {
      const [path = "", , filter = ""] = fields.slice(index, index + 3)
      if (filters.has(filter)) found.set(path, filter)
    }
  }
  return found
})

/** What is known of the filtered files among those that git takes for modified. */
export const judgeFiltered = Effect.fnUntraced(function*(repository: Repository, tracked: ReadonlyArray<Change>) {
  const modified = tracked.filter(({ unstaged }) => unstaged === "M")
  const filters = yield* filtersOf(repository, modified.map(({ path }) => path))
  const workspace = yield* (yield* Workspace).at(repository.root)
  let files = MAX_COMPARED_FILES
  let bytes = MAX_HASHED_BYTES

  /** A Git LFS pointer holds the size and hash of its content, so no program is needed to compare the two. */
  const differsFromPointer = Effect.fnUntraced(function*({ id, mode, modeOnDisk, path }: Change) {
    const { text } = yield* repository.read(["cat-file", "blob", id], { mayCut: true })
    const [, hash, size] = /^version \S+\noid sha256:([0-9a-f]{64})\nsize (\d+)\n$/.exec(text) ?? []
    const stat = yield* workspace.stat(path)
    if (hash === undefined || stat?.type !== "file") return undefined
    if (stat.size !== Number(size) || mode !== modeOnDisk) return true
    if (stat.size > bytes) return undefined
    bytes -= stat.size
    const hasher = createHash("sha256")
    for (let offset = 0; offset < stat.size; offset += CHUNK_BYTES) {
      hasher.update(yield* workspace.read(path, { offset, length: CHUNK_BYTES }))
    }
    return hasher.digest("hex") !== hash
  })

  const verdicts = new Map<string, Filtered>()
  for (const change of modified) {
    const filter = filters.get(change.path)
    if (filter === undefined) continue
    const changed = filter === "lfs" && files-- > 0 ? yield* differsFromPointer(change) : undefined
    verdicts.set(change.path, { filter, changed })
  }
  return verdicts
})

export const describeFiltered = ({ changed, filter }: Filtered): string =>
  changed ? "kept by Git LFS" : `may be unchanged: its filter "${filter}" was not run`
