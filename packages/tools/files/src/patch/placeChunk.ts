/** Decides where in a file a chunk belongs, or refuses to guess. */
import { clip } from "@mortise/core"
import { Result } from "effect"
import { describeClosest, listLines } from "../write/closest.ts"
import type { Chunk } from "./parsePatch.ts"

const squeeze = (line: string) => line.trim().replace(/\s+/g, " ")

const toAscii = (line: string) =>
  line.replace(/[‐-―−]/g, "-").replace(/[‘-‛′]/g, "'").replace(/[“-‟″]/g, '"').replaceAll("…", "...")

/** Ever looser ways to compare lines. The first that finds anything decides. */
const VIEWS: ReadonlyArray<(line: string) => string> = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  squeeze,
  (line) => toAscii(squeeze(line))
]

/** Returns a function that gives the index of a chunk's first old line, or where a pure insertion goes. */
export const chunkPlacer = (lines: ReadonlyArray<string>) => {
  const viewed: Array<ReadonlyArray<string>> = []
  const seenThrough = (level: number, view: (line: string) => string) => viewed[level] ??= lines.map(view)

  /** Every start of `wanted` from line `from` on, in the strictest view that has any. */
  const findRuns = (wanted: ReadonlyArray<string>, from: number, firstOnly = false): Array<number> => {
    for (const [level, view] of VIEWS.entries()) {
      const have = seenThrough(level, view)
      const want = wanted.map(view)
      const starts: Array<number> = []
      for (let at = Math.max(0, from); at + want.length <= have.length && !(firstOnly && starts.length > 0); at++) {
        if (want.every((line, offset) => have[at + offset] === line) && starts.push(at) > MAX_PLACES) break
      }
      if (starts.length > 0) return starts
    }
    return []
  }

  /** An anchor is a whole line or, failing that, the start of one: `def run` for `def run(self):`. */
  const findAnchor = (anchor: string, from: number): Array<number> => {
    const start = squeeze(anchor)
    const have = seenThrough(3, squeeze)
    const where = (fits: (line: string) => boolean) =>
      have.flatMap((line, at) => (at >= from && fits(line) ? [at] : []))
    const whole = findRuns([anchor.trim()], from).length > 0 ? where((line) => toAscii(line) === toAscii(start)) : []
    return whole.length > 0
      ? whole
      : where((line) => line.startsWith(start) && !/^\w\w$/.test(line.slice(start.length - 1, start.length + 1)))
  }

  return ({ anchors, atEnd, lines: signed }: Chunk, cursor: number): Result.Result<number, string> => {
    const old = signed.filter(({ sign }) => sign !== "+").map(({ text }) => text)
    const missing = () =>
      Result.fail(
        `was not found${atEnd ? " at the end of the file" : anchors.length > 0 ? " after its anchor" : ""}. ${
          describeClosest(lines, old)
        }`
      )
    const decide = (places: ReadonlyArray<number>) => {
      const [only, other] = new Set(places)
      if (only === undefined) return missing()
      return other === undefined
        ? Result.succeed(only)
        : Result.fail(
          `fits equally at ${
            listLines(places.map((at) => at + 1))
          }. Add context, or an @@ line that names the enclosing class or function.`
        )
    }

    if (atEnd) return old.length === 0 ? Result.succeed(lines.length) : decide(findRuns(old, lines.length - old.length))
    const [outer, ...inner] = anchors
    if (outer === undefined) {
      if (old.length === 0) return Result.succeed(lines.length)
      const ahead = findRuns(old, cursor)
      return decide(ahead.length > 0 ? ahead : findRuns(old, 0))
    }

    // An anchor may lie behind the cursor: two chunks in one class both name it.
    const all = findAnchor(outer, 0)
    const ahead = all.filter((at) => at >= cursor)
    const reached = (ahead.length > 0 ? ahead : all).slice(0, MAX_PLACES).flatMap((start) =>
      inner.reduce((at, anchor) => at.flatMap((line) => findAnchor(anchor, line + 1).slice(0, 1)), [start])
    )
    if (reached.length === 0) {
      return Result.fail(
        `names the anchor "${clip(anchors.join('", then "'), 300)}", which is not in the file. Copy the line exactly.`
      )
    }
    if (old.length === 0) return decide(reached.map((at) => at + 1))
    // The context may begin with the anchor's own line.
    const after = (at: number) => (squeeze(old[0] ?? "") === squeeze(lines[at] ?? "") ? at : at + 1)
    const fromCursor = reached.flatMap((at) =>
      findRuns(old, ahead.length > 0 ? after(at) : Math.max(after(at), cursor), true)
    )
    return decide(fromCursor.length > 0 ? fromCursor : reached.flatMap((at) => findRuns(old, after(at), true)))
  }
}

/** More places than this are as ambiguous as this many. */
const MAX_PLACES = 50
