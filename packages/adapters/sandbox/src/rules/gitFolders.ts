/** The parts of a repository that a command may write, and those by which it could make git run code later, unconfined. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { realPath } from "../paths.ts"

export interface GitFolders {
  readonly writable: string
  readonly readOnly: ReadonlyArray<string>
  /** Folders of hooks. */
  readonly reserved: ReadonlyArray<string>
  /** A `commondir` would send git elsewhere for its settings. No mount can keep a file from being created. */
  readonly absent: ReadonlyArray<string>
}

const MAX_MODULE_DEPTH = 8
/** Git itself refuses a larger `.git` file. */
const MAX_POINTER_BYTES = 1024 * 1024

export const gitFolders = (top: string): GitFolders | undefined => {
  const dotGit = Path.join(top, ".git")
  const stats = Fs.lstatSync(dotGit)
  const common = stats.isDirectory() ? dotGit : stats.isFile() ? followPointer(dotGit) : undefined
  if (common === undefined || !isRepository(common)) return undefined

  const repositories = [common, ...submodules(`${common}/modules`, 0)]
  const worktrees = subfolders(`${common}/worktrees`)
  return {
    writable: common,
    readOnly: [
      ...(stats.isFile() ? [dotGit] : []),
      ...repositories.flatMap((git) => [`${git}/config`, `${git}/config.worktree`]),
      // Only this worktree's own, so that the others can still be removed.
      ...worktrees.filter((git) => pointsBack(git, dotGit)).flatMap((git) =>
        ["commondir", "gitdir", "config.worktree"].map((name) => `${git}/${name}`)
      )
    ],
    reserved: repositories.map((git) => `${git}/hooks`),
    absent: repositories.map((git) => `${git}/commondir`).filter((path) => !Fs.existsSync(path))
  }
}

/** A command may have written the pointer itself, so it counts only if the repository vouches for it. */
const followPointer = (dotGit: string): string | undefined => {
  const git = readPath(dotGit)
  if (git === undefined) return undefined
  const [parent, common] = [Path.dirname(git), Path.dirname(Path.dirname(git))]
  if (Path.basename(parent) === "worktrees") return pointsBack(git, dotGit) ? common : undefined
  const superproject = /^(.*?)\/\.git\/modules\//.exec(git)?.[1]
  return superproject !== undefined && Paths.isWithin(dotGit, superproject) ? git : undefined
}

const pointsBack = (git: string, dotGit: string) => readPath(`${git}/gitdir`) === dotGit

const readPath = (file: string) => {
  const stats = orUndefined(() => Fs.statSync(file))
  const text = stats?.isFile() && stats.size <= MAX_POINTER_BYTES
    ? orUndefined(() => Fs.readFileSync(file, "utf8"))
    : undefined
  return text === undefined
    ? undefined
    : realPath(Path.resolve(Path.dirname(file), text.replace(/^gitdir: /, "").trim()))
}

const isRepository = (git: string) => Fs.existsSync(`${git}/objects`) && Fs.existsSync(`${git}/config`)

const subfolders = (folder: string) =>
  (Fs.existsSync(folder) ? orUndefined(() => Fs.readdirSync(folder, { withFileTypes: true })) ?? [] : [])
    .filter((entry) => entry.isDirectory()).map((entry) => `${folder}/${entry.name}`)

/** A submodule's name may have slashes, and it may have submodules of its own. */
const submodules = (folder: string, depth: number): Array<string> =>
  depth > MAX_MODULE_DEPTH ?
    [] :
    subfolders(folder).flatMap((child) =>
      isRepository(child) ? [child, ...submodules(`${child}/modules`, depth + 1)] : submodules(child, depth + 1)
    )
