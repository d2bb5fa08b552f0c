/**
 * Indexing keeps every core busy for seconds, in code that is wide rather than hot. V8's optimising compiler then takes
 * a third of the CPU time, mostly to inline, and gives little back. These flags are for the whole process, so they are
 * set by the graph's commands and never by the library.
 */
import type { Progress } from "@mortise/codegraph"

/** By V8's major version, since a flag that it does not know prints an error. */
const FLAGS: Readonly<Record<string, string>> = {
  11: "--no-turbo-inlining --no-wasm-dynamic-tiering --interrupt-budget=600000",
  12: "--no-turbo-inlining --no-wasm-dynamic-tiering",
  13: "--no-turbo-inlining --no-wasm-dynamic-tiering"
}

const MIN_FILES = 200

export const tuneCompiler = ({ done, phase, total }: Progress): void => {
  const flags = FLAGS[process.versions.v8.split(".")[0] ?? ""]
  if (flags !== undefined && phase === "parse" && done === 1 && total >= MIN_FILES) {
    process.getBuiltinModule("node:v8").setFlagsFromString(flags)
  }
}
