/** A change's diff for a client: bounded, and with no secret in it. */
import { diffVersions, type FileDiff, type FileVersion, type FileVersions, TextFormat, withMoves } from "@mortise/core"
import { Effect } from "effect"
import type { DiffPart, ReviewedFile } from "../schemas/review.ts"
import { type Change, type Privacy, privacy, versionOf } from "./Change.ts"

const MAX_FILES = 2000
/** In the list, a file comes with all of its lines or with none. */
const LISTED = { linesOfFile: 500, lines: 4000 }
const USUAL_LINES = 2000
const MAX_LINE_LENGTH = 2000
/** A private key is known by its first and last lines, which may lie this far from a hunk. */
const KEY_LINES = 200

export const diffOf = Effect.fnUntraced(function*({ files, notes }: Change, part: DiffPart) {
  const all = withMoves(files)
  const chosen = part.path === undefined ? all.slice(0, MAX_FILES) : all.filter(({ path }) => path === part.path)
  const items: Array<ReviewedFile> = []
  const answer = { version: versionOf(files), items, total: all.length, notes }
  if (chosen.length === 0) return answer

  const { isSecret, mask } = yield* privacy
  let room = LISTED.lines
  const linesToGive = (lines: number) => {
    if (part.path !== undefined) return part.lines ?? USUAL_LINES
    if (lines > Math.min(room, LISTED.linesOfFile)) return 0
    room -= lines
    return lines
  }
  for (const file of chosen) {
    const version = versionOf([file])
    if (isSecret(file.path) || isSecret(file.from ?? file.path)) {
      const named = diffVersions({ ...file, before: unread(file.before), after: unread(file.after) })
      items.push({ ...named, version, lines: 0, isSecret: true })
      continue
    }
    const plain = withOneLineEnd(file)
    const diff = diffVersions(plain ?? file)
    const lines = diff.hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0)
    const hunks = masked(firstLines(diff.hunks, linesToGive(lines)), file, mask)
    items.push({ ...diff, hunks, version, lines, ...(plain && { lineEnds: true }) })
    yield* Effect.yieldNow
  }
  return answer
})

const unread = (version: FileVersion | undefined) => version && { ...version, bytes: undefined }

/** Git may store with LF what it checks out with CRLF, and every line would then differ. */
const withOneLineEnd = (file: FileVersions): FileVersions | undefined => {
  const { after, before } = file
  const hasCrlf = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("\r\n")
  if (!before?.bytes || !after?.bytes || hasCrlf(before.bytes) === hasCrlf(after.bytes)) return undefined
  const [old, now] = [before.bytes, after.bytes].map((bytes) => TextFormat.decode(bytes)?.text.replaceAll("\r\n", "\n"))
  if (old === undefined || now === undefined) return undefined
  return { ...file, before: { ...before, bytes: Buffer.from(old) }, after: { ...after, bytes: Buffer.from(now) } }
}

const firstLines = (hunks: FileDiff["hunks"], limit: number): FileDiff["hunks"] => {
  let room = limit
  return hunks.flatMap((hunk) => {
    const lines = hunk.lines.slice(0, room)
    room -= lines.length
    return lines.length > 0 ? [{ ...hunk, lines }] : []
  })
}

/** Each side is masked as the text that it is, since a secret may be known only by the lines around it. */
const masked = (hunks: FileDiff["hunks"], { after, before }: FileVersions, mask: Privacy["mask"]) => {
  const [first, last] = [hunks[0], hunks.at(-1)]
  if (!first || !last) return hunks
  const side = (version: FileVersion | undefined, start: "oldStart" | "newStart") => {
    const decoded = version?.bytes && TextFormat.decode(version.bytes)
    if (!decoded) return () => ""
    const split = (text: string) => TextFormat.splitLines(text, decoded.format.lineBreak)
    const skipped = Math.max(0, first[start] - KEY_LINES)
    const lines = split(mask(split(decoded.text).slice(skipped, last[start] + last.lines.length + KEY_LINES).join("")))
    return (number: number) => shortened(TextFormat.withoutLineEnd(lines[number - 1 - skipped] ?? ""))
  }
  const [oldLine, newLine] = [side(before, "oldStart"), side(after, "newStart")]
  return hunks.map((hunk) => {
    let [oldNumber, newNumber] = [hunk.oldStart, hunk.newStart]
    const lines = hunk.lines.map((line) => {
      const text = line.type === "removed" ? oldLine(oldNumber) : newLine(newNumber)
      if (line.type !== "added") oldNumber++
      if (line.type !== "removed") newNumber++
      return { ...line, text }
    })
    return { ...hunk, lines }
  })
}

const shortened = (line: string) =>
  line.length > MAX_LINE_LENGTH
    ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}… (${line.length - MAX_LINE_LENGTH} more characters)`
    : line
