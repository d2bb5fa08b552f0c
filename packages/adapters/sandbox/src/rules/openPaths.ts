/** With `openPaths`, the machine's files are hidden unless they are named, where otherwise they are shown unless they are. */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import type { SandboxOptions } from "../options.ts"
import { entryAt, homeFolder, isWithinAny, locate, makeRouter, namesIn, realPath } from "../paths.ts"
import type { Access } from "./Access.ts"
import { packageSettings } from "./credentials.ts"

/** Each layer has its own way with these. */
const LEFT_TO_LAYER = /^\/(dev|proc|sys|run|tmp|private)$/
const ON_A_MAC = ["/private/etc", "/private/tmp", "/private/var/folders", "/private/var/root"]
/** Service accounts have such folders for a home. */
const NO_HOME = /^\/((usr\/)?s?bin|usr|dev|proc|run|tmp|)$/

const opened = (options: SandboxOptions) =>
  options.openPaths ? [...options.openPaths, ...packageSettings(homeFolder(options), options.env)] : []

/** It opens nothing within `closed`, whose links are resolved. */
export const showOnlyOpenPaths = (access: Access, options: SandboxOptions, closed: ReadonlyArray<string>): void => {
  const tops = [...namesIn("/").map((name) => `/${name}`), ...ON_A_MAC]
    .filter((path) => !LEFT_TO_LAYER.test(path) && entryAt(path)?.isSymbolicLink() === false)
  const home = realPath(homeFolder(options))
  for (const path of [...tops, ...home && !NO_HOME.test(home) ? [home] : []]) access.set(path, "hide")

  const shown: Array<string> = []
  for (const path of opened(options).flatMap((it) => realPath(it) ?? []).sort((a, b) => a.length - b.length)) {
    // Each rule slows every command down.
    const isCovered = isWithinAny(path, shown) && access.to(path) === "read"
    if (isCovered || isWithinAny(path, closed) || path === "/" || LEFT_TO_LAYER.test(path)) continue
    access.set(path, "read")
    shown.push(path)
  }
}

export interface Link {
  readonly path: string
  readonly target: string
}

/** Rules name only where links lead. These are the links on the way there, which hiding their folders would take away. */
export const linksToOpenPaths = (options: SandboxOptions): Array<Link> => {
  if (!options.openPaths) return []
  const named = [homeFolder(options), ...opened(options), ...options.readOnly ?? [], ...options.writable ?? []]
  const route = makeRouter()
  return [...new Set(named.flatMap((path) => route(locate(path, options)).links))].flatMap((path) => {
    const target = orUndefined(() => Fs.readlinkSync(path))
    return target === undefined ? [] : [{ path, target }]
  })
}
