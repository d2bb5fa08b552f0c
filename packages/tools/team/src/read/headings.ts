/** The parts of a line that say when, who and about what. Each function looks at one line alone. */
import { findDate, type WrittenDate } from "../findDate.ts"
import { asName } from "../names.ts"
import type { Kind } from "../TeamStore.ts"

/** What the lines under a heading are, unless their own words say otherwise. */
export type Section = Extract<Kind, "done" | "task" | "blocker" | "action">

const SECTIONS: ReadonlyArray<readonly [Section, string]> = [
  [
    "done",
    "y|yday|yest|yesterday|done|did|completed|finished|accomplishments|last week|since (?:yesterday|last \\w+)|" +
    "what (?:i|we) (?:did|worked on)(?: yesterday)?|what (?:did|have) you [\\w -]{2,40}"
  ],
  [
    "task",
    "t|today|tomorrow|doing|to[ -]?do|next|up next|plans?|planned|in progress|wip|this week|today['’]s (?:plan|focus)|" +
    "plans? for today|what (?:i['’]m|i am|i['’]ll|i will) [\\w ]{2,30}|what (?:will|are) you [\\w -]{2,40}"
  ],
  [
    "blocker",
    "b|(?:any )?(?:blockers?|impediments?)(?: ?(?:/|and|&|or) ?\\w+)?|blocked|blocks|blocking|roadblocks?|obstacles?|" +
    "(?:is )?anything (?:blocking|in your way)[\\w ]{0,30}"
  ],
  ["action", "actions?|action items?|ai|follow[ -]?ups?|next steps"]
]
const LABELS = SECTIONS.map(([section, words]) =>
  [section, new RegExp(`^(?:${words})(?: \\([^()]{1,20}\\))?(?:$| ?[:?]+ ?| [-–—=]>? ?|[-–—)] )`, "i")] as const
)

export const sectionOf = (text: string): { readonly section: Section; readonly rest: string } | undefined => {
  for (const [section, label] of LABELS) {
    const match = label.exec(text)
    if (match) return { section, rest: text.slice(match[0].length) }
  }
  return undefined
}

export interface Header {
  readonly date?: WrittenDate | undefined
  readonly name?: string | undefined
  readonly rest: string
}

const trim = (text: string) =>
  text.replace(/^[\s,:|·[\]()–—=-]+/, "").replace(/(?<![\s,:|·[(–—=-])[\s,:|·[(–—=-]+$/, "")
const without = (text: string, { index, text: { length } }: WrittenDate) =>
  `${text.slice(0, index)} ${text.slice(index + length)}`.replace(/\( \)|\[ \]/, "").replace(/ +/g, " ")

const PREFIXES = [
  [/^(@\S+) (?=(?:yesterday|today|blockers?|[ytb]):)/i, true],
  [/^([^:]{2,60}?) ?(?::(?: |$)|：)/, true],
  [/^<(\S{2,30})> /, true],
  [/^(.{2,60}?) [-–—] /, false]
] as const

/** "Name: text" and its like. A dash is too common to make a name of a word in lower case. */
export const spokenBy = (text: string): { readonly name: string; readonly rest: string } | undefined => {
  for (const [pattern, lowerCase] of PREFIXES) {
    const [prefix = "", written = ""] = pattern.exec(text) ?? []
    const name = asName(written, { lowerCase })
    if (name) return { name, rest: text.slice(prefix.length) }
  }
  return undefined
}

const TIME = /(?<![\d:])\d\d?:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]\.?m\b\.?|Z)?(?: (?:UTC|GMT|[A-Z]{1,2}[SDE]T)\b)?/i

/** What a chat program puts before a message: a time, perhaps with a date, and a name on either side of them. */
export const chatHeader = (text: string): Header | undefined => {
  const time = TIME.exec(text.slice(0, 90))
  if (!time) return undefined
  const before = text.slice(0, time.index).replace(/ (at|APP) $/, " ")
  const after = text.slice(time.index + time[0].length)
  const date = findDate(before)
  const lead = trim(date ? without(before, date) : before)
  const rest = trim(after) === "" ? "" : after.replace(/^[\s,:|\])–—-]+/, "")
  if (lead !== "") {
    const name = asName(lead, { lowerCase: rest === "" || /^[\])]/.test(after) })
    return name && (rest === "" || /^ ?[\]):]/.test(after)) ? { date, name, rest } : undefined
  }
  const alone = asName(rest)
  const spoken = spokenBy(rest) ?? (alone ? { name: alone, rest: "" } : undefined)
  if (spoken) return { date, ...spoken }
  return rest === "" || after.startsWith("]") ? { date, rest } : undefined
}

const TITLE = /\b(stand[ -]?ups?|daily|scrum|sync|check-?in|meeting|notes|minutes|date|week of|updates?)\b/i

/** A line that is about its date, and does not merely mention one. */
export const dateHeading = (text: string, isTitle: boolean): Header | undefined => {
  const date = text.length > 200 && !/^\W?\d/.test(text) ? undefined : findDate(text)
  if (!date || date.daysAgo !== undefined) return undefined
  const others = trim(without(text, date).replace(TIME, ""))
  const name = asName(others)
  if (others === "" || findDate(others)?.text === others) return { date, rest: "" }
  const spoken = date.index <= 1 && date.numbers ? spokenBy(trim(text.slice(date.index + date.text.length))) : undefined
  if (spoken) return { date, ...spoken }
  if ((spokenBy(text) && !name) || sectionOf(text)) return undefined
  if (name && date.numbers) return { date, name, rest: "" }
  const isShort = others.split(" ").length <= 5 && !/^\w+(ed|ing) /i.test(others)
  // Any two of these make a heading.
  const signs = [isTitle, date.numbers !== undefined, isShort && TITLE.test(others)]
  return signs.filter(Boolean).length >= 2 ? { date, rest: "" } : undefined
}

const NOISE = [
  /^[^\p{L}\d]*$/u,
  /^((like |heart |laugh )?\d{1,3}|\d+ (replies|reply|\w+ reactions?\.?)|last reply .*|view thread|new|edited|webvtt)$/i,
  /^[\d:.,]+ --> [\d:.,]+/,
  /^.{0,60} (joined|left) (#\S+|the (channel|chat|meeting))\.?$/i,
  /^(attendees|participants|present|absent|facilitator):/i,
  /^(\w+ )?(daily|stand-?up|scrum)( (stand-?up|scrum|notes|meeting))*:?$/i
]

/** It says nothing about anyone's work, so there is nothing to understand. */
export const isNoise = (text: string): boolean => NOISE.some((pattern) => pattern.test(text))
