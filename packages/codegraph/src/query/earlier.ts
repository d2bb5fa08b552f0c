import type { Source } from "../index/sources/Source.ts"
import type { FileChange } from "../model/changes.ts"
import type { Session, View } from "./Session.ts"

/** The project as it was before the changes. */
export const earlier = (source: Source, changes: ReadonlyArray<FileChange>): Source => {
  const old = new Map(changes.map(({ before, path }) => [path, before === undefined ? undefined : Buffer.from(before)]))
  return {
    async list(wanted, signal) {
      const listing = await source.list(wanted, signal)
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

/** Looks at the index of the earlier state, and then at that of the present. */
export const beforeAndAfter = async <A, B>(
  session: Session,
  source: Source,
  changes: ReadonlyArray<FileChange>,
  before: (view: View) => A,
  after: (view: View, found: A) => B
): Promise<B> => {
  const found = await session.run(before, true, earlier(source, changes))
  return session.run((view) => after(view, found))
}
