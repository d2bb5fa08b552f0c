/** What is reviewed: some files as they were and as they are, whether undo's records or git say so. */
import { rootOf, stateOf } from "@mortise/config"
import {
  type FileVersions,
  fingerprint,
  type Host,
  Paths,
  secrecy,
  Secrets,
  type Snapshots,
  Workspace
} from "@mortise/core"
import { layerHistory } from "@mortise/sdk"
import { Effect } from "effect"
import * as Path from "node:path"
import { asProblem } from "../refusals.ts"
import type { Problem } from "../schemas/problems.ts"
import { Setup } from "../Setup.ts"

export interface Change {
  /** A move is two of these. */
  readonly files: ReadonlyArray<FileVersions>
  /** What the list may lack, as sentences. */
  readonly notes: ReadonlyArray<string>
}

/** Gives the files, undo's records and the secrets of a session below `trusted`, and opens no session for that. */
export const reviewing = <A>(
  effect: Effect.Effect<A, Problem, Host | Setup | Snapshots | Workspace>
): Effect.Effect<A, Problem, Setup> =>
  Setup.use(({ options }) =>
    asProblem(Effect.provide(effect, layerHistory({ ...options, profile: "standard", store: false }), { local: true }))
  )

export const versionOf = (files: ReadonlyArray<FileVersions>): string =>
  fingerprint(
    Buffer.from(JSON.stringify(files.map(({ after, before, from, path }) => [path, from, before?.id, after?.id])))
  )

export interface Privacy {
  /** Its content is not shown. */
  readonly isSecret: (path: string) => boolean
  readonly mask: (text: string) => string
}

export const privacy: Effect.Effect<Privacy, never, Setup | Workspace> = Effect.gen(function*() {
  const [{ learn, mask }, { root }, { isUnsearched }] = [yield* Secrets, yield* Workspace, yield* secrecy]
  const state = rootOf({ cwd: stateOf((yield* Setup).options) })
  const isState = (path: string) => Paths.isWithin(state, root) && Paths.isWithin(Path.resolve(root, path), state)
  yield* learn(root, "full")
  return {
    isSecret: (path) => Paths.isSecret(path) || isUnsearched(path) || isState(path),
    mask: (text) => mask(text, { evenIfShown: true })
  }
})
