import type { Source } from "../sources/Source.ts"
import type { FileChange } from "./model.ts"

/** The project as it was before the changes. */
export const earlier = (source: Source, changes: ReadonlyArray<FileChange>): Source => {
  const old = new Map(changes.map(({ before, path }) => [path, before === undefined ? undefined : Buffer.from(before)]))
  return {
    async list(wanted) {
      const listing = await source.list(wanted)
      const present = new Set(listing.files.map(({ path }) => path))
      const files = listing.files.filter(({ path }) => !old.has(path))
      for (const [path, bytes] of old) {
        // A file that exists but is not listed is ignored, and was so before.
        const wasListed = present.has(path) || (wanted(path) && !(await source.read(path)))
        if (bytes && wasListed) files.push({ path, size: bytes.length, stamp: undefined })
      }
      return { ...listing, files }
    },
    read: (path) => (old.has(path) ? old.get(path) : source.read(path))
  }
}
