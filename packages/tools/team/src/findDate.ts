/** Finds the date in a line, as it is written. chrono knows the spellings; `dates.ts` decides which day is meant. */
import type { ParsedResult } from "chrono-node"
import { Chrono, strict } from "chrono-node/en"

export type DateOrder = "month_first" | "day_first"

/** A date as it stands in a line, before the year, the order and today are brought to it. */
export interface WrittenDate {
  readonly text: string
  readonly index: number
  readonly year?: number | undefined
  /** Month and day, or for `numeric` the two numbers as they come. */
  readonly numbers?: readonly [number, number]
  /** The order that is usual with its separator. */
  readonly numeric?: DateOrder
  /** From 0 for Sunday. */
  readonly weekday?: number | undefined
  readonly daysAgo?: number
  /** As in "March 2-4", where the other fields are those of the first day. */
  readonly spansDays?: true
}

/** Without its refiners, which would join times and ranges to a date, and drop one that does not exist without a word. */
const chrono = new Chrono({ parsers: strict.parsers, refiners: [] })

/** What chrono counts from this day, such as "in 3 days", falls in no year that notes can have. */
const LONG_AGO = new Date(1904, 5, 15)

/** Spellings that chrono misses or misreads, and what it is shown in their place. Each keeps the line's length. */
const RESPELLINGS: ReadonlyArray<readonly [RegExp, string]> = [
  [/(\d{4})年(\d\d?)月(\d\d?)日/g, "$1-$2-$3 "],
  [/(?<=\d)T|_/g, " "],
  [/(?<![\d.])(\d\d?)\.(\d\d?)\.(?=\d\d(?!\d))/g, "$1/$2/"],
  [/(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)/g, "$1/$2 "],
  [/(?<=\d)\.(?= \p{L})/gu, " "],
  [/\b(tue)s\b/gi, "$1 "],
  // "Sprint 5 - 2 March" is no range.
  [/ [-–] /g, " | "]
]

export const findDate = (line: string): WrittenDate | undefined => {
  const shown = RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), line)
  const found = chrono.parse(shown, LONG_AGO)
  const weekdays = found.flatMap((result) => asWeekday(result, line) ?? [])
  const days = found.flatMap((result) => asDay(result, line) ?? [])
  const day = days.find(({ year }) => year !== undefined) ?? days[0]
  if (!day) return weekdays[0] ?? findRelative(line)

  const before = weekdays.find(({ index, text }) => /^\.?,? (the )?$/i.test(line.slice(index + text.length, day.index)))
  if (!before) return day
  const text = line.slice(before.index, day.index + day.text.length)
  return { ...day, index: before.index, text, weekday: before.weekday }
}

const asDay = ({ end: lastDay, index, start, text: matched }: ParsedResult, line: string): WrittenDate | undefined => {
  if (!start.isCertain("month") || !start.isCertain("day")) return undefined
  // In "Mar 2 15 minutes", chrono takes the last number for a year.
  const withoutNumber = matched.trimEnd().replace(/(?<=\p{L}.*\d\p{L}*|\d.*\p{L}\.?),? +\d\d$/u, "")
  const hasYear = start.isCertain("year") && withoutNumber === matched.trimEnd()
  const year = hasYear ? start.get("year") ?? undefined : undefined
  if (year !== undefined && (year < 2000 || year > 2099)) return undefined

  const end = index + withoutNumber.length
  const hasEndMark = /^(日|T\b)/.test(line.slice(end)) || /^\d\d?\.\d\d?\.$/.test(line.slice(index, end + 1))
  const text = line.slice(index, hasEndMark ? end + 1 : end)
  if (!standsAlone(line, index, text)) return undefined
  // chrono has put these in an order already, which is not its choice to make.
  const [, first, separator, second] = /^(\d\d?)([-/.])(\d\d?)(?:\2\d*)?$/.exec(text) ?? []
  if (!separator) {
    const numbers = [start.get("month") ?? 0, start.get("day") ?? 0] as const
    return { index, text, year, numbers, ...(lastDay && { spansDays: true }) }
  }
  const numeric = separator === "." ? "day_first" : "month_first"
  return { index, text, year, numbers: [Number(first), Number(second)], numeric }
}

/** Only the weekday's own word, since what chrono takes around it, such as "last", says nothing more in notes. */
const asWeekday = ({ index: from, start, text: matched }: ParsedResult, line: string): WrittenDate | undefined => {
  const word = start.isCertain("weekday") && /\b(sun|mon|tue|wed|thu|fri|sat)[a-z]*/i.exec(line.slice(from))
  if (!word || word.index >= matched.length || !standsAlone(line, from + word.index, word[0])) return undefined
  return { index: from + word.index, text: word[0], weekday: start.get("weekday") ?? undefined }
}

const findRelative = (line: string): WrittenDate | undefined => {
  const match = /\b(today|yesterday)\b/i.exec(line)
  if (!match || !standsAlone(line, match.index, match[0])) return undefined
  return { index: match.index, text: match[0], daysAgo: match[0].toLowerCase() === "today" ? 0 : 1 }
}

/** Not part of a word, a path, a version or a ticket. The T before a time is no word. */
const standsAlone = (line: string, index: number, text: string) =>
  !/[\p{L}\d/.#]/u.test(line[index - 1] ?? "") && !/^(?!T\d)[\p{L}\d/]/u.test(line.slice(index + text.length))
