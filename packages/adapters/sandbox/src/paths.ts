/** Small questions about the host's file system. None of them throws. */
import { orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import type { Environment } from "./options.ts"

/** Most paths that are asked about do not exist, and `existsSync` says so far more cheaply than an exception. */
export const realPath = (path: string): string | undefined =>
  Fs.existsSync(path) ? orUndefined(() => Fs.realpathSync.native(path)) : undefined

/** Of the entry itself, even if it is a link. */
export const entryAt = (path: string): Fs.Stats | undefined =>
  orUndefined(() => Fs.lstatSync(path, { throwIfNoEntry: false }))

export const homeFolder = ({ env }: { readonly env: Environment }): string => env["HOME"] || homedir()

/** Makes absolute a path that is relative to the root, or starts with `~/`. */
export const locate = (path: string, place: { readonly root: string; readonly env: Environment }): string =>
  Path.resolve(place.root, path.replace(/^~(?=\/|$)/, () => homeFolder(place)))

export const isWithinAny = (path: string, folders: ReadonlyArray<string>): boolean =>
  folders.some((folder) => Paths.isWithin(path, folder))

/** The top of the checkout that `folder` lies in. */
export const checkoutOf = (folder: string): string | undefined => {
  if (Fs.existsSync(`${folder}/.git`)) return folder
  return folder === "/" ? undefined : checkoutOf(Path.dirname(folder))
}

/** Like `checkoutOf`, but a repository of dotfiles lies above every project, and is none of their business. */
export const projectCheckoutOf = (folder: string, home: string): string | undefined => {
  const top = checkoutOf(folder)
  return top !== undefined && (top === folder || !Paths.isWithin(home, top)) ? top : undefined
}

export interface Route {
  /** The links that are followed on the way. Whoever can replace one decides where the path leads. */
  readonly links: ReadonlyArray<string>
  /** Where it leads, which need not exist. */
  readonly end: string
}

const MAX_LINKS = 40

/** Follows an absolute path name by name, as the kernel does. */
export const routeOf = (path: string): Route => {
  const links: Array<string> = []
  const ahead = path.split("/").reverse()
  let end = "/"
  while (ahead.length > 0) {
    const next = Path.join(end, ahead.pop() ?? "")
    const isLink = next !== end && links.length < MAX_LINKS && entryAt(next)?.isSymbolicLink()
    const target = isLink ? orUndefined(() => Fs.readlinkSync(next)) : undefined
    if (target === undefined) {
      end = next
      continue
    }
    links.push(next)
    ahead.push(...target.split("/").reverse())
    if (Path.isAbsolute(target)) end = "/"
  }
  return { links, end }
}
