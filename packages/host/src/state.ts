/** Where a project's sessions and snapshots lie in the state folder. */
import { layerSessionFiles, type Lend, type SessionWatch, watchSessionFiles } from "@mortise/adapters-sessions"
import { openRecording, type Recording } from "@mortise/adapters-snapshots"
import { addedFolders, type Place, programPlace, projectKey, rootOf, stateOf } from "@mortise/config"
import type { SessionStore } from "@mortise/core"
import type { Effect, Layer, Scope } from "effect"
import * as Path from "node:path"
import type { LocalHostOptions } from "./options.ts"

const sessionsOf = (options: Place) => ({
  folder: Path.join(stateOf(options), "sessions", projectKey(options)),
  root: rootOf(options)
})

export const snapshotsOf = (options: Pick<LocalHostOptions, keyof Place | "sandbox">) => ({
  folder: Path.join(stateOf(options), "snapshots", projectKey(options)),
  home: stateOf(options),
  folders: addedFolders(options),
  programs: programPlace(options)
})

/** The project's session files, or else `store`. `lend` is told when another process wants a session that is open here. */
export const layerSessionStore = (
  options: Place & { readonly store?: Layer.Layer<SessionStore> | false | undefined; readonly lend?: Lend } = {}
): Layer.Layer<SessionStore> => options.store || layerSessionFiles({ ...sessionsOf(options), lend: options.lend })

/** Follows the project's session files, whoever writes them. */
export const watchSessions = (options: Place): SessionWatch => watchSessionFiles(sessionsOf(options))

/** One watcher of a folder, for the `recording` of several hosts. It starts on first use. */
export const openLocalRecording = (options: Place): Effect.Effect<Recording, never, Scope.Scope> =>
  openRecording({ ...snapshotsOf(options), root: rootOf(options) })
