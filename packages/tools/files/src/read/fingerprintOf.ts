import { type FileStat, fingerprint, TextFormat } from "@mortise/core"

/**
 * Identifies a file by its first window alone. For a longer file, its size and times stand for the rest: the system
 * sets the time of change at every write, and no program can set it back.
 */
export const fingerprintOf = (start: Uint8Array, { changedMs, modifiedMs, size }: FileStat): string => {
  const head = fingerprint(start.subarray(0, TextFormat.WINDOW_BYTES))
  return size <= TextFormat.WINDOW_BYTES ? head : `${head} ${size} ${modifiedMs} ${changedMs}`
}
