/** What one person's words say, by their tense and a few telling phrases. English only. */
import type { Item, Kind } from "../TeamStore.ts"
import { type Section, sectionOf } from "./headings.ts"

const any = (...patterns: ReadonlyArray<string>) => new RegExp(patterns.join("|"), "i")
/** What may come before the verb: a topic, and words such as "I have just". */
const SUBJECT =
  "^(?:[^:]{1,30}: )?(?:(?:i|we|i['’]m|i['’]ve|we['’]re|am|have|was|also|just|still|finally|now|mostly|currently|then) )*"

const NOTHING = any(
  "^(no|none|nope|nil|n/?a|nothing|not really|all (good|clear)|[-–—0])(,? (yet|so far|today|atm|for now|right now|major|" +
    "really|currently|thanks|to report|(for|from) me|on my (end|side)|at (the moment|present|this time)))*[.!]*$"
)
const CLEAR = any(
  "\\b(no|zero|without|not have any|n['’]t have any) (\\w+ )?(blockers?|blocks|impediments?)\\b(?! (except|but|other than|apart|besides))",
  "\\b(not|n['’]t) (blocked|stuck)\\W*$",
  "\\bnothing (is )?blocking\\b",
  "^blockers? none$"
)
const UNBLOCKED = any(
  `${SUBJECT}(got )?unblocked\\b`,
  "\\b(is|are|now) unblocked\\b",
  "\\b(no longer|not) (blocked|waiting|stuck)\\b",
  "\\bblocker\\b.{0,60}(?<!not )\\b(resolved|cleared|gone)\\b"
)
const RESOLVED = /^resolved\b|(?<!not |be |n['’]t |until .{0,60})\b(resolved|cleared)\W*$/i
const BLOCKED = any(
  `${SUBJECT}(blocked|stuck|waiting|awaiting)\\b`,
  "\\b(blocked|stuck) (by|on|until)\\b",
  "\\b(is|are|still) (blocked|stuck|blocking)\\b",
  "\\bwaiting (on|for)\\b",
  "\\b(can['’]?t|cannot|unable to) (proceed|continue|start)\\b",
  "\\bneeds? (help|access)\\b",
  "\\b(my|one|only|main) blocker\\b|\\bblockers (except|but|other than|apart|besides)\\b"
)
export const UNFINISHED = any(
  "(\\bnot|n['’]t|\\bnever|\\balmost|\\bnearly|\\bhalf|\\bpartly|\\d%) (yet |quite |get to )?(finish|complete|done|merge|fix|ship|start)",
  `${SUBJECT}(worked|working|started|began|continued|continuing|looked|investigated|tried|spent|made progress)\\b`,
  "\\b(in progress|wip|ongoing)\\b"
)
const PLANNED = any(
  "\\b(will|i['’]ll|we['’]ll|going to|gonna|plan(ning)? to|need to|hope to|should be)\\b",
  `${SUBJECT}(?!(some|no|any|every)thing|morning|evening)\\w{2,}ing\\b`,
  `${SUBJECT}(fix|finish|write|review|add|start|continue|work|deploy|test|update|pair|look|implement|ship|merge)\\b`,
  "^(?=i|still|back)(i['’]m |i am )?(still |back )?on (?!(\\w+ )?(vacation|holiday|leave|pto)\\b)"
)
const FINISHED = any(
  `${SUBJECT}(?!need|feed|speed|seed|embed|agreed|tired|excited)(\\w{2,}ed|did|done|wrote|rewrote|built|made|sent|ran|met|set up|got|took|found|cut)\\b`,
  "(?<!be |get |to )\\b(done|merged|shipped|fixed|finished|completed?|deployed|closed|landed)( now| yesterday| today)?\\W*$"
)
const WHEN = /^(?:(yesterday|last week|on friday)|today|tomorrow|next|this (?:morning|afternoon|week))\b,? /i

/** Before a label, after a sentence, and where a comma or a conjunction opens another kind of news. */
const BREAK = new RegExp(
  "(?:[,;|/.] | )(?=(?:[YTB]|[Yy]esterday|[Tt]oday|[Bb]lockers?|[Bb]locked|Done|Doing|Next|TODO|Action(?: item)?) ?:)|" +
    "(?<!\\be\\.g|\\bi\\.e|\\bvs)[.!;] | \\| |" +
    "(?:,? (?:and|but) |, | [-–—] )(?=(?:I(?:['’]m| am)? |am |still |currently )*" +
    "(?:[Tt]oday|now|next|will|I['’]ll|blocked|stuck|waiting|working|starting|[Nn]o blockers?|not blocked)\\b)"
)

export interface Setting {
  readonly section: Section | undefined
  readonly checked: boolean | undefined
  /** An entry of a list is work, even if it has no verb. */
  readonly isListed: boolean
}

/** `section` is the one in force after these words. */
export const readClauses = (words: string, setting: Setting) => {
  const items: Array<Omit<Item, "person">> = []
  let { section } = setting
  /** In `words`: where the last clause ended, and where the last item began. */
  let position = 0
  let start = 0
  let isPartial = false
  for (const clause of words.split(BREAK)) {
    const end = words.indexOf(clause, position) + clause.length
    const label = /[:?]| [-–—] /.test(clause) ? sectionOf(clause) : undefined
    if (label) section = label.section
    const labelled = label?.rest ?? clause
    const when = WHEN.exec(labelled)
    const text = labelled.slice(when?.[0].length)
    const last = items.at(-1)
    const told = text === "" ? undefined : kindOf(text, when ? sectionOfTime(when) : section, setting.checked)
    const isNew = label !== undefined || when !== null || !last
    if (last && !isNew && (told === undefined || told.isAssumed)) {
      // A sentence that tells nothing by itself goes on from the one before.
      if (last.kind !== "clear") items[items.length - 1] = { kind: last.kind, text: tidy(words.slice(start, end)) }
      else isPartial ||= isNews(text)
    } else if (told ?? (setting.isListed && text !== "" && !NOTHING.test(text))) {
      start = end - text.length
      items.push({ kind: told?.kind ?? "task", text: tidy(text) })
    } else isPartial ||= isNews(text)
    // Whatever follows "no blockers" is not one.
    if (told?.kind === "clear" && section === "blocker") section = undefined
    position = end
  }
  return { items, section, isPartial, saysNothing: NOTHING.test(sectionOf(words)?.rest ?? words) }
}

const sectionOfTime = ([, past]: RegExpExecArray): Section => (past ? "done" : "task")

const isNews = (text: string) => /\p{L}/u.test(text) && !NOTHING.test(text)

const tidy = (text: string) => text.replace(/[.,;!]$/, "").trim()

const kindOf = (
  text: string,
  section: Section | undefined,
  checked: boolean | undefined
): { readonly kind: Kind; readonly isAssumed?: true } | undefined => {
  if (CLEAR.test(text)) return { kind: "clear" }
  if (NOTHING.test(text)) return section === "blocker" ? { kind: "clear" } : undefined
  if (UNBLOCKED.test(text) || (section === "blocker" && (checked || RESOLVED.test(text)))) return { kind: "unblocked" }
  if (checked) return { kind: "done" }
  if (section === "blocker") return { kind: "blocker", isAssumed: true }
  if (section === "action") return { kind: "action", isAssumed: true }
  const isFinished = FINISHED.test(text) && !/^(\S+ ){0,2}(blocked|stuck)\b/i.test(text)
  if (BLOCKED.test(text) && !isFinished) return { kind: "blocker" }
  if (checked === false || UNFINISHED.test(text)) return { kind: "task" }
  if (isFinished && !/\b(will|ll)\b/i.test(text)) return { kind: "done" }
  if (PLANNED.test(text)) return { kind: section === "done" && !/\b(will|ll|\w+ing)\b/i.test(text) ? "done" : "task" }
  return section && { kind: section, isAssumed: true }
}
