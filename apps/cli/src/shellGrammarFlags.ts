/**
 * Optimising the shell grammar takes V8 over a second and up to 500 MB. With these flags off, it compiles a module once, at
 * its baseline tier, and keeps to that. They are put back as soon as the grammar is loaded, since the graph's grammars
 * gain from optimising, and the compile cache is valid for one set of flags.
 */
import { subscribe } from "node:diagnostics_channel"

const TIERING = ["wasm-dynamic-tiering", "wasm-tier-up", "wasm-lazy-compilation"]

export const keepShellGrammarUnoptimised = (): void =>
  subscribe("mortise:shell-grammar", (moment) => {
    const { setFlagsFromString } = process.getBuiltinModule("node:v8")
    for (const flag of TIERING) setFlagsFromString(moment === "start" ? `--no-${flag}` : `--${flag}`)
  })
