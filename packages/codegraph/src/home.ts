import { existsSync, realpathSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"

/** Mortise's state folder: `MORTISE_HOME`, or else a folder among the platform's user data. */
export const defaultHome = (env: Readonly<Record<string, string | undefined>> = process.env): string =>
  Path.resolve(env["MORTISE_HOME"] || Path.join(userDataFolder(env), "mortise"))

const userDataFolder = (env: Readonly<Record<string, string | undefined>>): string => {
  const user = env["HOME"] || homedir()
  if (process.platform === "darwin") return Path.join(user, "Library", "Application Support")
  if (process.platform === "win32") return env["LOCALAPPDATA"] || Path.join(user, "AppData", "Local")
  const xdg = env["XDG_DATA_HOME"]
  return xdg && Path.isAbsolute(xdg) ? xdg : Path.join(user, ".local", "share")
}

/** Whether a folder, with its links resolved, is the user's home folder or holds it. Such a folder is no project. */
export const holdsHomeFolder = (folder: string): boolean => {
  const home = existsSync(homedir()) ? realpathSync.native(homedir()) : homedir()
  const way = Path.relative(folder, home)
  return way.split(Path.sep)[0] !== ".." && !Path.isAbsolute(way)
}
