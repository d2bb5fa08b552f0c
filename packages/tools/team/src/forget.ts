/** Taking notes out again: those of some days, or those that a corrected paste stands in for. */
import { clip, plural, ToolFailure } from "@mortise/core"
import { Effect } from "effect"
import { findPerson, rangeOf } from "./answer/answer.ts"
import { peopleOf } from "./names.ts"
import type { Draft } from "./read/pages.ts"
import { type Line, type Page, TeamStore } from "./TeamStore.ts"
import type { StandupInput } from "./teamTools.ts"

type Keyed = Pick<Line, "key" | "items">
export type Dated = Line & Pick<Page, "date">

const MAX_LISTED = 20

export const forget = Effect.fnUntraced(function*(input: StandupInput) {
  const { date_range: days = "", person: name = "" } = input
  if (input.notes || input.path) {
    return yield* new ToolFailure({
      message: "forget goes by date_range and person alone. To drop single lines, ingest the others with replace: true."
    })
  }
  if (days.trim() === "") return yield* new ToolFailure({ message: 'forget needs date_range, which may be "all".' })
  const { from, to } = yield* rangeOf(days)
  const store = yield* TeamStore
  const stored = yield* store.pages
  if (stored.length === 0) return "No notes are stored for this project."
  const people = peopleIn(stored)
  const person = name.trim() === "" ? undefined : yield* findPerson(people, name)
  const isTheirs = (line: Line) => ownersOf(line).some((owner) => people.of(owner) === person)
  const { removed } = yield* store.update((pages) =>
    without(pages, (line, date) => date >= from && date <= to && (person === undefined || isTheirs(line)))
  )
  return removed.length === 0
    ? "No stored notes fit, so nothing was removed."
    : [`Removed ${plural(removed.length, "line")}:`, ...quoted(removed)].join("\n")
})

/** Removes what the people of a paste have on its days. Anyone else's notes may have come in another paste. */
export const withoutEarlier = (pages: ReadonlyArray<Page>, drafts: ReadonlyArray<Draft>) => {
  const people = peopleIn([...pages, ...drafts])
  const whose = (line: Keyed, date: string) => ownersOf(line).map((owner) => `${date} ${people.of(owner)}`)
  const covered = new Set(drafts.flatMap(({ date, lines }) => lines.flatMap((line) => whose(line, date))))
  return without(pages, (line, date) => whose(line, date).some((it) => covered.has(it)))
}

const peopleIn = (pages: ReadonlyArray<{ readonly lines: ReadonlyArray<Keyed> }>) =>
  peopleOf(pages.flatMap(({ lines }) => lines.flatMap(({ items }) => items.map(({ person }) => person))))

/** A line without items is its speaker's, whose name opens its key. */
const ownersOf = ({ items, key }: Keyed) =>
  items.length > 0 ? items.map(({ person }) => person) : key.split("|", 1).filter(Boolean)

const without = (stored: ReadonlyArray<Page>, goes: (line: Line, date: string) => boolean) => {
  // A later paste may hold the same line. If that stayed, the line could never be stored again.
  const removed = new Map<string, Dated>()
  const idOf = (date: string, { key }: Line) => `${date}|${key}`
  for (const { date, lines } of stored.toReversed()) {
    for (const line of lines) if (line.key && goes(line, date)) removed.set(idOf(date, line), { ...line, date })
  }
  const pages = stored.flatMap((page) => {
    const lines = page.lines.filter((line) => !removed.has(idOf(page.date, line)))
    if (lines.length === page.lines.length) return [page]
    return lines.some(({ key }) => key) ? [{ ...page, lines }] : []
  })
  return { pages, removed: [...removed.values()].sort((a, b) => a.date.localeCompare(b.date)) }
}

export const listed = (lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.length > MAX_LISTED ? [...lines.slice(0, MAX_LISTED), `  and ${lines.length - MAX_LISTED} more`] : lines

export const quoted = (lines: ReadonlyArray<Dated>): ReadonlyArray<string> =>
  listed(lines.map(({ date, text }) => `  ${date}: ${clip(text.trim(), 160)}`))
