/** Checks the programs' types, and compiles them, since Node 20 cannot run TypeScript. */
import { spawnSync } from "node:child_process"
import * as Fs from "node:fs"
import * as Path from "node:path"

/** `MORTISE_COMPATIBILITY` names a copy of this package in a project that has installed the packed libraries. */
export const folder = process.env.MORTISE_COMPATIBILITY ?? Path.join(import.meta.dirname, "..")

export const setup = () => {
  const tsc = Path.join(import.meta.dirname, "../../node_modules/typescript/bin/tsc")
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" })
  if (status !== 0) throw new Error(`A released program no longer compiles:\n${stdout}`)
}

export const teardown = () => Fs.rmSync(Path.join(folder, "dist"), { recursive: true, force: true })
