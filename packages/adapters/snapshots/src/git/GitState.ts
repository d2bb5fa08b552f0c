/** Where a repository stands. Git itself is asked, so it does not matter how the refs and the index are stored. */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import { contentOf, isRacy, modeOf, native, statOf } from "../files.ts"
import { LIMITS } from "../limits.ts"
import type { Repository } from "./Repository.ts"
import { git, gitLines } from "./run.ts"

export interface Refs {
  /** A branch's full name, or a commit. */
  readonly head: string
  /** Other than the stash, and those that only point to another. */
  readonly refs: ReadonlyMap<string, string>
  /** The branches that other worktrees have checked out. */
  readonly elsewhere: ReadonlySet<string>
  /** Each is "ID MESSAGE". The oldest comes first. */
  readonly stash: ReadonlyArray<string>
}

export interface GitState extends Refs {
  /** As `git ls-files --stage -v -z` prints it. */
  readonly index: Buffer
  /** The settings, and the files of a merge or rebase under way, each as "MODE CONTENT". */
  readonly files: ReadonlyMap<string, string>
  /** A part need not be read again while its stamp is the same. One that is too fresh to tell has none. */
  readonly stamps: { readonly [Part in "refs" | "index" | "files"]?: string | undefined }
}

export const STASH = "refs/stash"

const SHARED_SETTINGS = ["config", "info/exclude", "info/attributes", "hooks"]
const SETTINGS = [...SHARED_SETTINGS, "config.worktree", "info/sparse-checkout"]
const OPERATION = /^(MERGE_\w+|SQUASH_MSG|(CHERRY_PICK|REVERT|REBASE)_HEAD|BISECT_\w+|rebase-(merge|apply)|sequencer)$/

export const isSetting = (path: string): boolean => SETTINGS.some((name) => `${path}/`.startsWith(`${name}/`))

/** Where one of `GitState.files` lies. */
export const gitFileOf = ({ common, own }: Repository, path: string): string =>
  `${SHARED_SETTINGS.some((name) => `${path}/`.startsWith(`${name}/`)) ? common : own}/${path}`

export const commitOf = ({ head, refs }: Pick<Refs, "head" | "refs">): string | undefined =>
  head.startsWith("refs/") ? refs.get(head) : head

/** It gives `last` itself if nothing has changed, and rejects if git cannot read the repository. */
export const readGitState = async (repository: Repository, last?: GitState): Promise<GitState> => {
  const { common, own } = repository
  const names = fileNames(repository)
  const stamps = {
    refs: stampOf([
      `${own}/HEAD`,
      `${own}/reftable/tables.list`,
      ...["packed-refs", "reftable/tables.list", "logs/refs/stash", "worktrees"].map((name) => `${common}/${name}`),
      // A loose ref is replaced by a rename, which its folder's time shows.
      ...foldersBelow(`${common}/refs`),
      ...entriesOf(`${common}/worktrees`).map(({ name }) => `${common}/worktrees/${name}/HEAD`)
    ]),
    index: repository.entriesStamp,
    files: stampOf(names.map((name) => gitFileOf(repository, name)))
  }
  const known = (part: keyof typeof stamps) =>
    stamps[part] !== undefined && stamps[part] === last?.stamps[part] ? last : undefined
  if (last && known("refs") && known("index") && known("files")) return last
  if (repository.leadsElsewhere()) throw new Error("it may lead to another repository")
  const [refs, index] = await Promise.all([
    known("refs") ?? readRefs(repository),
    known("index")?.index ?? git(repository, ["ls-files", "--stage", "-v", "-z"])
  ])
  return { ...refs, index, files: known("files")?.files ?? readFiles(repository, names), stamps }
}

const readRefs = async (repository: Repository): Promise<Refs> => {
  const format = "--format=%(objectname)%00%(refname)%00%(symref)%00%(HEAD)%00%(worktreepath)"
  const refs = new Map<string, string>()
  const elsewhere = new Set<string>()
  let head: string | undefined
  for (const line of await gitLines(repository, ["for-each-ref", format])) {
    const [id = "", name, target, mark, worktree] = line.split("\0")
    if (!name || target) continue
    refs.set(name, id)
    if (mark === "*") head = name
    else if (worktree) elsewhere.add(name)
  }
  // It names a branch that has no commit yet, or is detached.
  head ??= (await gitLines(repository, ["symbolic-ref", "-q", "HEAD"])
    .catch(() => gitLines(repository, ["rev-parse", "--verify", "HEAD"])))[0] ?? ""
  const stash = refs.delete(STASH) ? await readReflog(repository, [STASH], "%H %gs") : []
  return { head, refs, elsewhere, stash: stash.reverse() }
}

/** The newest first. */
export const readReflog = (repository: Repository, refs: ReadonlyArray<string>, format: string) =>
  gitLines(repository, ["log", "--walk-reflogs", "--no-show-signature", `--format=${format}`, ...refs, "--"])

/** Each path's lines without the path: one, or one for each side of a conflict. */
export const parseIndex = (listing: Buffer): Map<string, string> => {
  const entries = new Map<string, string>()
  for (const line of listing.toString("latin1").split("\0").slice(0, -1)) {
    const tab = line.indexOf("\t")
    const path = line.slice(tab + 1)
    const earlier = entries.get(path)
    entries.set(path, earlier === undefined ? line.slice(0, tab) : `${earlier}\n${line.slice(0, tab)}`)
  }
  return entries
}

const entriesOf = (folder: string) =>
  statOf(folder)?.isDirectory()
    ? orUndefined(() => Fs.readdirSync(native(folder), { withFileTypes: true, encoding: "latin1" })) ?? []
    : []

/** With the folder itself. */
export const foldersBelow = (folder: string): Array<string> => [
  folder,
  ...entriesOf(folder).flatMap((entry) => entry.isDirectory() ? foldersBelow(`${folder}/${entry.name}`) : [])
]

const filesBelow = (folder: string): Array<string> =>
  entriesOf(folder).flatMap((entry) =>
    entry.isDirectory() ? filesBelow(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`]
  )

const fileNames = (repository: Repository): Array<string> =>
  [...SETTINGS, ...entriesOf(repository.own).map(({ name }) => name).filter((name) => OPERATION.test(name))]
    .flatMap((name) => {
      const top = gitFileOf(repository, name)
      return [name, ...filesBelow(top).map((path) => name + path.slice(top.length))]
    })
    .filter((name) => !name.endsWith(".sample"))

const readGitFile = (absolute: string): string | undefined => {
  const stats = statOf(absolute)
  if (!stats?.isFile() || stats.size > LIMITS.memoryBytes) return undefined
  const bytes = contentOf(absolute, "file", stats.size)
  return bytes && `${modeOf(stats)} ${bytes.toString("latin1")}`
}

const readFiles = (repository: Repository, names: ReadonlyArray<string>) =>
  new Map(names.flatMap((name) => {
    const content = readGitFile(gitFileOf(repository, name))
    return content === undefined ? [] : [[name, content]]
  }))

const stampOf = (paths: ReadonlyArray<string>): string | undefined => {
  const nowMs = Date.now()
  const all = paths.map(statOf)
  if (all.some((stats) => stats && isRacy(stats, nowMs))) return undefined
  return all.map((stats) => `${stats?.ctimeMs} ${stats?.size} ${stats?.ino}`).join()
}
