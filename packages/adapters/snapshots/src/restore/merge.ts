/** A three-way merge of lines, on bytes, so that encodings and line endings stay as they are. */
import { diff3Merge } from "node-diff3"

/** The comparison's time grows with the pairs of equal lines. */
const MAX_PAIRS = 5_000_000

/** Returns the merged content, or why there is none. */
export const merge = (base: Buffer, ours: Buffer, theirs: Buffer): Buffer | string => {
  if ([base, ours, theirs].some((bytes) => bytes.includes(0))) {
    return "it was edited afterwards, and is not text that can be merged"
  }
  const linesOf = (bytes: Buffer) => bytes.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? []
  const all: [Array<string>, Array<string>, Array<string>] = [linesOf(ours), linesOf(base), linesOf(theirs)]
  const [, lines] = all
  const shortest = Math.min(...all.map(({ length }) => length))
  let [head, tail] = [0, 0]
  while (head < shortest && all.every((each) => each[head] === lines[head])) head++
  while (head + tail < shortest && all.every((each) => each.at(-1 - tail) === lines.at(-1 - tail))) tail++
  // The library keys a plain object by line, so "constructor" must not reach it as it is.
  const [a = [], o = [], b = []] = all.map((each) => each.slice(head, each.length - tail).map((line) => ` ${line}`))

  const counts = new Map<string, number>()
  for (const line of o) counts.set(line, (counts.get(line) ?? 0) + 1)
  const pairs = [...a, ...b].reduce((sum, line) => sum + (counts.get(line) ?? 0), 0)
  if (pairs > MAX_PAIRS) return "it was edited afterwards, and is too large to merge"

  const regions = diff3Merge(a, o, b, { excludeFalseConflicts: true })
  if (regions.some(({ conflict }) => conflict)) return "the same lines were edited afterwards"
  const middle = regions.flatMap(({ ok = [] }) => ok).map((line) => line.slice(1))
  return Buffer.from([...lines.slice(0, head), ...middle, ...lines.slice(lines.length - tail)].join(""), "latin1")
}
