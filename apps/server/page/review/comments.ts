/** Comments on the lines of a diff: how one finds its line again after an edit, and how they read as a message. */
import type { ReviewedFile } from "@mortise/remote/review"

export type Side = "old" | "new"

export interface Comment {
  readonly id: string
  readonly path: string
  readonly side: Side
  readonly text: string
  readonly anchor: Anchor
}

/** The line as it was when the comment was begun. */
interface Anchor extends Line {
  /** The lines around it that have words, by their distance. */
  readonly around: ReadonlyArray<readonly [offset: number, code: string]>
  readonly wasUnique: boolean
}

interface Line {
  readonly number: number
  readonly code: string
  /** The nearest line of the earlier version, which no edit shifts. */
  readonly oldNumber: number
  /** How many lines of the file's diff come before it. */
  readonly index: number
}

/** `line` is undefined if its code is no longer in the diff, and `path` follows a move. */
export interface Placed {
  readonly comment: Comment
  readonly path: string
  readonly line: number | undefined
}

const REACH = 3

const linesOf = ({ hunks }: ReviewedFile, side: Side): Map<number, Line> => {
  const lines = new Map<number, Line>()
  let index = 0
  for (const hunk of hunks) {
    let [oldNumber, newNumber] = [hunk.oldStart, hunk.newStart]
    for (const { text: code, type } of hunk.lines) {
      const number = side === "old" ? oldNumber : newNumber
      if (type !== (side === "old" ? "added" : "removed")) lines.set(number, { number, code, oldNumber, index })
      if (type !== "added") oldNumber++
      if (type !== "removed") newNumber++
      index++
    }
  }
  return lines
}

/** A formatter may indent a line anew. */
const isSameCode = (a: string | undefined, b: string) => a?.trim() === b.trim()

export const anchorAt = (file: ReviewedFile, side: Side, number: number): Anchor | undefined => {
  const lines = linesOf(file, side)
  const line = lines.get(number)
  if (!line) return undefined
  const around: Array<Anchor["around"][number]> = []
  for (let offset = -REACH; offset <= REACH; offset++) {
    const code = lines.get(number + offset)?.code ?? ""
    if (offset !== 0 && /[\p{L}\p{N}]/u.test(code)) around.push([offset, code])
  }
  return {
    ...line,
    around,
    wasUnique: [...lines.values()].filter(({ code }) => isSameCode(code, line.code)).length === 1
  }
}

export const fileOf = (files: ReadonlyArray<ReviewedFile>, { path }: Comment): ReviewedFile | undefined =>
  files.find((file) => file.path === path) ?? files.find((file) => file.from === path)

export const place = (files: ReadonlyArray<ReviewedFile>, comment: Comment): Placed => {
  const file = fileOf(files, comment)
  return {
    comment,
    path: file?.path ?? comment.path,
    line: file && findLine(linesOf(file, comment.side), comment.anchor)
  }
}

/** Among lines with the same code, the one with the same neighbours. Rather none than another. */
const findLine = (lines: ReadonlyMap<number, Line>, { around, code, number, oldNumber, wasUnique }: Anchor) => {
  const candidates = [...lines.values()].filter((line) => isSameCode(line.code, code))
  if (wasUnique && candidates.length === 1) return candidates[0]?.number

  const pointsFor = (line: Line, [offset, neighbour]: Anchor["around"][number]) => {
    const isAt = (distance: number) => isSameCode(lines.get(line.number + distance)?.code, neighbour)
    if (isAt(offset)) return 2
    return Array.from({ length: 2 * REACH }, (_, step) => Math.sign(offset) * (step + 1)).some(isAt) ? 1 : 0
  }
  const scored = candidates.map((line) => ({
    line,
    score: around.reduce((sum, neighbour) => sum + pointsFor(line, neighbour), 0),
    distance: Math.abs(line.oldNumber - oldNumber),
    shift: Math.abs(line.number - number)
  }))
  const [best] = scored.sort((a, b) => b.score - a.score || a.distance - b.distance || a.shift - b.shift)
  return best && best.score >= around.length ? best.line.number : undefined
}

export const messageOfComments = (all: ReadonlyArray<Placed>): string => {
  const lineOf = ({ comment, line }: Placed) => line ?? comment.anchor.number
  const blocks = all.toSorted((a, b) => a.path.localeCompare(b.path, "en") || lineOf(a) - lineOf(b)).map((placed) => {
    const { comment: { anchor, side, text }, line, path } = placed
    let where = `${path}:${line}`
    if (side === "old") where = `${path}, removed line ${lineOf(placed)} of the version before your changes`
    else if (line === undefined) where = `${path}, formerly line ${anchor.number}, which is no longer in the diff`
    return `${where}\n> ${anchor.code}\n${text.trim()}`
  })
  return [
    `I have reviewed your changes. Please address ${all.length === 1 ? "this comment" : "these comments"}.`,
    ...blocks
  ]
    .join("\n\n")
}
