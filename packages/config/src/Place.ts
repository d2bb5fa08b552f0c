import { defaultHome } from "@mortise/codegraph/home"
import type { Environment } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"

/** Which project, and where its state is. */
export interface Place {
  /** The workspace root. The process's working folder unless given. */
  readonly cwd?: string | undefined
  /** Where state is kept. `MORTISE_HOME`, or else the platform's folder for user data, unless given. */
  readonly home?: string | undefined
  /** Where keys and `MORTISE_HOME` are looked up, and what commands inherit. `process.env` unless given. */
  readonly env?: Environment | undefined
}

export const homeOf = ({ env, home }: Place): string => (home === undefined ? defaultHome(env) : Path.resolve(home))

/** With links resolved, so that a folder is the same one by whatever name it is reached. */
export const rootOf = ({ cwd = "." }: Place): string =>
  Fs.existsSync(cwd) ? Fs.realpathSync.native(cwd) : Path.resolve(cwd)

export const worktreesOf = (options: Place): string => Path.join(homeOf(options), "worktrees")
