/** From which earlier states a run of changes has to be compared with the present one. */
import type { FileChange } from "@mortise/codegraph"
import { TextFormat, Workspace } from "@mortise/core"
import { Effect } from "effect"
import { earliest } from "./changedFiles.ts"

const MAX_STATES = 8

/**
 * Always from the first. But one change may bring in a use that a later one breaks, and the first state knows nothing of
 * that use. So a later state counts too, if the changes before it touched the same file or added a word that it has.
 */
export const statesToCompare = Effect.fnUntraced(function*(run: ReadonlyArray<ReadonlyArray<FileChange>>) {
  const workspace = yield* Workspace
  const states = [earliest(run.flat())]
  const touched = new Set<string>()
  const added = new Set<string>()
  for (const [index, changes] of run.entries()) {
    const mayBreakNewUse = ({ before, path }: FileChange) =>
      touched.has(path) || (added.size > 0 && [...countWords(before).keys()].some((word) => added.has(word)))
    if (changes.some(mayBreakNewUse)) states.push(earliest(run.slice(index).flat()))
    for (const { before, path } of index === run.length - 1 ? [] : changes) {
      touched.add(path)
      const earlier = countWords(before)
      const now = countWords(yield* Effect.orElseSucceed(workspace.read(path), () => undefined))
      for (const [word, count] of now) if (count > (earlier.get(word) ?? 0)) added.add(word)
    }
  }
  return states.slice(0, MAX_STATES)
})

const countWords = (content: FileChange["before"]) => {
  const counts = new Map<string, number>()
  const text = TextFormat.decode(Buffer.from(content ?? ""))?.text ?? ""
  for (const word of text.match(/[\p{L}\p{N}_]+/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1)
  return counts
}
