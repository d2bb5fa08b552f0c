/** A text file of the project, for a client to show. */
import { rootOf, stateOf } from "@mortise/config"
import { formatSize, Paths, TextFormat, Workspace } from "@mortise/core"
import { Effect } from "effect"
import * as Path from "node:path"
import { refuse } from "./refusals.ts"
import { Setup } from "./Setup.ts"

export const isPrivate = (path: string): boolean => Paths.isSecret(path) || Paths.isGit(path)

export const readSource = Effect.fnUntraced(function*(given: string) {
  const { limits: { maxSourceBytes: maxBytes }, options } = yield* Setup
  const home = rootOf({ cwd: stateOf(options) })
  const workspace = yield* Workspace
  const path = yield* workspace.resolve(given)
  // The state folder lies in the root when that is the user's home.
  const isState = !Path.relative(home, Path.join(workspace.root, path)).startsWith("..")
  if (isPrivate(given) || isPrivate(path) || isState) {
    return yield* refuse("forbidden_path", `${given} may hold credentials, so it is not served.`)
  }
  const size = (yield* workspace.stat(path))?.size ?? 0
  if (size > maxBytes) {
    return yield* refuse("too_large", `${path} has ${formatSize(size)}, and at most ${formatSize(maxBytes)} is served.`)
  }
  const decoded = TextFormat.decode(yield* workspace.read(path))
  if (!decoded) return yield* refuse("unreadable", `${path} is not a text file.`)
  return { path, text: decoded.text.replace(decoded.format.lineBreak === "\r" ? /\r/g : /\r\n/g, "\n") }
})
