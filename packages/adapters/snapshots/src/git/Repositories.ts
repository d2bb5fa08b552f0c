/**
 * Follows the repositories in and around the root. One that is there before and after a command is compared by what
 * git says of it. Its files count only where the command destroyed them.
 */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import * as V8 from "node:v8"
import { type Change, objectIdOf, toBytes, toText, writeWhole } from "../files.ts"
import type { Seen } from "../tree/Mirror.ts"
import { type GitState, readGitState } from "./GitState.ts"
import { notePushes, packUnreachable } from "./objects.ts"
import type { Repository } from "./Repository.ts"
import { compareStates, isEmpty, type RepositoryChange } from "./RepositoryChange.ts"

const NOTHING_YET = { refs: new Map(), stash: [], index: Buffer.alloc(0), files: new Map() }

const INNER_HEAD = /\.git\/(modules|worktrees)\/(?!.*\/(logs|refs)\/).+\/HEAD$/

/** The outermost `.git` that a path is or lies in. */
export const gitFolderOf = (path: string): string | undefined => /^(?:.*?\/)??\.git(?=\/|$)/s.exec(path)?.[0]

export class Repositories {
  private readonly root: string
  private readonly folder: string
  /** By the path of each `.git`. They are stored too, for the command that a crash cuts off. */
  private states: Map<string, GitState>
  private isSaved = true

  /** `folder` is private to this process. */
  constructor(root: string, folder: string) {
    this.root = root
    this.folder = folder
    const stored = orUndefined(() => V8.deserialize(Fs.readFileSync(`${folder}/repositories`)) as typeof this.states)
    this.states = stored ?? new Map<string, GitState>()
  }

  /** Without `changes`, which are those of the files since the last look, it only takes note. */
  async look(repositories: ReadonlyArray<Repository>, changes: ReadonlyArray<Change> | undefined): Promise<Seen> {
    const earlier = this.states
    this.states = new Map()
    const found: Array<RepositoryChange> = []
    for (const repository of repositories) {
      const path = Path.relative(this.root, `${repository.top}.git`)
      const before = earlier.get(path)
      const after = await readGitState(repository, before).catch(() => undefined)
      if (after) this.states.set(path, after)
      if (after === before) continue
      this.isSaved = false
      if (!after || !changes) continue
      const scratch = toBytes(`${this.folder}/pack-${found.length}`)
      const change = before ? await compare(repository, path, { before, after }, scratch) : made(path, after, changes)
      if (change) found.push(change)
    }
    if (this.states.size !== earlier.size) this.isSaved = false
    return { changes: this.withoutWorkings(changes ?? []), repositories: found }
  }

  /** A push by address, of a tag, or to a remote whose branches are not fetched leaves no trace but its words. */
  describePushes(
    repository: Repository,
    pushes: ReadonlyArray<ReadonlyArray<string>>,
    areBranchesNoted: boolean
  ): Array<RepositoryChange> {
    const path = Path.relative(this.root, `${repository.top}.git`)
    const state = this.states.get(path)
    if (!state) return []
    const sentBy = (words: ReadonlyArray<string>) => {
      if (words.includes("--delete") || words.includes("-d")) return []
      const sources = words.map((word) => word.replace(/^\+|:.*/g, "").replace(/^refs\/(heads|tags)\//, ""))
      const isSent = (ref: string, kind: string, flags: RegExp) =>
        ref.startsWith(`refs/${kind}/`) &&
        (sources.includes(toText(ref).slice(`refs/${kind}/`.length)) || words.some((word) => flags.test(word)))
      const named = [...state.refs.keys()].filter((ref) =>
        isSent(ref, "tags", /^--(tags|follow-tags|mirror)$/) || isSent(ref, "heads", /^--(all|mirror)$/)
      )
      const refs = named.length > 0 ? named : [state.head]
      return refs.filter((ref) => !areBranchesNoted || ref.startsWith("refs/tags/"))
    }
    const sent = [...new Set(pushes.flatMap(sentBy))]
    return areBranchesNoted && sent.length === 0 ? [] : [{ ...compareStates(path, state, state), sent }]
  }

  save() {
    if (this.isSaved) return
    writeWhole(`${this.folder}/repositories`, (fd) => Fs.writeFileSync(fd, V8.serialize(this.states)))
    for (const name of Fs.readdirSync(this.folder)) {
      if (name.startsWith("pack-")) Fs.unlinkSync(`${this.folder}/${name}`)
    }
    this.isSaved = true
  }

  /** In a repository that works, its files matter only for an object that has gone, and a submodule or worktree that came or went. */
  private withoutWorkings(changes: ReadonlyArray<Change>): Array<Change> {
    // One whose files lie outside the root is not ours to remove.
    const hasNewCheckout = changes.some(({ after, before, path }) =>
      !before && after?.kind === "file" && Paths.name(path) === ".git"
    )
    const wholes = changes
      .filter(({ after, before, path }) => INNER_HEAD.test(path) && (!after || (!before && hasNewCheckout)))
      .map(({ path }) => Paths.parent(path))
    return changes.flatMap((change) => {
      const { after, path } = change
      const folder = gitFolderOf(path)
      const isPointer = path === folder && (after ?? change.before)?.kind !== "folder"
      if (folder === undefined || isPointer || !this.states.has(folder)) return [change]
      if (wholes.some((whole) => Paths.isWithin(path, whole))) return [change]
      return !after && objectIdOf(path) ? [{ ...change, isOneWay: true }] : []
    })
  }
}

const compare = async (
  repository: Repository,
  path: string,
  states: { readonly before: GitState; readonly after: GitState },
  scratch: string
): Promise<RepositoryChange | undefined> => {
  const change = compareStates(path, states.before, states.after)
  // Either fails if the command has also pruned what it left behind. Then the objects' own files have been kept.
  const pushes = await notePushes(repository, change, states).catch(() => undefined)
  if (isEmpty(change) && !pushes?.pushed?.length) return undefined
  const pack = await packUnreachable(repository, change, states.after.refs.values(), scratch).catch(() => undefined)
  return { ...change, ...pushes, pack }
}

/** A repository that has only come into view, or whose data lies elsewhere, is not one that undo could remove. */
const made = (path: string, after: GitState, changes: ReadonlyArray<Change>): RepositoryChange | undefined => {
  const head = changes.find((change) => change.path === `${path}/HEAD`)
  if (!head || head.before) return undefined
  return { ...compareStates(path, { ...after, ...NOTHING_YET }, after), isNew: true, doubt: head.doubt }
}
