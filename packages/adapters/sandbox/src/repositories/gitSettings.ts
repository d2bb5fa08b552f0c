/** Git's settings, as git itself reads them. Listing them starts no program that they name. */
import { orUndefined } from "@mortise/core"
import { execFileSync } from "node:child_process"
import * as Path from "node:path"
import { homeFolder, isFile, locate, realPath, stampOf } from "../paths.ts"
import { findProgram, type ProgramPlace, trustedEnvironment } from "../programs.ts"

export interface Setting {
  /** Its section and its name are in lower case. */
  readonly key: string
  readonly value: string
}

export interface Settings {
  /** Every file that is or would be read, whether or not it exists. */
  readonly files: ReadonlyArray<string>
  readonly settings: ReadonlyArray<Setting>
}

export interface GitSettings {
  /** One file alone. Undefined if git cannot read it. */
  inFile(file: string): ReadonlyArray<Setting> | undefined
  /** With all that they include. A condition may come true later, so each is taken to hold. */
  from(files: ReadonlyArray<string>): Settings
  /** Those of the system, the user and the environment. */
  shared(): Settings
}

const TIMEOUT_MS = 10_000

export const makeGitSettings = (place: ProgramPlace): GitSettings => {
  const git = findProgram("git", place)
  const env = { ...trustedEnvironment(place), GIT_DIR: "/dev/null", GIT_CONFIG: undefined }
  const list = (...flags: Array<string>) => {
    const options = { cwd: "/", env, encoding: "utf8", stdio: "pipe", timeout: TIMEOUT_MS } as const
    const text = git && orUndefined(() => execFileSync(git, ["config", "--list", "-z", ...flags], options))
    return text?.split("\0").slice(0, -1)
  }

  const read = new Map<string, { readonly stamp: string; readonly settings: ReadonlyArray<Setting> | undefined }>()
  const inFile = (file: string) => {
    if (!isFile(file)) return undefined
    const stamp = stampOf(realPath(file) ?? file)
    if (read.get(file)?.stamp !== stamp) read.set(file, { stamp, settings: list("--file", file)?.map(toSetting) })
    return read.get(file)?.settings
  }

  const from = (first: ReadonlyArray<string>): Settings => {
    const files = new Set(first)
    const settings: Array<Setting> = []
    for (const file of files) {
      for (const setting of inFile(file) ?? []) {
        if (!/^include(if\..*)?\.path$/s.test(setting.key)) settings.push(setting)
        else files.add(locate(setting.value, { ...place, root: Path.dirname(file) }))
      }
    }
    return { files: [...files], settings }
  }

  /** Where the system's file lies depends on how git was built. */
  const askGit = () => {
    const records = list("--show-origin") ?? []
    const origins = records.filter((_, index) => index % 2 === 0)
    return {
      files: origins.flatMap((origin) => /^file:(\/.*)/s.exec(origin)?.[1] ?? []),
      settings: records.filter((_, index) => records[index - 1] === "command line:").map(toSetting)
    }
  }
  let given: Settings | undefined
  const shared = (): Settings => {
    given ??= askGit()
    const home = homeFolder(place)
    const usual = [
      place.env["GIT_CONFIG_SYSTEM"] || "/etc/gitconfig",
      place.env["GIT_CONFIG_GLOBAL"] || `${home}/.gitconfig`,
      `${place.env["XDG_CONFIG_HOME"] || `${home}/.config`}/git/config`
    ]
    const { files, settings } = from([...usual.map((file) => locate(file, place)), ...given.files])
    return { files, settings: [...settings, ...given.settings] }
  }

  return { inFile, from, shared }
}

/** A key with no value is true. */
const toSetting = (record: string): Setting => {
  const [key = "", ...lines] = record.split("\n")
  return { key, value: lines.length > 0 ? lines.join("\n") : "true" }
}
