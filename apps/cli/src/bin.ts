#!/usr/bin/env node
/** Turns on Node's compile cache, and then loads the program. It imports nothing of the bundle's, which would miss the cache. */
import * as Fs from "node:fs"
import Module from "node:module"
import * as Path from "node:path"

const installation = import.meta.dirname
/** Node 20 has none. */
const { enableCompileCache } = Module as { enableCompileCache?: (folder: string) => void }

/** What root wrote into a user's installation would stand in the way of its next update. */
const isOwnInstallation = () => process.geteuid === undefined || process.geteuid() === Fs.statSync(installation).uid

// The cache is code, so it lies among the program's own files, which the sandbox protects. Node's default is the
// temporary folder, which commands may be able to write.
if (enableCompileCache && isOwnInstallation()) enableCompileCache(Path.join(installation, "compiled"))

Module.createRequire(import.meta.filename)("./main.js")
