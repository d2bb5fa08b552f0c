/** What the stored notes add up to: who said what, and how each task and blocker went on from day to day. */
import { foldName, type People, peopleOf } from "../names.ts"
import type { Item, Page } from "../TeamStore.ts"

export interface Entry extends Item {
  readonly date: string
  readonly tickets: ReadonlyArray<string>
  /** The others that it names. */
  readonly mentions: ReadonlyArray<string>
  /** Those that tell what it is about. */
  readonly words: ReadonlySet<string>
}

/** The entries about one piece of work or one obstacle, oldest first. */
export interface Thread {
  readonly entries: Array<Entry>
  readonly first: Entry
  last: Entry
  /** The day on which it was done or cleared. */
  ended?: string | undefined
}

export interface Team {
  readonly people: People
  readonly entries: ReadonlyArray<Entry>
  readonly tasks: ReadonlyArray<Thread>
  readonly blockers: ReadonlyArray<Thread>
  /** The day of each person's latest update. */
  readonly lastHeard: ReadonlyMap<string, string>
}

/** As things stood on the day `until`. */
export const teamOf = (pages: ReadonlyArray<Page>, until: string): Team => {
  const items = pages.toSorted((a, b) => a.date.localeCompare(b.date))
    .flatMap(({ date, lines }) => lines.flatMap((line) => line.items.map((item) => ({ ...item, date }))))
  const people = peopleOf(items.map(({ person }) => person))
  const projects = new Set(items.flatMap(({ text }) => text.match(/\b[A-Z][A-Z\d]+(?=-\d)/g) ?? []))
  const distinct = new Map(
    items.filter(({ date }) => date <= until).map((item) => {
      const person = people.of(item.person)
      return [[item.date, person, item.kind, item.text.toLowerCase()].join("|"), { ...item, person }]
    })
  )
  const entries = [...distinct.values()].map((item): Entry => ({
    ...item,
    tickets: ticketsIn(item.text, projects),
    mentions: mentionsIn(item.text, people).filter((name) => name !== item.person),
    words: wordsOf(item.text)
  }))
  // Being given an action item is no update.
  const lastHeard = new Map(entries.filter(({ kind }) => kind !== "action").map(({ date, person }) => [person, date]))
  return { people, entries, lastHeard, ...follow(entries) }
}

const follow = (entries: ReadonlyArray<Entry>) => {
  const all = { tasks: [] as Array<Thread>, blockers: [] as Array<Thread> }
  const open = new Map<string, typeof all>()
  for (const entry of entries) {
    const own = open.get(entry.person) ?? { tasks: [], blockers: [] }
    const { date, kind } = entry
    const list = kind === "blocker" ? "blockers" : "tasks"
    if (kind !== "clear" && kind !== "unblocked") {
      // What stands under both yesterday and today has not ended, and a ticket that is done twice is one thing done.
      const mayGoOn = ({ ended }: Thread) => !ended || ended === date || (kind === "done" && entry.tickets.length > 0)
      const thread = closest(entry, own[list].filter(mayGoOn)) ?? begin(entry, own[list], all[list])
      thread.entries.push(entry)
      thread.last = entry
      thread.ended = kind === "done" ? thread.ended ?? date : undefined
    }
    const waiting = own.blockers.filter(({ ended }) => !ended)
    for (const thread of clearedBy(entry, waiting)) thread.ended = date
    open.set(entry.person, own)
  }
  return all
}

/** Which of its writer's open blockers an entry ends. */
const clearedBy = (entry: Entry, waiting: ReadonlyArray<Thread>): ReadonlyArray<Thread> => {
  const earlier = waiting.filter(({ last }) => last.date < entry.date)
  if (entry.kind === "clear") return earlier
  if (entry.kind === "done") return earlier.filter(({ last }) => sharesTicket(entry, last))
  if (entry.kind !== "unblocked") return []
  const named = closest(entry, waiting, 0.2)
  if (named) return [named]
  // A bare "unblocked" is clear only where there is one blocker.
  return waiting.length === 1 && entry.words.size === 0 ? waiting : []
}

/** How many earlier threads an entry is compared with. It keeps years of notes quick. */
const MAX_RECENT = 200

const begin = (entry: Entry, recent: Array<Thread>, all: Array<Thread>) => {
  const thread: Thread = { entries: [], first: entry, last: entry }
  recent.push(thread)
  if (recent.length > MAX_RECENT) recent.shift()
  all.push(thread)
  return thread
}

/** Entries about the same thing, whoever wrote them and whether or not it ended in between. */
export const groupAlike = (entries: ReadonlyArray<Entry>): Array<Thread> => {
  const recent: Array<Thread> = []
  const all: Array<Thread> = []
  for (const entry of entries) {
    const thread = closest(entry, recent) ?? begin(entry, recent, all)
    thread.entries.push(entry)
    thread.last = entry
  }
  return all
}

const sharesTicket = (a: Entry, b: Entry) => a.tickets.some((ticket) => b.tickets.includes(ticket))

const closest = (entry: Entry, threads: ReadonlyArray<Thread>, least = 0.6) => {
  let best: Thread | undefined
  let bestScore = least
  for (const thread of threads) {
    const score = Math.max(likeness(entry, thread.first), likeness(entry, thread.last))
    if (score < bestScore) continue
    best = thread
    bestScore = score
  }
  return best
}

/** Tickets decide where both have one. Otherwise it is the share of their words that they have in common. */
const likeness = (a: Entry, b: Entry) => {
  let common = 0
  for (const word of a.words) if (b.words.has(word)) common++
  const share = common / (a.words.size + b.words.size - common || 1)
  if (a.tickets.length > 0 && b.tickets.length > 0) return sharesTicket(a, b) ? 1 + share : 0
  return a.text === b.text ? 1 : share
}

const TICKET =
  /(?<![\w-])([a-z][a-z\d]+)-(\d+)\b(?![.-]\d)|(?:#|\b(?:PR|MR|issue) |\/(?:pull|issues|merge_requests)\/)(\d+)\b/gi
const STANDARDS = /^(UTF|SHA|ISO|RFC|AES|RSA|GPT|COVID|CVE|TLS|HTTP|X86|Q\d)$/

/** "proj-12" is one only if the notes have PROJ in capitals somewhere, or "top-10" would be too. */
const ticketsIn = (text: string, projects: ReadonlySet<string>) => [
  ...new Set([...text.matchAll(TICKET)].flatMap(([, project = "", number, plain]) => {
    const key = project.toUpperCase()
    if (plain) return [`#${plain}`]
    return projects.has(key) && !STANDARDS.test(key) ? [`${key}-${number}`] : []
  }))
]

const NAMED = /(?<![\p{L}\d.])(?:@(\p{L}[\p{L}\d._-]*[\p{L}\d])|(\p{Lu}[\p{L}-]+))(?=( \p{Lu}[\p{L}-]+)?)/gu

const mentionsIn = (text: string, people: People) => [
  ...new Set([...text.matchAll(NAMED)].flatMap(({ 1: handle, 2: word = "", 3: surname = "", index }) => {
    const [full] = surname ? people.find((handle ?? word) + surname) : []
    const found = full ? [full] : people.find(handle ?? word)
    // At the start, these are verbs.
    if (index === 0 && !full && /^(will|mark|may|bill|grant|chase)$/i.test(word)) return []
    if (found.length === 1) return found
    return handle && !/^(here|channel|everyone|all|team)$/.test(handle) ? [handle] : []
  }))
]

const stem = (word: string) =>
  word.replace(/(?<=..)ie[sd]$/, "y").replace(/(?<=..[^s])s$/, "").replace(/(?<=...)(ing|ed|e)$/, "").replace(
    /(.)\1$/,
    "$1"
  )

/** They say how far a thing is, and not which thing it is. */
const FILLER = new Set(
  `a again almost also am an and are at be been block blocker by complete continue did do done finally finish fix for from
  get going got have i im in into is it ill just keep land longer merge more my need no not now of on our plan progress
  resolve ship should some start still stuck the then this to today unblock up wait was we will with work wrap write wrote
  yesterday`.split(/\s+/).map(stem)
)

const wordsOf = (text: string) =>
  new Set(foldName(text.replace(TICKET, " ")).match(/[\p{L}\d]+/gu)?.map(stem).filter((word) => !FILLER.has(word)))
