/** What a command may see and write before any guard is applied: the workspace, the user's settings and credentials. */
import { type Command, orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import type { SandboxOptions } from "../options.ts"
import {
  checkoutOf,
  exists,
  homeFolder,
  isWithinAny,
  locate,
  projectCheckoutOf,
  realPath,
  withAddedFolders
} from "../paths.ts"
import { isGenuine, type Repository, repositoryAt } from "../repositories/Repository.ts"
import { Access, type Rule } from "./Access.ts"
import { credentialPaths, settingsWithLogins } from "./credentials.ts"
import { showOnlyOpenPaths } from "./openPaths.ts"

export interface Base {
  readonly access: Access
  /** The repositories of the folders that it works in. */
  readonly own: ReadonlyArray<Repository>
}

/** Looks at the disk anew each time, since a repository or a key may have appeared since the last command. */
export const baseFor = (options: SandboxOptions, command: Pick<Command, "cwd" | "writable">): Base => {
  const home = homeFolder(options)
  const access = new Access()
  const grant = (kind: Rule["access"], paths: ReadonlyArray<string> = []) => {
    for (const path of realPaths(options, paths)) access.set(path, kind)
  }

  const mayWrite = command.writable.length > 0
  const { folders = [], openPaths } = options
  const worked = [options.root, ...folders, ...command.writable]
  const checkouts = [...new Set(worked.flatMap((it) => projectCheckoutOf(it, home) ?? []))]
    .filter((top) => !openPaths || worked.includes(top))
  const own = checkouts.flatMap((top) => repositoryAt(top) ?? [])
  const writable = [...withAddedFolders(command.writable, options), ...mayWrite && options.cache ? [options.cache] : []]
  writable.forEach(makeFolder)

  const credentials = credentialPaths(home, options.env)
  // A container has its image's programs, which this machine's must not cover.
  if (openPaths && options.layer !== "docker" && options.layer !== "podman") {
    showOnlyOpenPaths(access, options, realPaths(options, [...credentials, ...options.hidden ?? []]))
  }
  grant("hide", credentials)
  // A worktree may lie in a hidden folder, and git must see the whole of it.
  grant("read", [options.root, ...folders, ...checkouts])
  // A command can make git name any folder as a worktree.
  if (!openPaths && !Paths.isWithin(command.cwd, options.root)) grant("read", [checkoutOf(command.cwd) ?? command.cwd])
  grant("hide", options.hidden)
  // The sources of dependencies lie there.
  grant("read", options.cache ? [options.cache] : [])
  grant("write", writable)
  // With a rule of its own, a folder on the way to the root cannot be swapped for a link, which file tools would follow.
  grant(
    "write",
    Paths.ancestors(options.root).filter((above) => isWithinAny(above, folders) && access.to(above) === "write")
  )
  // A repository or a command may have put a link in such a place, which must not show what it leads to.
  const linkedTo = (path: string) => {
    const real = realPath(path)
    return real !== path && Paths.isWithin(path, options.root) ? real : undefined
  }
  for (const path of (options.writable ?? []).map((it) => locate(it, options))) {
    const end = linkedTo(path)
    const isClosed = end !== undefined && (openPaths ? access.to(end) !== "write" : access.to(end) === "hide")
    if (!isClosed) grant(mayWrite ? "write" : "read", [path])
  }
  grant("read", own.filter(isGenuine).map(({ common }) => common))
  for (const path of (options.readOnly ?? []).map((it) => locate(it, options))) {
    const end = linkedTo(path)
    if (end === undefined) grant("read", [path])
    else access.protect(end)
  }
  return { access, own }
}

/** For file tools, which read the disk itself. They have no `/tmp` of their own, and get no copies without logins. */
export const readingAccess = (options: SandboxOptions): Access => {
  const { access } = baseFor(options, { cwd: options.root, writable: [] })
  if (options.openPaths) {
    for (const path of ["/", ...settingsWithLogins(homeFolder(options), options.env)]) access.set(path, "hide")
  }
  return access
}

export const realPaths = (options: SandboxOptions, paths: ReadonlyArray<string> = []): Array<string> =>
  paths.flatMap((path) => realPath(locate(path, options)) ?? [])

export const makeFolder = (folder: string): void => {
  if (!exists(folder)) orUndefined(() => Fs.mkdirSync(folder, { recursive: true }))
}
