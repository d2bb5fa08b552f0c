import { byteLength, Limits, Paths, secrecy, Tool } from "@mortise/core"
import { Effect, RegExp as Patterns, Schema } from "effect"
import { optionalText } from "../input.ts"
import { FRAME_BYTES, readBudget } from "../listing.ts"
import { locate } from "../locate.ts"
import { readMany } from "../read/readMany.ts"
import { listFiles } from "./files.ts"
import { findMatches, formatMatches, skippedNote } from "./matches.ts"
import { anyOrder, anyStyle, candidatesNear, fuzzy, nearestNames, wordsOf } from "./spellings.ts"

const MAX_RESULTS = 60
const MAX_FILES_SHOWN = 10

export const search = Tool.make({
  name: "search",
  kind: "search",
  readOnly: true,
  description:
    "Search contents and file names when the spelling is unsure. Tries other case styles and word orders, then a fuzzy " +
    "pattern, then edit distance, and says which one hit. With ten files or fewer, shows their content.",
  input: Schema.Struct({
    query: Schema.String.check(Schema.isMinLength(1), Schema.isMaxLength(200)),
    path: optionalText("Folder or file")
  }),
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*({ path = ".", query }) {
    const located = yield* locate(path)
    const { isUnsearched } = yield* secrecy
    const names = located.stat.type === "directory"
      ? (yield* listFiles(located.path)).filter((file) => !isUnsearched(file, located.path))
      : []
    const lookFor = (pattern: string, maxPerFile: number) =>
      findMatches({ pattern, path, literal: false, ignoreCase: true, context: 0, maxPerFile })

    let note = ""
    const attempt = Effect.fnUntraced(function*(how: string, pattern: string | undefined) {
      if (!pattern) return undefined
      const found = yield* lookFor(pattern, MAX_RESULTS + 1)
      note = skippedNote(found)
      const regex = new RegExp(pattern, "iu")
      const named = names.filter((file) => regex.test(Paths.name(file)))
      return found.files.length + named.length > 0 ? { how, found, named } : undefined
    })

    const words = wordsOf(query)
    const byDistance = Effect.gen(function*() {
      const pattern = candidatesNear(words)
      const candidates = pattern === undefined ? [] : (yield* lookFor(pattern, 2000)).files
      const near = nearestNames(words, [
        ...candidates.flatMap((file) => file.lines.map((line) => line.text)),
        ...names.map(Paths.name)
      ])
      return yield* attempt(`edit distance (${near.join(", ")})`, near.map(Patterns.escape).join("|"))
    })

    const hit = (yield* attempt(
      "the text or its name variants",
      [Patterns.escape(query), anyStyle(words)].filter(Boolean).join("|")
    )) ??
      (yield* attempt("name variants in another word order", anyOrder(words))) ??
      (yield* attempt("a fuzzy pattern", fuzzy(words))) ??
      (yield* byDistance)
    if (!hit) return `No matches by name variants, a fuzzy pattern or edit distance.${note}`

    const maxBytes = (yield* Limits).maxResultBytes - FRAME_BYTES
    const summary = [
      `Found by ${hit.how}.`,
      ...hit.named.slice(0, MAX_RESULTS).map((file) => `${file} (by its name)`),
      ...(hit.named.length > MAX_RESULTS ? [`[${hit.named.length - MAX_RESULTS} more file names match.]`] : []),
      formatMatches(hit.found, { context: 0, maxResults: MAX_RESULTS, maxBytes: maxBytes / 3 })
    ].join("\n").trimEnd() + note
    const files = new Set([...hit.named, ...hit.found.files.map((file) => file.path)])
    if (files.size > MAX_FILES_SHOWN) return summary
    const room = Math.min(yield* readBudget, maxBytes - byteLength(summary))
    return `${summary}\n\n${(yield* readMany([...files], room)).text}`
  })
})
