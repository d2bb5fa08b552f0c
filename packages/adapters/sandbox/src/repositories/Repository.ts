/** Where the parts of a repository lie. */
import { Paths } from "@mortise/core"
import * as Path from "node:path"
import { entryAt, exists, isFolder, readSmall, realPath } from "../paths.ts"

export interface Repository {
  /** The top of its working tree. For a bare one, its git folder, which is where its hooks run. */
  readonly top: string
  readonly gitFolder: string
  /** The git folder that all worktrees share. */
  readonly common: string
}

/** The repository that git would find in this folder. */
export const repositoryAt = (top: string): Repository | undefined => {
  const gitFolder = gitFolderBehind(Path.join(top, ".git")) ?? (isGitFolder(top) ? top : undefined)
  if (gitFolder === undefined) return undefined
  return { top, gitFolder, common: readPath(`${gitFolder}/commondir`) ?? gitFolder }
}

export const gitFolderBehind = (dotGit: string): string | undefined =>
  isFolder(dotGit) ? realPath(dotGit) : readPath(dotGit)

const isGitFolder = (folder: string) => ["HEAD", "objects", "refs"].every((name) => exists(`${folder}/${name}`))

/**
 * Whether commands may be given its common folder to write. A command may have written the pointer to that, so it counts
 * only if the repository vouches for it.
 */
export const isGenuine = ({ common, gitFolder, top }: Repository): boolean => {
  const dotGit = Path.join(top, ".git")
  if (!exists(`${common}/objects`) || !exists(`${common}/config`)) return false
  if (Paths.isWithin(common, top)) return true
  if (!entryAt(dotGit)?.isFile()) return false
  if (Path.dirname(gitFolder) === `${common}/worktrees`) return readPath(`${gitFolder}/gitdir`) === dotGit
  const superproject = /^(.*?)\/\.git\/modules\//.exec(gitFolder)?.[1]
  return common === gitFolder && superproject !== undefined && Paths.isWithin(dotGit, superproject)
}

/** Where a file such as `.git` or `commondir` points. */
export const readPath = (file: string): string | undefined => {
  const text = readSmall(file)?.replace(/^gitdir: /, "").replace(/[\r\n]+$/, "")
  return text === undefined ? undefined : realPath(Path.isAbsolute(text) ? text : `${Path.dirname(file)}/${text}`)
}
