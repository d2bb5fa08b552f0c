/** For a worker, which follows a working copy's files by the same rules as undo. Paths are strings of bytes. */
export { isRacy, kindOf, modeOf, namesIn, native, objectIdOf, readAt, statOf, toBytes, toText } from "./files.ts"
export { GitIndex } from "./git/GitIndex.ts"
export { TOO_MANY } from "./limits.ts"
export { paced, type Work } from "./pace.ts"
export { type Listing, REBUILDABLE } from "./tree/Entry.ts"
export { Scanner } from "./tree/Scanner.ts"
