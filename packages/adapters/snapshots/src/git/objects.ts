/** Keeps what a change to a repository leaves unreachable, and tells what has been pushed. */
import * as Fs from "node:fs"
import { native, type State, stateAt } from "../files.ts"
import { type GitState, readReflog } from "./GitState.ts"
import type { Repository } from "./Repository.ts"
import { isRemote, type NamedSwap, type RepositoryChange, stashId, swapsBetween } from "./RepositoryChange.ts"
import { asLines, git, gitLines } from "./run.ts"

const EMPTY_PACK_BYTES = 64
const SUBMODULE_MODE = "160000"
/** More than this many first commits of a branch are not worth noting. */
const MAX_GAINED = 20
const PUSH = "update by push"

/** The commits, tags and staged blobs that one side of a change names. */
export const objectsOf = (change: RepositoryChange, side: "before" | "after") => ({
  tips: [change.commit[side], ...change.refs.map((ref) => ref[side]), ...change.stash?.[side].map(stashId) ?? []]
    .filter((id) => id !== undefined),
  blobs: change.index.flatMap((swap) =>
    (swap[side]?.split("\n") ?? []).flatMap((line) => {
      const [, mode, id] = line.split(" ")
      return id === undefined || mode === SUBMODULE_MODE ? [] : [{ path: swap.name, id }]
    })
  )
})

/** `remaining` are the refs' values after the change. `scratch` is a file to use, which the result may need. */
export const packUnreachable = async (
  repository: Repository,
  change: RepositoryChange,
  remaining: Iterable<string>,
  scratch: string
): Promise<State | undefined> => {
  const reached = new Set(remaining)
  const { blobs, tips } = objectsOf(change, "before")
  const wanted = [
    ...tips.filter((id) => !reached.has(id)),
    ...await stagedOnly(repository, change.commit.before, blobs)
  ]
  if (wanted.length === 0) return undefined
  const output = Fs.openSync(native(scratch), "w", 0o600)
  try {
    const input = asLines([...wanted, "--not", ...reached])
    await git(repository, ["pack-objects", "--revs", "--stdout", "-q", "--window=0"], { input, output })
    return Fs.fstatSync(output).size > EMPTY_PACK_BYTES || blobs.length > 0 ? stateAt(scratch) : undefined
  } finally {
    Fs.closeSync(output)
  }
}

/** The blobs that the commit does not have under the same path. */
const stagedOnly = async (
  repository: Repository,
  commit: string | undefined,
  blobs: ReadonlyArray<{ readonly path: string; readonly id: string }>
) => {
  if (commit === undefined || blobs.length === 0) return blobs.map(({ id }) => id)
  const input = asLines(blobs.map(({ path }) => `${commit}:${path.replaceAll("\n", " ")}`))
  const committed = await gitLines(repository, ["cat-file", "--batch-check=%(objectname)"], { input })
  return blobs.filter(({ id }, line) => committed[line] !== id).map(({ id }) => id)
}

export const unpack = async (repository: Repository, { read, source }: State) => {
  if (!source) {
    await git(repository, ["unpack-objects", "-q"], { input: read?.()?.toString("latin1") ?? "" })
    return
  }
  const input = Fs.openSync(native(source.path), "r")
  await git(repository, ["index-pack", "--stdin"], { input }).finally(() => Fs.closeSync(input))
}

/** Whether the repository has all that the state after a change reaches. */
export const isComplete = (repository: Repository, change: RepositoryChange): Promise<boolean> => {
  const { blobs, tips } = objectsOf(change, "after")
  const input = asLines([...tips, ...blobs.map(({ id }) => id)])
  const words = ["rev-list", "--objects", "--quiet", "--missing=allow-promisor", "--stdin", "--not", "--all"]
  return git(repository, words, { input }).then(() => true, () => false)
}

/** What an undo needs to know, later, of what was pushed. */
export const notePushes = async (
  repository: Repository,
  change: RepositoryChange,
  { after, before }: { readonly before: GitState; readonly after: GitState }
): Promise<Pick<RepositoryChange, "gained" | "pushed">> => {
  const remotes = [...before.refs].filter(([name]) => isRemote(name)).map(([, id]) => id)
  const gainedBy = async ({ after: tip, before: old, name }: NamedSwap) => {
    if (tip === undefined || !name.startsWith("refs/heads/")) return []
    const known = old === undefined ? [...before.refs.values()] : [old, ...remotes]
    const input = asLines([tip, ...known.map((id) => `^${id}`)])
    const commits = await gitLines(repository, ["rev-list", "--topo-order", "--stdin"], { input })
    return [[name, commits.slice(-MAX_GAINED)] as const]
  }
  const gained = []
  for (const ref of change.refs) gained.push(...await gainedBy(ref))

  const moved = swapsBetween(before.refs, after.refs).filter((ref) => isRemote(ref.name) && ref.after !== undefined)
  const pushes = moved.length > 0 ? await pushesOf(repository) : []
  const pushed = moved.filter((ref) =>
    pushes.some(({ id, isLatest, name }) => isLatest && id === ref.after && name === ref.name)
  )
  return { gained: Object.fromEntries(gained), pushed: pushed.map(({ name }) => name) }
}

/** A remote branch also moves by a fetch, and only its reflog tells the two apart. */
const pushesOf = async (repository: Repository) =>
  (await readReflog(repository, ["--glob=refs/remotes"], "%H %gD %gs")).flatMap((line) => {
    const [, id, name, place] = /^(\w+) (\S+)@\{(\d+)\} /.exec(line) ?? []
    return id && name && line.endsWith(` ${PUSH}`) ? [{ id, name, isLatest: place === "0" }] : []
  })

/** Which of these commits a push has sent. */
export const pushedAmong = async (repository: Repository, commits: ReadonlyArray<string>): Promise<Set<string>> => {
  const pushes = commits.length > 0 ? await pushesOf(repository) : []
  if (pushes.length === 0) return new Set()
  const input = asLines([...commits, ...pushes.map(({ id }) => `^${id}`)])
  const unpushed = new Set(await gitLines(repository, ["rev-list", "--ignore-missing", "--stdin"], { input }))
  return new Set(commits.filter((id) => !unpushed.has(id)))
}
