/** Which parts of a hunk's lines changed. Work is done a line at a time, and is bounded for each. */
import { diffLines, type FileDiff } from "@mortise/core"

export type DiffLine = FileDiff["hunks"][number]["lines"][number]

/** From and to, in UTF-16 units. */
export type Range = readonly [number, number]

export interface MarkedLine extends DiffLine {
  readonly marks: ReadonlyArray<Range>
  /** The other side has the same text, so the difference is in the line end. */
  readonly isSameText: boolean
}

/** How many added lines are tried as the new form of a removed one. */
const CANDIDATES = 8
const MIN_LIKENESS = 0.45
const MAX_COMPARED_CHARS = 1000
const MAX_DIFFED_WORDS = 200

export function* markChanges(lines: ReadonlyArray<DiffLine>): Generator<MarkedLine> {
  const paired = new Map<number, MarkedLine>()
  let [firstAdded, candidate, firstRemoved] = [0, 0, 0]
  for (const [index, line] of lines.entries()) {
    if (line.type === "removed") {
      if (index >= firstAdded) {
        for (firstAdded = firstRemoved = index; lines[firstAdded]?.type === "removed";) firstAdded++
        candidate = firstAdded
      }
      // In a long run, a line's new form may also be as far down the added lines as it is down the removed ones.
      const opposite = firstAdded + index - firstRemoved
      const from = opposite - candidate >= CANDIDATES ? opposite - CANDIDATES / 2 : candidate
      while (candidate < from && lines[candidate]?.type === "added") candidate++
      const match = bestMatch(line.text, lines, candidate)
      if (match !== undefined) {
        const other = lines[match]!
        const [before, after] = changedRanges(line.text, other.text)
        const isSameText = line.text === other.text && !line.unterminated && !other.unterminated
        paired.set(index, { ...line, marks: before, isSameText }).set(match, { ...other, marks: after, isSameText })
        candidate = match + 1
      }
    }
    yield paired.get(index) ?? { ...line, marks: [], isSameText: false }
    paired.delete(index)
  }
}

const wordsOf = (text: string): Array<string> => text.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_]+|[^]/gu) ?? []

const bestMatch = (text: string, lines: ReadonlyArray<DiffLine>, from: number) => {
  let [best, bestLikeness] = [undefined as number | undefined, MIN_LIKENESS]
  for (let index = from; index < from + CANDIDATES && lines[index]?.type === "added" && bestLikeness < 1; index++) {
    // Skipping lines takes them from the removed lines that follow, so a later one must be clearly better.
    const score = likeness(text, lines[index]!.text) - 0.04 * (index - from)
    if (score > bestLikeness) [best, bestLikeness] = [index, score]
  }
  return best
}

/** The share of words and signs that two lines have in common, by length, in any order. */
const likeness = (a: string, b: string) => {
  const [left, right] = [a, b].map((text) => wordsOf(text.slice(0, MAX_COMPARED_CHARS)).filter((word) => word.trim()))
  const unused = new Map<string, number>()
  let [shared, total] = [0, 0]
  const weight = (word: string) => Math.min(word.length, 4)
  for (const word of left!) {
    unused.set(word, (unused.get(word) ?? 0) + 1)
    total += weight(word)
  }
  for (const word of right!) {
    const count = unused.get(word) ?? 0
    if (count > 0) shared += 2 * weight(word)
    unused.set(word, count - 1)
    total += weight(word)
  }
  return total === 0 ? 1 : shared / total
}

const changedRanges = (a: string, b: string): [Array<Range>, Array<Range>] => {
  const shorter = Math.min(a.length, b.length)
  let [head, tail] = [0, 0]
  while (head < shorter && a.charCodeAt(head) === b.charCodeAt(head)) head++
  while (tail < shorter - head && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++
  // Give back enough of the common ends to hold the whole of a word that changed in part.
  head -= /\S*$/.exec(a.slice(Math.max(0, head - 40), head))![0].length
  tail -= /^\S*/.exec(a.slice(a.length - tail, a.length - tail + 40))![0].length
  const [left, right] = [a, b].map((text) => wordsOf(text.slice(head, text.length - tail).slice(0, MAX_COMPARED_CHARS)))
  const isLong = Math.max(a.length, b.length) - head - tail > MAX_COMPARED_CHARS
  if (isLong || left!.length + right!.length > 2 * MAX_DIFFED_WORDS) {
    return [[[head, a.length - tail]], [[head, b.length - tail]]]
  }
  const edits = diffLines(left!, right!)
  const rangesOf = (text: string, own: "Delete" | "Insert") => {
    const ranges: Array<Range> = []
    let offset = head
    for (const { _tag, items } of edits) {
      if (_tag !== own && _tag !== "Equal") continue
      const end = offset + items.join("").length
      if (_tag === own) {
        const last = ranges.at(-1)
        const isJoined = last !== undefined && text.slice(last[1], offset).trim() === ""
        ranges.push([isJoined ? ranges.pop()![0] : offset, end])
      }
      offset = end
    }
    return ranges
  }
  return [rangesOf(a, "Delete"), rangesOf(b, "Insert")]
}
