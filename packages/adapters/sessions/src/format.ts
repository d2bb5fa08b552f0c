/** A session file: a header line, then one line of JSON for each event. An event's position is its line, less two. */
import { type Event, parseJson, SessionError } from "@mortise/core"
import { Effect, Predicate, Result } from "effect"

const VERSION = 1
const FORMAT = "mortise-session"
const NEWLINE = 10
/** A position further ahead than this is itself damaged. */
const MAX_MISSING = 10_000

export interface Header {
  readonly format: typeof FORMAT
  readonly version: number
  readonly root: string
  readonly createdAt: string
  readonly title: string
}

export const lineOf = (value: Header | Event): string => `${JSON.stringify(value)}\n`

/**
 * Damage can run several lines into one. The lines that begin and end a turn say where they stand, so that the
 * positions which undo goes by can be found again.
 */
export const eventLineOf = (event: Event, position: number): string =>
  event.type === "user" || event.type === "done" ? `${JSON.stringify({ ...event, position })}\n` : lineOf(event)

export const headerOf = (root: string, prompt: string): Header => ({
  format: FORMAT,
  version: VERSION,
  root,
  createdAt: new Date().toISOString(),
  title: prompt.trim().slice(0, 1000).replace(/\s+/g, " ").slice(0, 100).toWellFormed()
})

const parseLine = (bytes: Buffer, start: number, end: number): unknown =>
  Result.getOrUndefined(parseJson(bytes.toString("utf8", start, end).trim()))

/** Each whole line's value, or undefined where it is damaged. */
export const parseLines = (bytes: Buffer): Array<unknown> =>
  bytes.toString().split("\n").slice(0, -1).map((line) => Result.getOrUndefined(parseJson(line.trim())))

/** Of any version, so that a listing can show a newer session too. */
export const parseHeader = (bytes: Buffer): Header | undefined => {
  const value = parseLine(bytes, 0, Math.max(0, bytes.indexOf(NEWLINE)))
  const isHeader = Predicate.isObject(value) && value["format"] === FORMAT && Predicate.isNumber(value["version"])
  return isHeader ? { title: "", createdAt: "", root: "", ...value } as Header : undefined
}

export interface Parsed {
  readonly events: Array<Event>
  /** Where the last whole line ends. What follows was cut off as it was written. */
  readonly size: number
}

type IsEvent = (value: unknown) => value is Event

/** The schema is loaded on first use, since a new session reads nothing back. */
export const loadIsEvent: Effect.Effect<IsEvent> = Effect.promise(async () =>
  (await import("@mortise/core/schema")).isEvent
)

export const parseSession = (bytes: Buffer, file: string, isEvent: IsEvent): Result.Result<Parsed, SessionError> => {
  const refuse = (problem: string) =>
    Result.fail(new SessionError({ reason: "Unreadable", message: `${file} ${problem}` }))
  const header = parseHeader(bytes)
  if (!header) return refuse("is not a Mortise session: its first line is damaged.")
  if (header.version > VERSION) {
    return refuse(`has version ${header.version} of the format. Upgrade Mortise to open it.`)
  }

  const events: Array<Event> = []
  return Result.succeed({ events, size: parseEvents(bytes, bytes.indexOf(NEWLINE) + 1, events, file, isEvent) })
}

/** Adds the whole lines from `start` on to `events`, and gives where they end. */
export const parseEvents = (
  bytes: Buffer,
  start: number,
  events: Array<Event>,
  file: string,
  isEvent: IsEvent
): number => {
  // A stand-in keeps the positions of later events, which compaction and undo refer to.
  const standIn = (position: number): Event => ({
    type: "warning",
    message: `Line ${position + 2} of ${file} is damaged, and was left out.`,
    damaged: true
  })
  let damagedAt: number | undefined
  let anchoredAt = -1
  for (let end = bytes.indexOf(NEWLINE, start); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
    const value = parseLine(bytes, start, end)
    start = end + 1
    if (!isEvent(value)) {
      damagedAt = events.length
      events.push(standIn(damagedAt))
    } else if ("position" in value) {
      const { position, ...event } = value
      const missing = Number(position) - events.length
      const at = damagedAt ?? events.length
      if (missing > 0 && missing <= MAX_MISSING) {
        events.splice(at, 0, ...Array.from({ length: missing }, () => standIn(at)))
      }
      // Garbage can hold line ends too.
      for (let surplus = Math.min(-missing, MAX_MISSING); surplus > 0 && damagedAt !== undefined; surplus--) {
        const last = events.findLastIndex((each) => each.type === "warning" && each.damaged)
        if (last > anchoredAt) events.splice(last, 1)
      }
      anchoredAt = events.length
      damagedAt = undefined
      events.push(event)
    } else events.push(value)
  }
  return start
}
