/** What happened to a repository between two looks, as plain data that a record can hold. */
import { plural } from "@mortise/core"
import { type State, toText } from "../files.ts"
import { commitOf, type GitState, isSetting, parseIndex } from "./GitState.ts"

export interface Swap<A = string | undefined> {
  readonly before: A
  readonly after: A
}

export interface NamedSwap extends Swap {
  readonly name: string
}

export interface RepositoryChange {
  /** That of its `.git`, from the root. It starts with ".." for a repository around the root. */
  readonly path: string
  /** Both of these are there even if they did not change, since the index means something only beside its commit. */
  readonly head: Swap<string>
  readonly commit: Swap
  readonly refs: ReadonlyArray<NamedSwap>
  readonly index: ReadonlyArray<NamedSwap>
  readonly files: ReadonlyArray<NamedSwap>
  readonly stash?: Swap<ReadonlyArray<string>> | undefined
  /** The repository was made by this change. */
  readonly isNew?: boolean | undefined
  /** For each branch, the first commits that it gained and no remote had. Once one is pushed, the branch stays. */
  readonly gained?: Readonly<Record<string, ReadonlyArray<string>>> | undefined
  /** The remote branches that were pushed to. */
  readonly pushed?: ReadonlyArray<string> | undefined
  /** The branches and tags that a push seems to have sent, going by its words, where no reflog tells. */
  readonly sent?: ReadonlyArray<string> | undefined
  /** A pack of the objects that only the earlier state reaches, which git is free to prune. */
  readonly pack?: State | undefined
  /** Why it is not taken back unless the user insists. */
  readonly doubt?: string | undefined
}

export const isRemote = (ref: string): boolean => ref.startsWith("refs/remotes/")

export const swapsBetween = (
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>
): Array<NamedSwap> =>
  before === after ? [] : [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => ({ name, before: before.get(name), after: after.get(name) }))

export const stashSwap = (before: ReadonlyArray<string>, after: ReadonlyArray<string>) =>
  before.join("\n") === after.join("\n") ? undefined : { before, after }

export const compareStates = (path: string, before: GitState, after: GitState): RepositoryChange => {
  const files = swapsBetween(before.files, after.files)
  const isOurs = (swap: NamedSwap) => {
    // A remote's branch tells where the remote is, which undo cannot change, unless the remote itself came or went.
    if (isRemote(swap.name)) return !(swap.before && swap.after) && remotesIn(before) !== remotesIn(after)
    const isAnotherWorktrees = before.elsewhere.has(swap.name) && after.elsewhere.has(swap.name)
    return !isAnotherWorktrees && !swap.name.startsWith("refs/prefetch/")
  }
  return {
    path,
    head: { before: before.head, after: after.head },
    commit: { before: commitOf(before), after: commitOf(after) },
    refs: swapsBetween(before.refs, after.refs).filter(isOurs),
    index: indexSwaps(before.index, after.index),
    files,
    stash: stashSwap(before.stash, after.stash)
  }
}

const remotesIn = ({ files }: GitState) => files.get("config")?.match(/^\s*\[remote .*/gm)?.join()

/** A listing has megabytes, and mostly few lines differ, so only the stretch from the first to the last of those is parsed. */
const indexSwaps = (before: Buffer, after: Buffer): Array<NamedSwap> => {
  if (before.equals(after)) return []
  const shortest = Math.min(before.length, after.length)
  const head = longest(shortest, (length) => before.subarray(0, length).equals(after.subarray(0, length)))
  const tail = longest(
    shortest - head,
    (length) => length === 0 || before.subarray(-length).equals(after.subarray(-length))
  )
  // A path in conflict has up to three lines, which must be parsed together.
  const stretchOf = (listing: Buffer) => {
    let [start, end] = [head, listing.length - tail]
    for (let line = 0; line <= SIDES; line++) {
      start = start <= 1 ? 0 : listing.lastIndexOf(0, start - 2) + 1
      end = listing.indexOf(0, end) + 1 || listing.length
    }
    return parseIndex(listing.subarray(start, end))
  }
  return swapsBetween(stretchOf(before), stretchOf(after))
}

const SIDES = 3

/** The greatest length up to `limit` that holds, given that every lesser one does. */
const longest = (limit: number, holds: (length: number) => boolean): number => {
  let [low, high] = [0, limit]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (holds(middle)) low = middle
    else high = middle - 1
  }
  return low
}

export const isEmpty = ({ files, head, index, refs, stash }: RepositoryChange): boolean =>
  head.before === head.after && refs.length + index.length + files.length === 0 && !stash

const flip = <S extends Swap<unknown>>(swap: S): S => ({ ...swap, before: swap.after, after: swap.before })

export const reverseRepository = (change: RepositoryChange): RepositoryChange => ({
  ...change,
  head: flip(change.head),
  commit: flip(change.commit),
  refs: change.refs.map(flip),
  index: change.index.map(flip),
  files: change.files.map(flip),
  stash: change.stash && flip(change.stash)
})

export const shortId = (id: string): string => id.slice(0, 7)

/** Such as "branch main", or "commit 1a2b3c4" for a detached HEAD. */
export const describeRef = (ref: string): string => {
  const [, kind = "", name] = /^refs\/(heads|tags|remotes)\/(.*)/.exec(toText(ref)) ?? []
  const word = { heads: "branch", tags: "tag", remotes: "remote branch" }[kind]
  if (word) return `${word} ${name}`
  return ref.startsWith("refs/") ? toText(ref) : `commit ${shortId(ref)}`
}

export const stashId = (entry: string): string => entry.split(" ")[0] ?? ""
export const stashMessage = (entry: string): string => entry.slice(stashId(entry).length + 1)

/** A clause for each thing that it does. */
export const describeRepository = ({ files, head, index, refs, stash }: RepositoryChange): Array<string> => {
  const clauses = refs.map(({ after, before, name }) => {
    if (after === undefined) return `${describeRef(name)} removed, from ${shortId(before ?? "")}`
    if (before === undefined) return `${describeRef(name)} put at ${shortId(after)}`
    return `${describeRef(name)} moved from ${shortId(before)} to ${shortId(after)}`
  })
  if (head.before !== head.after) clauses.unshift(`HEAD switched to ${describeRef(head.after)}`)
  if (index.length > 0) clauses.push(`index restored for ${plural(index.length, "file")}`)
  const { after = [], before = [] } = stash ?? {}
  const quoted = (entry: string) => `stash "${toText(stashMessage(entry))}"`
  for (const entry of after) if (!before.includes(entry)) clauses.push(`${quoted(entry)} put back`)
  for (const entry of before) if (!after.includes(entry)) clauses.push(`${quoted(entry)} dropped`)
  for (const { name } of files) if (isSetting(name)) clauses.push(`${toText(name)} restored`)
  const operation = files.filter(({ name }) => !isSetting(name))
  if (operation.length > 0) {
    clauses.push(
      `merge or rebase ${operation.some((file) => file.after !== undefined) ? "under way again" : "called off"}`
    )
  }
  return clauses
}
