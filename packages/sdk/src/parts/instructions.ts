/** Whose instructions the standard agent follows: the project's unless they are left out, and `AGENTS.md` in the state folder. */
import { homeOf } from "@mortise/config"
import { InstructionSources, type Part } from "@mortise/core"
import { Effect, Layer } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import type { Wiring } from "../options.ts"

export const instructions = (options: Wiring) => ({ name: "instructions", layer: layerSources(options) }) satisfies Part

const layerSources = (options: Wiring): Layer.Layer<never> => {
  const file = Path.join(homeOf(options), "AGENTS.md")
  const readUserFile = (maxBytes: number) =>
    Effect.try({ try: () => readStart(file, maxBytes), catch: (error) => (error as Error).message })
  return Layer.succeed(InstructionSources, {
    project: options.projectInstructions !== false,
    // Like the user's skills, they are left out where the agent's files are not the disk.
    readUserFile: options.workspace || options.host ? () => Effect.undefined : readUserFile
  })
}

const readStart = (file: string, maxBytes: number): Uint8Array | undefined => {
  const stat = Fs.statSync(file, { throwIfNoEntry: false })
  if (!stat) return undefined
  if (!stat.isFile()) throw new Error(`${file} is not a file.`)
  const bytes = Buffer.alloc(Math.min(stat.size, maxBytes))
  const descriptor = Fs.openSync(file, "r")
  try {
    return bytes.subarray(0, Fs.readSync(descriptor, bytes))
  } finally {
    Fs.closeSync(descriptor)
  }
}
