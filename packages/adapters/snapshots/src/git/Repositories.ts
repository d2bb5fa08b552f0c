/**
 * Follows the repositories in and around the root. One that is there before and after a command is compared by what
 * git says of it. Its files count only where the command destroyed them.
 */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import * as V8 from "node:v8"
import { type Change, objectIdOf, toBytes, writeWhole } from "../files.ts"
import type { Seen } from "../tree/Mirror.ts"
import { type GitState, readGitState } from "./GitState.ts"
import { notePushes, packUnreachable } from "./objects.ts"
import type { Repository } from "./Repository.ts"
import { compareStates, isEmpty, type RepositoryChange } from "./RepositoryChange.ts"

const NOTHING_YET = { refs: new Map(), stash: [], index: Buffer.alloc(0), files: new Map() }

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

  save() {
    if (this.isSaved) return
    writeWhole(`${this.folder}/repositories`, (fd) => Fs.writeFileSync(fd, V8.serialize(this.states)))
    for (const name of Fs.readdirSync(this.folder)) {
      if (name.startsWith("pack-")) Fs.unlinkSync(`${this.folder}/${name}`)
    }
    this.isSaved = true
  }

  /** In a repository that works, all that matters of its files is an object, a submodule or a worktree that has gone. */
  private withoutWorkings(changes: ReadonlyArray<Change>): Array<Change> {
    const lostFolders = changes
      .filter(({ after, path }) => !after && /\.git\/(modules|worktrees)\/(?!.*\/(logs|refs)\/).+\/HEAD$/.test(path))
      .map(({ path }) => Paths.parent(path))
    return changes.flatMap((change) => {
      const { after, path } = change
      const folder = gitFolderOf(path)
      const isPointer = path === folder && (after ?? change.before)?.kind !== "folder"
      if (folder === undefined || isPointer || !this.states.has(folder)) return [change]
      if (after) return []
      if (lostFolders.some((lost) => Paths.isWithin(path, lost))) return [change]
      return objectIdOf(path) ? [{ ...change, isOneWay: true }] : []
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
