/** The life of a sub-agent's worktree on disk: made and seeded, looked through for work, and removed. */
import {
  type ChangeSet,
  clip,
  diffChanges,
  type Environment,
  type ExtendedWorkspace,
  formatDiff,
  orUndefined,
  Paths,
  plural,
  Sandbox,
  Secrets,
  Workspace
} from "@mortise/core"
import { Effect, Option, Schema, Semaphore } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { refuse, showPath, someOf } from "../output.ts"
import { branchTip } from "../refs.ts"
import { openRepository, type Repository, topOf, writerOf } from "../repository.ts"
import {
  createWorktree,
  findWorktree,
  folderOf,
  listWorktrees,
  REBUILDABLE,
  removeWorktree,
  startOf
} from "../write/worktrees.ts"
import { listCheckout } from "./listing.ts"
import { type Clash, planReturn } from "./planReturn.ts"
import { relocateVariables } from "./relocate.ts"
import { holdsDependencies, seed } from "./seed.ts"
import { type Entry, entryAt, listTree, makePace } from "./trees.ts"

/** What a worktree began with. It lies beside the worktree, where the sub-agent cannot write. */
const Start = Schema.Struct({
  commit: Schema.String,
  uncommitted: Schema.Array(Schema.String),
  leftOut: Schema.Array(Schema.String)
})

const recordOf = (top: string) => `${startOf(top)}/start.json`
const originalsOf = (top: string) => `${startOf(top)}/files`
const branchOf = (task: string) => `mortise/${task}`

/** Git's commands for one worktree may write the folder of all, and their sandbox would take another's files for theirs. */
const turn = Semaphore.makeUnsafe(1)

const onDisk = <A>(doing: string, work: (signal: AbortSignal) => Promise<A>) =>
  Effect.tryPromise({ try: work, catch: (error) => refuse(`${doing} failed: ${String(error)}`) })

/** After a restart it takes up the worktree that is there. */
export const startTask = Effect.fnUntraced(function*(worktrees: string, task: string, env: Environment) {
  const repository = yield* openRepository()
  const branch = branchOf(task)
  const isNew = (yield* branchTip(repository, branch)) === undefined
  const root = yield* createWorktree({ worktrees, branch, reuse: true })
  const top = topOf({ root, prefix: repository.prefix })
  // Until it is seeded it holds nothing of anyone's.
  if (isNew) yield* Effect.onError(seedFrom(repository, top), () => Effect.ignore(discard(worktrees, branch, top)))
  const checkouts = (yield* listWorktrees(repository)).map(({ path }) => path)
  const { folders: reached = [] }: ExtendedWorkspace = yield* Workspace
  const from = topOf(repository)
  // Of the repository, it may change as much as its parent.
  const folders = reached.flatMap((folder) => {
    if (Paths.isWithin(from, folder)) return [top]
    return Paths.isWithin(folder, from) ? [top + folder.slice(from.length)] : []
  }).filter((folder) => folder !== root)
  return {
    root,
    folders,
    branch,
    leftOut: readStart(top)?.leftOut ?? [],
    variables: relocateVariables(env, checkouts, top)
  }
}, Semaphore.withPermit(turn))

const seedFrom = Effect.fnUntraced(function*(repository: Repository, to: string) {
  const from = topOf(repository)
  const { head: commit = "" } = yield* openRepository(to)
  const listing = yield* listCheckout(yield* openRepository(from), commit)
  const secrets = yield* (yield* Secrets).filesIn(repository.root)
  const isSecret = (path: string) => secrets.isSecret(Path.relative(repository.root, `${from}/${path}`))
  yield* (yield* Sandbox).vouchFor(onDisk("Copying the project to the worktree", async (signal) => {
    const originals = originalsOf(to)
    // A hook of the checkout could write beside the worktree, and may have left a link.
    Fs.rmSync(startOf(to), { recursive: true, force: true })
    Fs.mkdirSync(originals, { recursive: true })
    const seeded = await seed({ ...listing, from, to, originals, isSecret, signal })
    Fs.writeFileSync(recordOf(to), JSON.stringify({ commit, ...seeded } satisfies typeof Start.Type))
  }))
})

const readStart = (top: string) =>
  Option.getOrUndefined(
    Schema.decodeUnknownOption(Schema.fromJsonString(Start))(orUndefined(() => Fs.readFileSync(recordOf(top), "utf8")))
  )

/** All that may have changed in a task's worktree. */
const surveyTask = Effect.fnUntraced(function*(worktrees: string, task: string) {
  const repository = yield* openRepository()
  const [branch, folder] = [branchOf(task), yield* folderOf(repository, worktrees)]
  const { missing, path: top } = yield* findWorktree(repository, folder, branch)
  if (missing || Path.dirname(top) !== folder || top === topOf(repository)) {
    return yield* refuse(`${task} has no worktree to apply.`)
  }
  const worktree = yield* openRepository(top)
  // Release 0.1 kept no record, and began from HEAD.
  const { commit, uncommitted } = readStart(top) ??
    { commit: (yield* repository.read(["merge-base", "HEAD", `refs/heads/${branch}`])).text.trim(), uncommitted: [] }
  const { differing, unversioned } = yield* listCheckout(worktree, commit)
  const paths = [...new Set([...differing, ...uncommitted])].sort()
  const ignored = yield* onDisk("Looking through the worktree", (signal) => changedAmong(top, unversioned, signal))
  const sides = { parentTop: topOf(repository), worktree, commit, uncommitted, originals: originalsOf(top) }
  const stamp = paths.map((path) => `${path} ${entryAt(`${top}/${path}`)?.ctimeMs}`).join("\n")
  const unplanned = ignored.filter((path) => !paths.includes(path))
  return {
    top,
    branch,
    sides,
    paths,
    stamp,
    ignored: unplanned.map((path) => Path.posix.relative(repository.prefix, path))
  }
})

const LITTER = /(^|\/)(\.git|\.cache|\.nyc_output|\.hypothesis|\.coverage|[^/]+\.log)$/

/** Which of the files that git does not look at were written since the seeding, and could not be made again. */
const changedAmong = async (top: string, paths: ReadonlyArray<string>, signal: AbortSignal) => {
  const seededMs = entryAt(recordOf(top))?.ctimeMs ?? 0
  const skips = ({ path, stats }: Entry) =>
    LITTER.test(path) || REBUILDABLE.test(stats.isDirectory() ? `${path}/` : path) ||
    (stats.isDirectory() && holdsDependencies(`${top}/${path}`))
  const options = { max: { entries: 100_000, bytes: Infinity }, pace: makePace(signal), skips }
  const changed: Array<string> = []
  for (const path of paths) {
    const stats = entryAt(`${top}/${path}`)
    if (!stats || skips({ path, stats })) continue
    const tree = await listTree(top, { path, stats }, options)
    if (!tree) changed.push(path)
    for (const entry of tree?.entries ?? []) {
      if (!entry.stats.isDirectory() && entry.stats.ctimeMs > seededMs) changed.push(entry.path)
    }
  }
  return changed
}

/** Gives a sentence about the branch if it stays, which it does if it has commits of its own. */
const discard = Effect.fnUntraced(function*(worktrees: string, branch: string, top: string) {
  const repository = yield* openRepository()
  const start = readStart(top)?.commit ?? repository.head
  // In the sandbox, git could not remove the hooks and settings that are protected there.
  const removal = onDisk("Removing the worktree", async () => {
    for (const name of Fs.readdirSync(top).filter((it) => it !== ".git")) {
      await Fs.promises.rm(`${top}/${name}`, { recursive: true, force: true, maxRetries: 3 })
    }
  })
  yield* (yield* Sandbox).vouchFor(removal)
  yield* removeWorktree({ worktrees, branch, force: true })
  const tip = yield* branchTip(repository, branch)
  if (tip === start) yield* writerOf(repository)(["branch", "--delete", "--force", branch])
  return tip === start || tip === undefined ? "" : ` Its commits are kept on branch ${branch}.`
})

const UNTOUCHED = "It changed nothing, so its worktree was removed."

/** Gives what to say if it has removed the worktree. */
export const removeIfUntouched = Effect.fnUntraced(function*(worktrees: string, task: string) {
  const { branch, ignored, paths, sides, top } = yield* surveyTask(worktrees, task)
  const { changes, clashes, stuck } = yield* planReturn(sides, paths)
  if ([changes, clashes, stuck, ignored].some(({ length }) => length > 0)) return undefined
  return UNTOUCHED + (yield* Semaphore.withPermit(turn, discard(worktrees, branch, top)))
})

/** `conclude` is for when the changes are applied: it removes the worktree unless work is left there, and gives the result. */
export const planTask = Effect.fnUntraced(function*(worktrees: string, task: string, skip: ReadonlyArray<string>) {
  const { branch, paths, sides, stamp, top } = yield* surveyTask(worktrees, task)
  const { root } = yield* Workspace
  const skips = (path: string) =>
    skip.some((it) => Paths.isWithin(`${sides.parentTop}/${path}`, Path.resolve(root, it)))
  const { changes, clashes, stuck } = yield* planReturn(sides, paths.filter((path) => !skips(path)))
  if (clashes.length > 0) {
    return yield* refuse(describeClashes(clashes, (yield* (yield* Secrets).filesIn(root)).isSecret))
  }

  const applied = changes.length > 0 ? `Its work is applied to your files: ${describeChanges(changes)}.` : ""
  const tidyUp = Effect.gen(function*() {
    const now = yield* surveyTask(worktrees, task)
    const left = [
      ...paths.filter(skips).map((path) => Path.relative(root, `${sides.parentTop}/${path}`)),
      ...stuck,
      ...now.ignored
    ]
    const stays = `${applied} Its worktree stays at ${top}, on branch ${branch}`.trimStart()
    if (left.length > 0) {
      return `${stays}, with what is skipped, ignored by git, a link, too large or outside your root: ${someOf(left)}.`
    }
    if (now.stamp !== stamp) return `${stays}, since it has changed meanwhile.`
    return (applied || UNTOUCHED) + (yield* Semaphore.withPermit(turn, discard(worktrees, branch, top)))
  })
  const conclude = Effect.catch(
    tidyUp,
    ({ message }) => Effect.succeed(`${applied} Its worktree at ${top} could not be removed. ${message}`.trimStart())
  )
  return { changes, conclude }
})

const describeChanges = (changes: ChangeSet) => {
  const paths = changes.map(({ path }) => path)
  return `${plural(paths.length, "path")} (${clip(paths.map(showPath).join(", "), 2000)})`
}

const describeClashes = (clashes: ReadonlyArray<Clash>, isSecret: (path: string) => boolean) => {
  const edits = clashes.map(({ change, path }) => {
    if (!change) return `It deleted ${showPath(path)}.`
    return isSecret(path) ? `It changed ${showPath(path)}.` : diffChanges([change]).map(formatDiff).join("")
  })
  return [
    `Nothing was applied: its work clashes with later edits of ${someOf(clashes.map(({ path }) => path))}.`,
    "Name those in the skip of apply_task to apply the rest, and make these edits of its by hand:",
    clip(edits.join("\n"), 12_000)
  ].join("\n")
}
