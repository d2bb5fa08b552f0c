/** Which day a written date or range means. A day is always YYYY-MM-DD, which sorts as text. */
import { type DateOrder, findDate, type WrittenDate } from "./findDate.ts"

const DAY_MS = 86_400_000
const addDays = (day: string, count: number): string =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10)
export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS
const weekdayOf = (day: string) => new Date(day).getUTCDay()
export const mondayOf = (day: string): string => addDays(day, -((weekdayOf(day) + 6) % 7))

/** In the user's time zone. */
export const localDay = (epochMs: number): string =>
  new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 10)

const dayOf = (year: number, month: number, day: number) => {
  const date = new Date(Date.UTC(year, month - 1, day))
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : undefined
}

/** Notes are sometimes written a few days ahead. */
const MAX_DAYS_AHEAD = 7
const MAX_RANGE_LENGTH = 200

/** Undefined if there is no such day. Without a year it is the one nearest to `near`, or else the latest so far. */
export const resolveDate = (
  { daysAgo = 0, numbers, numeric, weekday, year }: WrittenDate,
  { near, order, today }: { readonly today: string; readonly order: DateOrder; readonly near?: string | undefined }
): string | undefined => {
  if (!numbers) {
    if (weekday === undefined) return addDays(today, -daysAgo)
    if (near) return addDays(near, (weekday - weekdayOf(near) + 7) % 7)
    return addDays(today, -((weekdayOf(today) - weekday + 7) % 7))
  }
  const [month, day] = numeric && order === "day_first" ? [numbers[1], numbers[0]] : numbers
  if (year !== undefined) return dayOf(year, month, day)
  const latest = near ? addDays(near, 182) : addDays(today, MAX_DAYS_AHEAD)
  const candidates = [0, 1, 2, 3, 4].flatMap((back) => dayOf(Number(latest.slice(0, 4)) - back, month, day) ?? [])
    .filter((date) => date <= latest)
  return candidates.slice(0, 2).find((date) => weekdayOf(date) === weekday) ?? candidates[0]
}

/** The only order in which a numeric date exists, or falls on the weekday written with it. */
export const orderShownBy = (written: WrittenDate, today: string): DateOrder | undefined => {
  const fitting = (["month_first", "day_first"] as const).filter((order) => {
    const date = resolveDate(written, { today, order })
    return date !== undefined && (written.weekday ?? weekdayOf(date)) === weekdayOf(date)
  })
  return written.numeric && fitting.length === 1 ? fitting[0] : undefined
}

export interface Range {
  readonly from: string
  readonly to: string
}

/** Undefined for text that names no days, or could name two. */
export const parseRange = (given: string, today: string): Range | undefined => {
  if (given.length > MAX_RANGE_LENGTH) return undefined
  const text = given.trim().toLowerCase().replace(/[\s_]+/g, " ")
  return namedPeriod(text, today) ?? betweenDays(text, today)
}

const monthOf = (day: string): Range => {
  const from = `${day.slice(0, 7)}-01`
  return { from, to: addDays(`${addDays(from, 31).slice(0, 7)}-01`, -1) }
}
const weekOf = (day: string): Range => ({ from: mondayOf(day), to: addDays(mondayOf(day), 6) })

/** chrono reads these as single days, and here they are whole weeks and months. */
const namedPeriod = (text: string, today: string): Range | undefined => {
  if (/^(this )?week$/.test(text)) return weekOf(today)
  if (/^(this )?month$/.test(text)) return monthOf(today)
  if (text === "last week") return weekOf(addDays(today, -7))
  if (text === "last month") return monthOf(addDays(monthOf(today).from, -1))
  if (/^20\d\d-(0[1-9]|1[0-2])$/.test(text)) return monthOf(text)
  const [, count, unit] = /^(?:last |past )?([1-9]\d{0,3}) ?(d|w)(?:ays?|eeks?)?$/.exec(text) ?? []
  if (!count) return undefined
  const days = Number(count) * (unit === "w" ? 7 : 1)
  return { from: addDays(today, 1 - days), to: today }
}

const BETWEEN_ENDS = / ?\.\. ?| (?:to|until|through|-) | ?[–—] ?|(?<=-\d\d)[/:,] ?(?=20\d\d-)/

/** One day, two, or one and no end. */
const betweenDays = (text: string, today: string): Range | undefined => {
  const closed = text.replace(/^from /, "").replace(/^since (.*)|(.*)\.\.$/, "$1$2..today")
  const ends = closed.split(BETWEEN_ENDS).map((end) => clearDay(end, today))
  const from = ends[0]
  const to = ends.at(-1)
  return from && to && from <= to && ends.length <= 2 ? { from, to } : undefined
}

/** Undefined unless all of the text is a date, and only one day can be meant. */
const clearDay = (text: string, today: string): string | undefined => {
  const written = findDate(text)
  if (written?.text !== text || written.spansDays) return undefined
  const isClear = !written.numeric || written.numbers?.[0] === written.numbers?.[1]
  const order = isClear ? "month_first" : orderShownBy(written, today)
  return order && resolveDate(written, { today, order })
}
