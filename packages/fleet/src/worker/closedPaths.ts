/** A worker's own files, which its sessions may not read. Whoever prompts or approves there does not own the machine. */
import { type Environment, orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import { fileURLToPath } from "node:url"
import type { Address } from "../database/address.ts"

const MAX_TEXT_BYTES = 64 * 1024
const MAX_FILES = 200
const HOLDS_A_LOGIN = /extraheader\s*=|https?:\/\/[^\s/]+@|password|token/i
/** It depends on where git was built to be installed. */
const SYSTEM_GIT_SETTINGS = ["/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig"]
/** Service accounts have such folders for a home. */
const SYSTEM = /^\/((usr|bin|sbin|lib\w*|etc|dev|proc|run)(\/.*)?|var|opt|tmp|)$/
const NO_TOOLCHAIN = /^(HOME|PWD|OLDPWD|INIT_CWD|MORTISE_\w+)$/

const userFolder = (env: Environment) => Path.resolve(env["HOME"] || Os.homedir())

const entriesOf = (folder: string) => orUndefined(() => Fs.readdirSync(folder, { withFileTypes: true })) ?? []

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

/** Such as a shell's profile, or the script that starts the worker. */
export const filesWithAddress = (address: Address, env: Environment): Array<string> => {
  if (address.type !== "postgres") return []
  const { password } = new URL(address.url)
  const marks = [address.name, ...password.length >= 8 ? [`:${password}@`] : []]
  return [...new Set([userFolder(env), process.cwd()])]
    .flatMap((folder) => entriesOf(folder).slice(0, MAX_FILES).map(({ name }) => Path.join(folder, name)))
    .filter((path) => {
      const text = textOf(path)
      return marks.some((mark) => text.includes(mark))
    })
}

/**
 * What the worker's user keeps in the home folder, such as other repositories. Toolchains stay: they are under a name
 * that begins with a dot, or a variable such as `PATH` leads to them, or they are `wanted`.
 */
export const personalFiles = (env: Environment, wanted: ReadonlyArray<string>): Array<string> => {
  const home = userFolder(env)
  if (SYSTEM.test(home)) return []
  const named = Object.entries(env).flatMap(([name, value = ""]) => NO_TOOLCHAIN.test(name) ? [] : value.split(":"))
  const needed = [process.execPath, fileURLToPath(import.meta.url), ...named, ...wanted]
    .map((path) => path.replace(/^~(?=\/)/, () => home))
    .filter((path) => Path.isAbsolute(path))
    .map(realPath)
  return entriesOf(home).filter((entry) => !entry.name.startsWith(".") && !entry.isSymbolicLink())
    .map(({ name }) => Path.join(realPath(home), name))
    .filter((path) => !needed.some((each) => Paths.isWithin(each, path)))
}

const realPath = (path: string) => orUndefined(() => Fs.realpathSync(path)) ?? path
