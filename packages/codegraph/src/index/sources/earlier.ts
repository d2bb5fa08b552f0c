/** The project as it was before some changes, which have been made by now. */
import type { FileChange } from "../../model/changes.ts"
import type { Listing, Source } from "./Source.ts"

/** `present` is what `source` lists now, when it is asked for the files that `isWanted` accepts. */
export const earlierFiles = async (
  source: Source,
  present: Listing,
  isWanted: (path: string) => boolean,
  changes: ReadonlyArray<FileChange>
): Promise<{ readonly listing: Listing; readonly read: Source["read"] }> => {
  const earlier = new Map(
    changes.map(({ before, path }) => [path, before === undefined ? undefined : Buffer.from(before)])
  )
  const listed = new Set(present.files.map(({ path }) => path))
  const files = present.files.filter(({ path }) => !earlier.has(path))
  for (const [path, bytes] of earlier) {
    // A file that exists but is not listed is ignored, and was so before.
    const wasListed = listed.has(path) || (isWanted(path) && !(await source.read(path)))
    if (bytes && wasListed) files.push({ path, size: bytes.length, stamp: undefined })
  }
  return {
    listing: { ...present, files },
    read: (path) => (earlier.has(path) ? earlier.get(path) : source.read(path))
  }
}
