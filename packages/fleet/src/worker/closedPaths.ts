/** A worker's own secrets, where they lie among what its sessions may read. */
import { type Environment, orUndefined } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { Address } from "../database/address.ts"
import { entriesOf, userFolder } from "./openPaths.ts"

const MAX_TEXT_BYTES = 64 * 1024
const MAX_FILES = 200
const HOLDS_A_LOGIN = /extraheader\s*=|https?:\/\/[^\s/]+@|password|token/i
/** It depends on where git was built to be installed. */
const SYSTEM_GIT_SETTINGS = ["/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig"]

const textOf = (path: string) =>
  orUndefined(() => {
    const stats = Fs.statSync(path)
    return stats.isFile() && stats.size <= MAX_TEXT_BYTES ? Fs.readFileSync(path, "utf8") : ""
  }) ?? ""

/** The machine's and the user's files of git settings, and those that they include, if they hold a login. */
export const gitLogins = (env: Environment): Array<string> => {
  const home = userFolder(env)
  const files = new Set([
    ...SYSTEM_GIT_SETTINGS,
    `${home}/.gitconfig`,
    `${env["XDG_CONFIG_HOME"] || `${home}/.config`}/git/config`
  ])
  for (const named of [env["GIT_CONFIG_SYSTEM"], env["GIT_CONFIG_GLOBAL"]]) if (named) files.add(Path.resolve(named))
  for (const file of files) {
    for (const [, included = ""] of textOf(file).matchAll(/^\s*path\s*=\s*"?([^"\r\n]*[^"\s])/gim)) {
      if (files.size < MAX_FILES) files.add(Path.resolve(Path.dirname(file), included.replace(/^~(?=\/)/, () => home)))
    }
  }
  return [...files].filter((file) => HOLDS_A_LOGIN.test(textOf(file)))
}

/** Such as the script that starts the worker. */
export const filesWithAddress = (address: Address, installed: ReadonlyArray<string>): Array<string> => {
  if (address.type !== "postgres") return []
  const { password } = new URL(address.url)
  const marks = [address.name, ...password.length >= 8 ? [`:${password}@`] : []]
  return [...new Set([process.cwd(), "/usr/local/etc", ...installed])]
    .flatMap((folder) => entriesOf(folder).slice(0, MAX_FILES).map(({ name }) => Path.join(folder, name)))
    .filter((path) => {
      const text = textOf(path)
      return marks.some((mark) => text.includes(mark))
    })
}
