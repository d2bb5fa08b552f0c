/**
 * What is on disk, for comparing with an earlier look. A watcher would tell of a change only some time after it.
 * Ignore files do not count here, since compilers read generated code too.
 */
import { ToolFailure } from "@mortise/core"
import { Effect } from "effect"
import * as Fs from "node:fs"

export interface Scan {
  /** By absolute path. A stamp differs whenever the content does. */
  readonly files: ReadonlyMap<string, string>
  /** Differs once packages have been installed or removed. */
  readonly packages: string
}

const MAX_ENTRIES = 500_000
const SKIPPED = new Set([".git", ".hg", ".svn", "__pycache__"])
/** What npm, pnpm and Yarn write at every install. */
const INSTALL_RECORDS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"]
const TICK_MS = 20

export const scan = Effect.fnUntraced(function*(root: string): Effect.fn.Return<Scan, ToolFailure> {
  const files = new Map<string, string>()
  const packages: Array<string> = []
  const folders = [root]
  let settledMs = 0
  for (const folder of folders) {
    const entries = list(folder)
    const has = (wanted: string) => folder !== root && entries.some(({ name }) => name === wanted)
    if (folder.endsWith("/node_modules")) {
      packages.push(...entries.map(({ name }) => name).filter((name) => !name.startsWith(".")))
      packages.push(...INSTALL_RECORDS.map((name) => stampOf(statOf(`${folder}/${name}`))))
    } else if (has("pyvenv.cfg") || has("conda-meta")) {
      const sites = list(`${folder}/lib`).map(({ name }) => `${folder}/lib/${name}/site-packages`)
      packages.push(...sites.flatMap(list).map(({ name }) => name).filter((name) => !SKIPPED.has(name)))
    } else if (!has("CACHEDIR.TAG") && !has(".rustc_info.json")) {
      for (const entry of entries) {
        const path = `${folder}/${entry.name}`
        if (SKIPPED.has(entry.name)) continue
        const stats = entry.isDirectory() ? void folders.push(path) : statOf(path)
        if (!stats?.isFile()) continue
        files.set(path, stampOf(stats))
        const tickMs = stats.ctimeMs % 1000 === 0 ? 2000 : TICK_MS
        if (stats.ctimeMs < Date.now() + tickMs) settledMs = Math.max(settledMs, stats.ctimeMs + tickMs)
        if (files.size % 2000 === 0) yield* Effect.yieldNow
      }
    }
    if (files.size + folders.length > MAX_ENTRIES) {
      return yield* new ToolFailure({
        message: `${root} holds over ${MAX_ENTRIES} files, too many to follow. Start Mortise in a folder below it.`
      })
    }
  }
  // A second change within the clock's tick would keep the stamp, so nothing is read until that tick is over.
  if (settledMs > Date.now()) yield* Effect.sleep(settledMs - Date.now())
  return { files, packages: packages.filter(Boolean).join("\n") }
})

/** The change time cannot be set by a program, so it gives away an edit that keeps size and modification time. */
const stampOf = (stats: Fs.Stats | undefined) => (stats ? `${stats.size} ${stats.ctimeMs} ${stats.ino}` : "")

const statOf = (path: string) => {
  try {
    return Fs.statSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

const list = (folder: string): Array<Fs.Dirent> => {
  try {
    return Fs.readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}
