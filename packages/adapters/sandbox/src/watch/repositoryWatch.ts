/** The repositories that a command can write, new ones included: it may leave no hook and no program in their settings. */
import { orUndefined, shellQuote } from "@mortise/core"
import * as Fs from "node:fs"
import { entryAt, readSmall } from "../paths.ts"
import { gitFolderBehind } from "../repositories/Repository.ts"
import { disarm, type Risk, risksIn } from "../repositories/risks.ts"
import { isScratch, markAsScratch } from "../repositories/scratch.ts"
import type { Request, Site, Survey } from "../rules/survey.ts"
import { setAside, SUFFIX } from "./setAside.ts"

export interface RepositoryWatch {
  /** Gives the paths that it set aside, and those of them that lie in a repository that was there before. */
  sweep(): Promise<{ readonly swept: Array<string>; readonly inOld: Array<string> }>
  /** Notes that the repositories which it has seen appear, or which were scratch before, are the command's own. */
  markScratch(): void
  /** The git folders that it has seen appear. */
  readonly added: ReadonlySet<string>
  /** For when Mortise is killed. It needs the functions of `GuardWatch.script`. */
  script(): string
}

export const watchRepositories = (
  site: Site,
  survey: Survey,
  request: Request,
  isLasting: boolean
): RepositoryWatch => {
  const { access, found, tops } = survey
  const isWritable = (path: string) => access.to(path) === "write"
  // A mount is lost when its file is replaced from outside, as git does whenever it changes a setting.
  const canChange = ({ path }: Risk) => isWritable(path) || (isLasting && /\/config(\.worktree)?$/.test(path))
  const risksOf = (gitFolder: string, known: ReadonlyArray<string>) =>
    risksIn(gitFolder, site.git, known).filter(canChange)

  // By inode, so that a repository is still itself after it is moved.
  const inodeOf = (path: string) => entryAt(path)?.ino
  const scratch = found.gitFolders.filter((it) => isWritable(it) && isScratch(it))
  const accepted = new Map(
    found.gitFolders.filter((it) => isWritable(it) && !scratch.includes(it))
      .map((it) => [inodeOf(it), new Set(risksOf(it, found.gitFolders).map(({ id }) => id))])
  )
  const pointerState = (path: string) => `${path}\0${readSmall(path) ?? orUndefined(() => Fs.readlinkSync(path))}`
  const pointers = new Set(found.pointers.map(pointerState))
  const added = new Set<string>()
  let latest = found

  const sweep = async () => {
    latest = await site.scan(tops)
    const swept: Array<string> = []
    const inOld: Array<string> = []
    for (const gitFolder of latest.gitFolders.filter(isWritable)) {
      const old = accepted.get(inodeOf(gitFolder))
      if (!old && !found.gitFolders.includes(gitFolder)) added.add(gitFolder)
      const risks = risksOf(gitFolder, latest.gitFolders).filter(({ id }) => !old?.has(id))
      // An ordinary folder that was made to look like a repository may have `hooks` and `config` of the project's own.
      const isDisguised = !old && risks.length > 0 && !/\.git(\/|$)/.test(gitFolder)
      const paths = isDisguised ? [`${gitFolder}/HEAD`].filter(setAside) : disarm(risks, site.git)
      swept.push(...paths)
      if (old) inOld.push(...paths)
    }

    // A pointer to one of the user's repositories would make git look for that one's scripts in another folder.
    const mayPointTo = (gitFolder: string) =>
      latest.gitFolders.includes(gitFolder) && isWritable(gitFolder) && entryAt(`${gitFolder}/HEAD`) !== undefined
    const isForged = (path: string) =>
      isWritable(path) && !pointers.has(pointerState(path)) && !mayPointTo(gitFolderBehind(path) ?? "")
    swept.push(...latest.pointers.filter((path) => isForged(path) && setAside(path)))

    for (const path of latest.unnamed.filter((it) => !found.unnamed.some((old) => old.equals(it)))) {
      orUndefined(() => Fs.renameSync(path, Buffer.concat([path, Buffer.from(`.${Date.now()}${SUFFIX}`)])))
      swept.push(path.toString())
    }
    return { swept, inOld }
  }

  const markScratch = () => {
    if (request.clearance.git !== "none") return
    for (const gitFolder of latest.gitFolders) {
      if (added.has(gitFolder) || scratch.includes(gitFolder)) markAsScratch(gitFolder)
    }
  }

  const script = () => {
    if (request.clearance.git !== "none" || tops.length === 0) return ""
    const real = [...found.gitFolders.filter((it) => !scratch.includes(it)), ...found.pointers]
    return `find ${tops.map(shellQuote).join(" ")} -name .git -prune -print0 | while IFS= read -r -d '' path; do
      for known in ${real.map(shellQuote).join(" ")}; do [[ $path == "$known" ]] && continue 2; done
      if [[ -d $path && ! -L $path ]]; then set_aside "$path/config"; set_aside "$path/hooks"; set_aside "$path/commondir"
      else set_aside "$path"; fi
    done`
  }

  return { sweep, markScratch, added, script }
}
