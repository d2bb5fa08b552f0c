import { Paths, Workspace } from "@mortise/core"
import { Effect, Stream } from "effect"

/** The files under a folder that hold one of these words. Servers look only where they are shown, and this says where. */
export const filesMentioning = Effect.fnUntraced(function*(words: ReadonlyArray<string>, path: string) {
  const plain = [...new Set(words)].filter((word) => /^[\p{L}\p{N}_$-]+$/u.test(word))
  const search = plain.length > 0 ? yield* (yield* Workspace).search ?? Effect.undefined : undefined
  if (!search) return []
  const pattern = `(^|\\W)(${plain.join("|").replaceAll("$", "\\$")})(\\W|$)`
  const found = search.grep({ pattern, path, literal: false, ignoreCase: false, context: 0, maxPerFile: 1 })
  const paths = Stream.map(Stream.filter(found, (file) => !file.skipped), (file) => file.path)
  return (yield* Stream.runCollect(paths)).sort(Paths.compare)
})
