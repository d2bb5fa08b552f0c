/** A workspace's chunks as they are now. Every file is read each time, and cut again only if its content differs. */
import { isSource, isUnreadCode } from "@mortise/codegraph/text"
import { fingerprint, Paths, Secrets, TextFormat, ToolFailure, Workspace } from "@mortise/core"
import { listFiles } from "@mortise/tools-files"
import { Clock, Effect } from "effect"
import { outlineFile } from "../symbols.ts"
import { type Chunk, chunkFile } from "./chunks.ts"

const MAX_FILES = 10_000
const MAX_FILE_BYTES = 512 * 1024
const FOREIGN = /(^|\/)(node_modules|site-packages|__pycache__|\.hg|\.svn)\//
/** Marks the folder of a Python environment, or of vendored Go modules. */
const FOREIGN_MARK = /\/pyvenv\.cfg$|(^|\/)vendor\/modules\.txt$/

interface Entry {
  readonly path: string
  readonly hash: string
  readonly chunks: ReadonlyArray<Chunk>
  /** "unparsed" is code whose symbols cannot be read. Its chunks only tell whether it has a query's words. */
  readonly state: "searched" | "unparsed" | "large"
}

export const makeCorpus = () => {
  const known = new Map<string, Entry>()

  /** Listed from the root, so that naming an ignored folder does not bring it in. */
  const sources = Effect.fnUntraced(function*(within: string) {
    const all = yield* listFiles(".")
    const foreign = all.filter((path) => FOREIGN_MARK.test(path)).map((path) => `${Paths.parent(path)}/`)
    const paths: Array<string> = []
    for (const path of all) {
      if (within !== "." && path !== within && !path.startsWith(`${within}/`)) continue
      if (Paths.isSecret(path) || FOREIGN.test(path) || foreign.some((folder) => path.startsWith(folder))) continue
      if (isSource(path) || isUnreadCode(path)) paths.push(path)
    }
    const count = paths.filter(isSource).length
    if (count <= MAX_FILES) return paths
    return yield* new ToolFailure({
      message: `There are ${count} source files, and at most ${MAX_FILES} are searched at once. Give a path.`
    })
  })

  /** New and changed files that are met after `deadlineMs` are left for a later call, and named in `unread`. */
  return Effect.fnUntraced(function*(within: string, deadlineMs: number) {
    const workspace = yield* Workspace
    const paths = yield* sources(within)
    const entries: Array<Entry> = []
    const unread: Array<string> = []
    let hasCut = false
    for (const path of paths) {
      const read = workspace.read(path, { offset: 0, length: MAX_FILE_BYTES + 1 })
      const bytes = yield* Effect.orElseSucceed(read, () => new Uint8Array())
      let entry = known.get(path)
      if (entry?.hash !== fingerprint(bytes)) {
        if (hasCut && (yield* Clock.currentTimeMillis) >= deadlineMs) {
          unread.push(path)
          continue
        }
        hasCut = true
        entry = yield* entryOf(path, bytes)
        known.set(path, entry)
      }
      entries.push(entry)
    }
    const having = (state: Entry["state"]) => entries.filter((entry) => entry.state === state)
    return {
      chunks: having("searched").flatMap(({ chunks }) => chunks),
      unparsed: having("unparsed").flatMap(({ chunks }) => chunks),
      large: having("large").map(({ path }) => path),
      files: paths.length,
      unread
    }
  })
}

const entryOf = Effect.fnUntraced(function*(path: string, bytes: Uint8Array): Effect.fn.Return<Entry> {
  const file = { path, hash: fingerprint(bytes) }
  if (bytes.length > MAX_FILE_BYTES) return { ...file, chunks: [], state: "large" }
  const whole = TextFormat.decode(bytes)?.text ?? ""
  // Chunks are masked as they are sent, but one from the middle of a key shows nothing of what it is.
  const text = whole.includes("PRIVATE KEY") ? (yield* Secrets).mask(whole, { evenIfShown: true }) : whole
  const symbols = text !== "" && isSource(path)
    ? yield* Effect.orElseSucceed(outlineFile(path, bytes), () => undefined)
    : undefined
  return { ...file, chunks: chunkFile(path, text, symbols ?? []), state: symbols ? "searched" : "unparsed" }
})
