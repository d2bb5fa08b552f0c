/** What in a git folder can make git run a program, and how to take out the part that a command has added. */
import { isInertGitSetting, orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { entryAt, namesIn, readSmall, stampOf } from "../paths.ts"
import { isSetAside, setAside } from "../watch/setAside.ts"
import type { GitSettings, Setting } from "./gitSettings.ts"
import { readPath } from "./Repository.ts"

export interface Risk {
  readonly path: string
  /** The same for as long as the risk is, even if the repository is moved. */
  readonly id: string
  /** If it is only this one setting of the file. */
  readonly setting?: Setting
}

/** `known` are all the git folders that are looked at. */
export const risksIn = (gitFolder: string, git: GitSettings, known: ReadonlyArray<string>): Array<Risk> => {
  const whole = (path: string): Array<Risk> =>
    entryAt(path) ? [{ path, id: `${Path.relative(gitFolder, path)} ${stampOf(path)}` }] : []

  const isSubmodule = gitFolder.includes("/.git/modules/")
  const inSettings = (path: string) => {
    const settings = entryAt(path)?.isFile() ? git.inFile(path) : undefined
    const risky = settings?.filter(({ key }) => !isInertGitSetting(key) && !(isSubmodule && key === "core.worktree"))
    return risky?.map((setting): Risk => ({ path, setting, id: idOf(setting) })) ?? whole(path)
  }
  const inHooks = (folder: string) => entryAt(folder)?.isDirectory() ? hooksIn(folder).flatMap(whole) : whole(folder)

  // The user's own settings may name a folder of hooks in each working tree.
  const sharedHooks = git.shared().settings
    .filter(({ key, value }) => key === "core.hookspath" && /^[\w.-]+$/.test(value) && !/^\.+$/.test(value))
    .map(({ value }) => Path.join(gitFolder.replace(/\/\.git$/, ""), value))
  const common = Path.dirname(Path.dirname(gitFolder))
  const isWorktree = known.includes(common) && readPath(`${gitFolder}/commondir`) === common
  const todo = `${gitFolder}/rebase-merge/git-rebase-todo`
  return [
    ...["config", "config.worktree"].flatMap((name) => inSettings(`${gitFolder}/${name}`)),
    ...[`${gitFolder}/hooks`, ...sharedHooks].flatMap(inHooks),
    ...isWorktree ? [] : whole(`${gitFolder}/commondir`),
    ...entryAt(Path.dirname(todo))?.isDirectory() && /^\s*(x|exec)\s/m.test(readSmall(todo) ?? "") ? whole(todo) : []
  ]
}

export const hooksIn = (folder: string): Array<string> =>
  namesIn(folder).filter((name) => !name.endsWith(".sample") && !isSetAside(name)).map((name) => `${folder}/${name}`)

/** Sets their files aside, and gives those. A file of settings is written anew with all its other settings. */
export const disarm = (risks: ReadonlyArray<Risk>, git: GitSettings): Array<string> =>
  [...new Set(risks.map(({ path }) => path))].filter((path) => {
    const dropped = new Set(risks.filter((risk) => risk.path === path && risk.setting).map(({ id }) => id))
    const kept = dropped.size > 0 ? git.inFile(path)?.filter((setting) => !dropped.has(idOf(setting))) : undefined
    const mode = entryAt(path)?.mode
    if (!setAside(path)) return false
    if (kept) orUndefined(() => Fs.writeFileSync(path, kept.map(format).join(""), { flag: "wx", mode }))
    return true
  })

const idOf = ({ key, value }: Setting) => `${key}\n${value}`

const format = ({ key, value }: Setting) => {
  const [, section, subsection, name] = /^([^.]*)\.(?:(.*)\.)?([^.]*)$/s.exec(key) ?? []
  return `[${section}${subsection === undefined ? "" : ` ${quote(subsection)}`}]\n\t${name} = ${quote(value)}\n`
}

const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`
