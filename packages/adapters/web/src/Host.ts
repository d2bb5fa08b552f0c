/** Where the browsers come from. They run outside the sandbox. */
import { findProgram, type ProgramPlace } from "@mortise/adapters-sandbox"
import * as Fs from "node:fs"
import * as Path from "node:path"

export type Host = ProgramPlace

/** A bare name is looked up on PATH, but not where a confined command could have put it. */
export const locate = (name: string, host: Host): string | undefined =>
  name.includes("/")
    ? [Path.resolve(host.root, name.replace(/^~(?=\/)/, () => host.env["HOME"] ?? "~"))].find(Fs.existsSync)
    : findProgram(name, host)
