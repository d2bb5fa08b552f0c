/** What a record that restores says to the user. */
import { type PathNote, Paths, plural, type Restored } from "@mortise/core"
import { createHash } from "node:crypto"
import { type Change, toText } from "../files.ts"
import { gitFolderOf } from "../git/Repositories.ts"
import { describeRepository } from "../git/RepositoryChange.ts"
import type { Record } from "../store/record.ts"

/** What the user types to recover a record. */
export const recoveryIdOf = (id: string): string => createHash("sha1").update(id).digest("hex").slice(0, 8)

/** `failures` are those of carrying it out. A dry run has no `id`. */
export const report = (record: Record, failures: ReadonlyMap<string, string>, id?: string): Restored => {
  const { conflicts = [], kept = [], merged = [], unsure = [] } = record.restore ?? {}
  const done = record.changes.filter(({ doubt, path }) => !doubt && !failures.has(path))
  // A folder goes without saying if something in it is named.
  const named = [...record.changes, ...conflicts, ...kept]
  const parents = new Set(named.flatMap(({ path }) => Paths.ancestors(path)))
  const isPlainFolder = ({ after, before }: Change) =>
    [before, after].every((state) => !state || state.kind === "folder")
  const files = done.filter((change) =>
    !gitFolderOf(change.path) && !(parents.has(change.path) && isPlainFolder(change))
  )

  const git = [
    ...describeGitFolders(done),
    ...(record.repositories ?? []).filter(({ path }) => !failures.has(path))
      .flatMap((change) => describeRepository(change).map((clause) => ({ path: change.path, change: clause })))
  ]
  const isMerged = new Set(merged)
  const changed = new Set([...files, ...git].map(({ path }) => path))
  const optional = {
    git: git.map(({ change, path }) => ({ path: toText(path), change })),
    unsure: texts(unsure.filter((path) => changed.has(path))),
    kept: notes(kept)
  }
  return {
    restored: texts(files.filter(({ after, path }) => after && !isMerged.has(path)).map(({ path }) => path)),
    removed: texts(files.filter(({ after }) => !after).map(({ path }) => path)),
    merged: texts(files.filter(({ after, path }) => after && isMerged.has(path)).map(({ path }) => path)),
    conflicts: notes([...conflicts, ...Array.from(failures, ([path, reason]) => ({ path, reason }))]),
    ...Object.fromEntries(Object.entries(optional).filter(([, list]) => list.length > 0)),
    ...id !== undefined && changed.size > 0 && { recoveryId: recoveryIdOf(id) }
  }
}

const texts = (paths: ReadonlyArray<string>) => paths.toSorted(Paths.compare).map(toText)

const notes = (all: ReadonlyArray<PathNote>) =>
  all.toSorted((a, b) => Paths.compare(a.path, b.path)).map(({ path, reason }) => ({ path: toText(path), reason }))

const describeGitFolders = (changes: ReadonlyArray<Change>) => {
  const inside = new Map<string, { count: number; own?: Change }>()
  for (const change of changes) {
    const folder = gitFolderOf(change.path)
    if (folder === undefined) continue
    const { count = 0, own } = inside.get(folder) ?? {}
    inside.set(folder, { count: count + 1, ...own && { own }, ...change.path === folder && { own: change } })
  }
  return Array.from(inside, ([path, { count, own }]) => {
    if (!own) return { path, change: `${plural(count, "file")} of the repository's own changed` }
    return { path, change: own.after ? "the repository restored" : "the repository removed" }
  })
}

/** An undo and its retry. */
export const combine = (first: Restored, second: Restored): Restored => {
  const both = <A>(list: (restored: Restored) => ReadonlyArray<A> | undefined) => [
    ...new Map([...list(first) ?? [], ...list(second) ?? []].map((each) => [JSON.stringify(each), each])).values()
  ]
  const optional = { git: both(({ git }) => git), unsure: both(({ unsure }) => unsure), kept: both(({ kept }) => kept) }
  const recoveryId = first.recoveryId ?? second.recoveryId
  return {
    restored: both(({ restored }) => restored),
    removed: both(({ removed }) => removed),
    merged: both(({ merged }) => merged),
    conflicts: second.conflicts,
    ...Object.fromEntries(Object.entries(optional).filter(([, list]) => list.length > 0)),
    ...recoveryId !== undefined && { recoveryId }
  }
}
