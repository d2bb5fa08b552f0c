#!/usr/bin/env node
/** Turns on Node's compile cache, and then loads the program. It imports nothing of the bundle's, which would miss the cache. */
import * as Fs from "node:fs"
import Module from "node:module"
import * as Path from "node:path"

/**
 * The cache is code, so it lies among the program's own files, which the sandbox protects. Node's default is the temporary
 * folder, which commands may be able to write.
 */
const cacheFolder = Path.join(import.meta.dirname, "compiled")

/** Node 20 has none. */
const { enableCompileCache } = Module as {
  enableCompileCache?: (folder: string) => { readonly directory?: string }
}

const canKeepCache = () => {
  // What root wrote into a user's installation would stand in the way of its next update.
  if (process.geteuid && process.geteuid() !== Fs.statSync(import.meta.dirname).uid) return false
  try {
    Fs.accessSync(import.meta.dirname, Fs.constants.W_OK)
    return true
  } catch {
    return false
  }
}

if (enableCompileCache && canKeepCache() && enableCompileCache(cacheFolder).directory !== undefined) {
  // Node stores a file's code before running it, when V8 has compiled almost none of its functions. With this flag it
  // compiles them all. The first line of main.js, which rolldown.config.js adds, says when that is done.
  const { setFlagsFromString } = process.getBuiltinModule("node:v8")
  setFlagsFromString("--no-lazy")
  process.once("mortise:compiled", () => setFlagsFromString("--lazy"))
}

Module.createRequire(import.meta.filename)("./main.js")
