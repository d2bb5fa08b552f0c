import { spawnSync } from "node:child_process"
import * as Fs from "node:fs"
import { fileURLToPath } from "node:url"

/** A path in this repository. */
export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url))

/** Whether any program of this name on PATH succeeds with these arguments. */
export const works = (name, ...args) =>
  process.env.PATH.split(":").some((folder) => spawnSync(`${folder}/${name}`, args).status === 0)

/** A file of the workspace that stands for a program installed elsewhere. */
export const launcher = (program) => ({ content: `#!/bin/sh\nexec '${program}' "$@"\n`, mode: 0o755 })

/** The processes that work in a folder, on a system that tells. */
export const processesIn = (folder) =>
  (Fs.existsSync("/proc/self") ? Fs.readdirSync("/proc") : []).filter((pid) => {
    try {
      return /^\d+$/.test(pid) && Fs.readlinkSync(`/proc/${pid}/cwd`).startsWith(folder)
    } catch {
      return false
    }
  }).map(Number)
