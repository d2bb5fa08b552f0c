/** Calls back soon after anything changes in some folders. Queries never rely on it: it only gets their work done early. */
import * as Fs from "node:fs"

const QUIET_MS = 100

export const makeWatcher = (onChange: () => void) => {
  const watchers = new Map<string, Fs.FSWatcher>()
  let timer: NodeJS.Timeout | undefined
  const changed = () => {
    clearTimeout(timer)
    timer = setTimeout(onChange, QUIET_MS)
  }

  /** Watches exactly these folders from now on. */
  const watch = (folders: Iterable<string>) => {
    const wanted = new Set(folders)
    if (wanted.size === 0) clearTimeout(timer)
    for (const [folder, watcher] of watchers) if (!wanted.has(folder) && watchers.delete(folder)) watcher.close()
    for (const folder of wanted) {
      try {
        if (!watchers.has(folder)) watchers.set(folder, Fs.watch(folder, changed).on("error", changed))
      } catch {
        // It has just gone, or the system allows no more watches.
      }
    }
  }

  return { watch }
}
