/** Reads notes by rule, from the top down: what kind of line each is, and what it says. */
import type { WrittenDate } from "../findDate.ts"
import { asName, foldName } from "../names.ts"
import type { Item } from "../TeamStore.ts"
import { readClauses } from "./clauses.ts"
import { chatHeader, dateHeading, type Header, isNoise, type Section, sectionOf, spokenBy } from "./headings.ts"
import { MAX_LINE_LENGTH, type PlainLine, plainLines } from "./markup.ts"
import { Outline, type Speaker, UNHEADED } from "./Outline.ts"
import { ownerOfAction, ownerOfItem, speakerHeading } from "./people.ts"

export interface ParsedLine {
  /** From 1. */
  readonly number: number
  readonly original: string
  /** Without markup. */
  readonly text: string
  /** Set on the line that begins a day. */
  readonly date: WrittenDate | undefined
  /** Whose part it is in, and the number of the line that says so. */
  readonly speaker: { readonly name: string; readonly number: number } | undefined
  /** "" for a line that only gives context. */
  readonly key: string
  readonly items: ReadonlyArray<Item>
  /** Some of its words are in none of its items. */
  readonly isPartial: boolean
}

interface Reader {
  readonly lines: ReadonlyArray<PlainLine>
  readonly author: string | undefined
  readonly outline: Outline
  /** Within a table: the section that each column stands for. */
  columns: ReadonlyArray<Section | undefined> | undefined
}

interface Reading {
  readonly date?: WrittenDate | undefined
  /** Absent for a line that only gives context, and empty for one that was not understood. */
  readonly items?: ReadonlyArray<Item> | undefined
  readonly isPartial?: boolean
}

const CONTEXT: Reading = {}

/** `author` wrote whatever comes before the first name. */
export const parseNotes = (notes: string, author?: string): Array<ParsedLine> => {
  const lines = plainLines(notes)
  const reader: Reader = { lines, author, outline: new Outline(), columns: undefined }
  return lines.map((line) => {
    const { date, isPartial = false, items } = readLine(reader, line)
    const { section, speaker } = reader.outline
    const key = [foldName(speaker?.name ?? author ?? ""), section, line.checked, line.text.toLowerCase()].join("|")
    return {
      number: line.number,
      original: line.original,
      text: line.text,
      date,
      speaker: speaker && { name: speaker.name, number: speaker.line.number },
      key: items ? key : "",
      items: items ?? [],
      isPartial
    }
  })
}

/** Each `read…` function gives undefined for a line that is not of its kind. The first that takes the line decides. */
const readLine = (reader: Reader, line: PlainLine): Reading => {
  if (line.original.length > MAX_LINE_LENGTH) return { items: [] }
  return readNoise(reader, line) ?? readTable(reader, line) ?? readHeader(reader, line) ?? readBody(reader, line)
}

const readNoise = (reader: Reader, line: PlainLine): Reading | undefined => {
  if (!isNoise(line.text)) return undefined
  const { opened, section } = reader.outline
  const saysNoBlockers = section === "blocker" && opened !== undefined && /^[-–—]$/.test(line.text)
  return saysNoBlockers ? readWords(reader, line.text, line) : CONTEXT
}

const readTable = (reader: Reader, line: PlainLine): Reading | undefined => {
  const { cells } = line
  if (!cells) {
    reader.columns = undefined
    return undefined
  }
  const labels = cells.map((cell) => sectionOf(cell)).map((label) => (label?.rest === "" ? label.section : undefined))
  if (labels.filter(Boolean).length > 1) {
    reader.columns = labels
    return CONTEXT
  }
  const { columns, outline } = reader
  if (!columns) return undefined

  const unlabelled = cells.filter((_, index) => !columns[index])
  const name = unlabelled.map((cell) => asName(cell, { lowerCase: true })).find(Boolean)
  outline.reset()
  if (name) outline.openSpeaker({ name, line, by: "prefix" })
  const readings = cells.map((
    cell,
    index
  ) => (columns[index] ? readWords(reader, cell, line, columns[index]) : CONTEXT))
  return {
    date: unlabelled.map((cell) => dateHeading(cell, false)?.date).find(Boolean),
    items: readings.flatMap(({ items = [] }) => items),
    isPartial: readings.some(({ isPartial }) => isPartial)
  }
}

/** A chat program's header, or a line that is about a date. */
const readHeader = (reader: Reader, line: PlainLine): Reading | undefined => {
  const { outline } = reader
  const { opened, speaker } = outline
  const chat = line.isBullet ? undefined : chatHeader(line.text)
  if (chat) return openHeader(reader, line, chat, { keepsSpeaker: true, by: chat.rest === "" ? "chat" : "prefix" })

  const isDivider = isDayDivider(reader, line)
  if (!isDivider && line.isBullet && speaker) return undefined
  const header = isDivider ? chatHeader(`${line.text} 0:00`) : dateHeading(line.text, isTitle(line))
  if (!header) return undefined
  if (opened === "speaker" && !isDivider && !header.date?.numbers) {
    // "Friday", in a Monday's update.
    outline.openSection("done", line)
    return CONTEXT
  }
  const isUnderSpeaker = (line.level ?? UNHEADED) > (speaker?.line.level ?? Infinity)
  return openHeader(reader, line, header, { keepsSpeaker: isUnderSpeaker || opened === "speaker", by: "heading" })
}

const openHeader = (
  reader: Reader,
  line: PlainLine,
  { date, name, rest }: Header,
  { by, keepsSpeaker }: { readonly by: Speaker["by"]; readonly keepsSpeaker: boolean }
): Reading => {
  const { outline } = reader
  const { speaker } = outline
  outline.reset()
  if (keepsSpeaker) outline.speaker = speaker
  if (name) outline.openSpeaker({ name, line, by })
  return rest === "" ? { date } : { date, ...readWords(reader, rest, line) }
}

/** Slack divides days with the same two words that head the parts of an update. A message's header follows them. */
const isDayDivider = ({ lines }: Reader, line: PlainLine): boolean => {
  if (!/^(today|yesterday)$/i.test(line.text)) return false
  const next = nextWithText(lines, line)
  if (!next) return false
  if (chatHeader(next.text)) return true
  return asName(next.text) !== undefined && chatHeader(lineAfter(lines, next)?.text ?? "") !== undefined
}

/** A section's label, a name, some other heading, or else someone's words. */
const readBody = (reader: Reader, line: PlainLine): Reading => {
  const { lines, outline } = reader
  const label = sectionOf(line.text)
  if (label?.rest === "") {
    outline.openSection(label.section, line)
    return CONTEXT
  }
  const reading = label ? undefined : readName(reader, line) ?? readOtherHeading(outline, line)
  if (reading) return reading

  // A list ends at the first plain line after it.
  const previous = lines[line.number - (line.followsBlank ? 3 : 2)]
  if (!outline.opened && !line.isBullet && line.indent === 0 && previous?.isBullet) outline.section = undefined
  return readWords(reader, line.text, line)
}

const readName = (reader: Reader, line: PlainLine): Reading | undefined => {
  const { lines, outline } = reader
  const heading = speakerHeading(outline, line, nextWithText(lines, line))
  if (heading) {
    outline.openSpeaker(heading)
    return CONTEXT
  }
  const spoken = spokenBy(line.text)
  if (!spoken?.rest) return undefined
  if (!outline.isNewSpeaker(spoken.name, line) && outline.section !== "action") return undefined
  outline.openSpeaker({ name: spoken.name, line, by: "prefix" })
  return readWords(reader, spoken.rest, line)
}

/** Another subject, unless it stands within someone's part. What follows must not pass for the last speaker's. */
const readOtherHeading = (outline: Outline, line: PlainLine): Reading | undefined => {
  const isLabel = !line.isBullet && /^[\p{L} ]{1,30}:$/u.test(line.text)
  if (!isTitle(line) && !isLabel) return undefined
  const speakerLevel = outline.speaker?.line.level ?? UNHEADED
  const isWithinPart = line.level === undefined ? outline.opened !== undefined : line.level > speakerLevel
  if (!isWithinPart) outline.reset()
  // A longer one may well say something.
  return line.text.split(" ").length <= 4 ? CONTEXT : undefined
}

/** The items in someone's words. `within` is the section that they begin in. */
const readWords = (reader: Reader, words: string, line: PlainLine, within = reader.outline.section): Reading => {
  const { author, columns, outline } = reader
  const clauses = readClauses(words, { section: within, checked: line.checked, isListed: line.isBullet })
  const { isPartial } = clauses
  const isAction = clauses.section === "action"
  // A label among the words holds for the lines below too, except "Action: …" and any in a table.
  if (!columns && (!isAction || within === "action")) outline.section = clauses.section
  outline.opened = undefined
  if (clauses.saysNothing && clauses.items.length === 0) return { isPartial }

  const items = clauses.items.flatMap(({ kind, text }) => {
    const person = isAction ? ownerOfAction(outline, text, line) : ownerOfItem(outline, text, line) ?? author
    return person === undefined ? [] : [{ person, kind, text }]
  })
  return { items, isPartial }
}

const isTitle = (line: PlainLine) => line.level !== undefined || line.isBold

const lineAfter = (lines: ReadonlyArray<PlainLine>, line: PlainLine) => lines[line.number]

const nextWithText = (lines: ReadonlyArray<PlainLine>, line: PlainLine) => {
  let next = lineAfter(lines, line)
  while (next?.text === "") next = lineAfter(lines, next)
  return next
}
