import { defaultHome } from "@mortise/codegraph/home"
import { type Environment, orUndefined, Paths } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"

/** Which project, and where its state is. */
export interface Place {
  /** The workspace root. The process's working folder unless given. */
  readonly cwd?: string | undefined
  /** More folders that the agent may read and change: absolute, relative to the root, or under `~/`. */
  readonly additionalDirectories?: ReadonlyArray<string> | undefined
  /** Where state is kept. `MORTISE_HOME`, or else the platform's folder for user data, unless given. */
  readonly home?: string | undefined
  /** Where keys and `MORTISE_HOME` are looked up, and what commands inherit. `process.env` unless given. */
  readonly env?: Environment | undefined
}

export const homeOf = ({ env, home }: Place): string => (home === undefined ? defaultHome(env) : Path.resolve(home))

/** Where a worker keeps its sessions' working copies, each at `ID/work/NAME`. */
export const workingCopiesIn = (place: Place): string => Path.join(rootOf({ cwd: homeOf(place) }), "copies")

/**
 * Where the project's own state is kept. That is the state folder, unless the project is a worker's working copy. Those
 * belong to different people, so each has a folder that no other can read, and that is deleted with it.
 */
export const stateOf = (place: Place): string => {
  const root = rootOf(place)
  const copy = Path.resolve(root, "../..")
  const isCopy = Path.basename(Path.dirname(root)) === "work" && Path.dirname(copy) === workingCopiesIn(place)
  return isCopy ? Path.join(copy, "state") : homeOf(place)
}

/** With links resolved, so that a folder is the same one by whatever name it is reached. */
export const rootOf = ({ cwd = "." }: Place): string =>
  Fs.existsSync(cwd) ? Fs.realpathSync.native(cwd) : Path.resolve(cwd)

/**
 * The root of the repository that the workspace lies in. One above the root does not count if it holds the user's own
 * folder, as one of dotfiles does, or if it is a stranger's, as anyone could make in /tmp.
 */
export const repositoryOf = (place: Place): string | undefined => {
  const root = rootOf(place)
  const { env = process.env } = place
  const user = rootOf({ cwd: env["HOME"] || env["USERPROFILE"] || Path.parse(root).root })
  const ownerOf = (path: string) => orUndefined(() => Fs.lstatSync(path, { throwIfNoEntry: false }))?.uid
  for (let folder = root;; folder = Path.dirname(folder)) {
    if (folder !== root && Paths.isWithin(user, folder)) return undefined
    const owner = ownerOf(Path.join(folder, ".git"))
    if (owner !== undefined) {
      return folder === root || [process.getuid?.(), ownerOf(root)].includes(owner) ? folder : undefined
    }
    if (folder === Path.dirname(folder)) return undefined
  }
}
