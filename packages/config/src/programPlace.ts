import { type ProgramPlace, type SandboxSettings, trustedEnvironment } from "@mortise/adapters-sandbox"
import * as Path from "node:path"
import { type Environment, homeOf, type Place, rootOf } from "./Place.ts"

type Options = Place & { readonly sandbox?: SandboxSettings | undefined }

/** For `findProgram`: all that the commands of a session with these options can write. */
export const programPlace = (options: Options): ProgramPlace => ({
  root: rootOf(options),
  env: options.env ?? process.env,
  writable: [
    ...["cache", "worktrees"].map((name) => Path.join(homeOf(options), name)),
    ...options.sandbox?.writable ?? []
  ]
})

/** For a program that starts outside the sandbox: no search path in it leads to where commands can write. */
export const outsideEnvironment = (options: Options): Environment => trustedEnvironment(programPlace(options))
