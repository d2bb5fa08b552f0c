/** What one command may see and write, in terms that every layer can enforce. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { SandboxOptions } from "../options.ts"
import { checkoutOf, homeFolder, realPath } from "../paths.ts"
import { credentialPaths } from "./credentials.ts"
import { gitFolders } from "./gitFolders.ts"

export interface Rule {
  /** It exists, and has no links in it. */
  readonly path: string
  readonly access: "write" | "read" | "hide"
  readonly isFolder: boolean
}

export interface Rules {
  /** Outer paths come first, and an inner one overrides them. What none of them covers may only be read. */
  readonly paths: ReadonlyArray<Rule>
  /** Files to remove if the command creates them. */
  readonly absent: ReadonlyArray<string>
}

/** Looks at the disk anew each time, since a repository or a key may have appeared since the last command. */
export const rulesFor = (options: SandboxOptions, command: { cwd: string; writable: ReadonlyArray<string> }): Rules => {
  const home = homeFolder(options)
  const locate = (path: string) => Path.resolve(options.root, path.replace(/^~(?=\/|$)/, () => home))
  const makeAll = (folders: ReadonlyArray<string>) =>
    folders.forEach((folder) => Fs.existsSync(folder) || orUndefined(() => Fs.mkdirSync(folder, { recursive: true })))
  const access = new Map<string, Rule["access"]>()
  const grant = (kind: Rule["access"], paths: ReadonlyArray<string> = []) => {
    for (const path of paths) {
      const real = realPath(locate(path))
      if (real !== undefined) access.set(real, kind)
    }
  }

  const mayWrite = command.writable.length > 0
  // A repository of dotfiles lies above every project, and is none of their business.
  const checkouts = [...new Set([options.root, ...command.writable])]
    .flatMap((folder) =>
      [checkoutOf(folder) ?? []].flat().filter((top) => top === folder || !Paths.isWithin(home, top))
    )
  const repositories = [...new Set(checkouts)].flatMap((top) => gitFolders(top) ?? [])
  const reserved = [...options.reserved ?? [], ...repositories.flatMap((git) => git.reserved)]
  const writable = [...command.writable, ...mayWrite && options.cache ? [options.cache] : []]
  if (mayWrite) makeAll([...writable, ...reserved])

  grant("hide", credentialPaths(home, options.env))
  // A worktree may lie in a hidden folder, and git must see the whole of it.
  grant("read", [
    options.root,
    ...checkouts,
    ...Paths.isWithin(command.cwd, options.root) ? [] : [checkoutOf(command.cwd) ?? command.cwd]
  ])
  grant("hide", options.hidden)
  grant("write", writable)
  grant(mayWrite ? "write" : "read", [...options.writable ?? [], ...repositories.map((git) => git.writable)])
  // A repository or a command may have put a link in such a place, which must not show what it leads to.
  const mayBePlanted = (path: string) =>
    realPath(path) !== path &&
    [options.root, ...repositories.map((git) => git.writable)].some((it) => Paths.isWithin(path, it))
  const guarded = [...options.readOnly ?? [], ...reserved, ...repositories.flatMap((git) => git.readOnly)].map(locate)
  grant("read", guarded.filter((path) => !mayBePlanted(path) || accessTo(realPath(path) ?? "/", access) === "write"))
  pinFolders(access)

  return {
    paths: Array.from(access, ([path, kind]): Rule => ({
      path,
      access: kind,
      isFolder: orUndefined(() => Fs.statSync(path).isDirectory()) ?? false
    })).sort(outerFirst),
    absent: repositories.flatMap((git) => git.absent)
  }
}

export const outerFirst = (a: { path: string }, b: { path: string }): number => a.path.length - b.path.length

const accessTo = (path: string, access: ReadonlyMap<string, Rule["access"]>): Rule["access"] =>
  access.get(path) ?? (path === "/" ? "read" : accessTo(Path.dirname(path), access))

/** Gives each folder between a writable one and a protected path a rule of its own, so that it cannot be renamed away. */
const pinFolders = (access: Map<string, Rule["access"]>) => {
  for (const [path, kind] of Array.from(access)) {
    if (kind === "write") continue
    const between: Array<string> = []
    let above = Path.dirname(path)
    for (; above !== "/" && !access.has(above); above = Path.dirname(above)) between.push(above)
    if (access.get(above) === "write") { for (const folder of between) access.set(folder, "write") }
  }
}
