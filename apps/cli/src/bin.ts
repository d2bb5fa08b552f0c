#!/usr/bin/env node
import Module from "node:module"

// Node 22 and later can keep compiled code between runs, for the files that are loaded after this call.
const { enableCompileCache } = Module as { enableCompileCache?: () => void }
enableCompileCache?.()
void import("./main.ts")
