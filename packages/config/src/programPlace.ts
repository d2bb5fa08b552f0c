import { findProgram, type ProgramPlace, type SandboxSettings, trustedEnvironment } from "@mortise/adapters-sandbox"
import { type Environment, type Programs, worktreesIn } from "@mortise/core"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { addedFolders } from "./addedFolders.ts"
import { type Place, rootOf, stateOf } from "./Place.ts"

export type ProgramOptions = Place & { readonly sandbox?: SandboxSettings | undefined }

/** For `findProgram`: all that the commands of a session with these options can write. */
export const programPlace = (options: ProgramOptions): ProgramPlace => ({
  root: rootOf(options),
  folders: addedFolders(options),
  env: options.env ?? process.env,
  writable: [
    Path.join(stateOf(options), "cache"),
    worktreesIn(stateOf(options)),
    ...options.sandbox?.writable ?? []
  ]
})

/** For a program that starts outside the sandbox: no search path in it leads to where commands can write. */
export const outsideEnvironment = (options: ProgramOptions): Environment => trustedEnvironment(programPlace(options))

export const outsidePrograms = (options: ProgramOptions): Programs => ({
  find(name) {
    const place = programPlace(options)
    if (!name.includes("/")) return findProgram(name, place)
    const path = Path.resolve(place.root, name.replace(/^~(?=\/)/, () => place.env["HOME"] ?? "~"))
    return Fs.existsSync(path) ? path : undefined
  },
  env: () => outsideEnvironment(options)
})
