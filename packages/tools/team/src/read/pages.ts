/** Divides a paste into days, and works out what of it is new. Neither depends on what a model makes of the lines. */
import { orderShownBy, resolveDate } from "../dates.ts"
import type { DateOrder, WrittenDate } from "../findDate.ts"
import type { Changes, Item, Page } from "../TeamStore.ts"
import type { ParsedLine } from "./parseNotes.ts"

export interface Draft extends Pick<Page, "date" | "label" | "guessed"> {
  readonly lines: Array<ParsedLine>
  /** How its date was read, if that took a choice. */
  readonly remark: string | undefined
}

export interface Calendar {
  readonly today: string
  /** The day of lines that have none, and the day that "Yesterday" or "Monday" counts from. */
  readonly given: string | undefined
  readonly order: DateOrder | undefined
}

/** Gives the line instead, if its date does not exist. */
export const draftPages = (lines: ReadonlyArray<ParsedLine>, calendar: Calendar): Array<Draft> | ParsedLine => {
  const today = calendar.given ?? calendar.today
  const dates = lines.flatMap(({ date }) => date ?? [])
  const known = calendar.order ?? dates.map((date) => orderShownBy(date, today)).find(Boolean)
  let near: string | undefined

  const open = (written: WrittenDate): Draft | undefined => {
    const order = orderShownBy(written, today) ?? known ?? written.numeric ?? "month_first"
    const date = resolveDate(written, { today, order, near })
    if (date === undefined) return undefined
    const isAmbiguous = written.numeric !== undefined && !known && written.numbers?.[0] !== written.numbers?.[1]
    const isAnchored = written.year !== undefined || calendar.given !== undefined
    if (written.year !== undefined) near = date
    const remark = remarkOn(written, { date, order, isAmbiguous })
    // The order of a date without a year can be corrected too, so its year does not make it a guess.
    const guessed = isAmbiguous || (!isAnchored && !(written.numeric && known))
    return { date, label: written.text.toLowerCase(), guessed, lines: [], remark }
  }

  let draft: Draft = {
    date: today,
    label: "",
    guessed: calendar.given === undefined,
    lines: [],
    remark: calendar.given
      ? undefined
      : `Notes without a date were filed under today, ${today}. If that is wrong, ingest them with date_range.`
  }
  const drafts: Array<Draft> = []
  let hasContent = false
  for (const line of lines) {
    const next = line.date && open(line.date)
    if (line.date && !next) return line
    if (next && (next.date !== draft.date || draft.label === "")) {
      // Headings with nothing under them yet belong to the day that follows.
      if (hasContent) drafts.push(draft)
      draft = hasContent ? next : { ...next, lines: draft.lines }
      hasContent = false
    }
    draft.lines.push(line)
    hasContent ||= line.key !== ""
  }
  return hasContent ? [...drafts, draft] : drafts
}

/** Says how a date was read, if that took a choice. */
const remarkOn = (
  { numeric, text, year }: WrittenDate,
  { date, isAmbiguous, order }: { readonly date: string; readonly order: DateOrder; readonly isAmbiguous: boolean }
): string | undefined => {
  if (year && !numeric) return undefined
  const read = `"${text}" was read as ${date}`
  const inOrder = `${read}, ${order.replace("_", " ")}.`
  if (isAmbiguous) return `${inOrder} If that is wrong, ingest the same notes with date_order.`
  return year ? inOrder : `${read}.`
}

export interface Plan extends Changes {
  readonly added: ReadonlyArray<Page>
  readonly fresh: ReadonlyArray<{ readonly draft: Draft; readonly lines: ReadonlyArray<ParsedLine> }>
  readonly knownLines: number
  readonly moves: ReadonlyArray<{ readonly from: string; readonly to: string }>
}

const keysOf = (lines: ReadonlyArray<{ readonly key: string }>) => lines.map(({ key }) => key).filter(Boolean)

/** `byModel` holds the items of the lines that a model has read, by their numbers. */
export const planPages = (
  drafts: ReadonlyArray<Draft>,
  stored: ReadonlyArray<Page>,
  byModel: ReadonlyMap<number, ReadonlyArray<Item>> = new Map()
): Plan => {
  const plan = { added: [] as Array<Page>, fresh: [] as Array<Plan["fresh"][number]> }
  const settled = new Map<number, Pick<Page, "date" | "guessed">>()
  const moves: Array<Plan["moves"][number]> = []
  const pages = stored.map((page) => ({ ...page, keys: keysOf(page.lines) }))
  let knownLines = 0

  for (const draft of drafts) {
    const keys = keysOf(draft.lines)
    // A guess may come out otherwise on another day, so these are known by their words rather than by their date.
    const repeated = pages.filter((page) =>
      page.id <= (stored.at(-1)?.id ?? 0) && page.label === draft.label && (page.guessed || draft.guessed) &&
      page.keys.every((key, index) => key === keys[index])
    )
    const isSettled = repeated.some((page) => !page.guessed)
    for (const page of draft.guessed || isSettled ? [] : repeated) {
      if (page.date !== draft.date) moves.push({ from: page.date, to: draft.date })
      page.date = draft.date
      page.guessed = false
      settled.set(page.id, { date: draft.date, guessed: false })
    }
    const known = new Set(
      [...repeated, ...pages.filter(({ date }) => date === draft.date)].flatMap((page) => page.keys)
    )
    const fresh = new Set<ParsedLine>()
    for (const line of draft.lines) {
      if (line.key === "" || known.has(line.key)) continue
      known.add(line.key)
      fresh.add(line)
    }
    knownLines += keys.length - fresh.size
    if (fresh.size === 0) continue

    const { date, guessed, label } = draft
    const lines = draft.lines.map((line) => ({
      text: line.original,
      key: line.key,
      reader: fresh.has(line) && byModel.has(line.number) ? "model" as const : "rules" as const,
      items: fresh.has(line) ? byModel.get(line.number) ?? line.items : []
    }))
    const page = { id: (pages.at(-1)?.id ?? 0) + 1, date, label, guessed, lines }
    pages.push({ ...page, keys })
    plan.added.push(page)
    plan.fresh.push({ draft, lines: [...fresh] })
  }
  const kept = stored.map((page) => settled.has(page.id) ? { ...page, ...settled.get(page.id) } : page)
  return { ...plan, pages: [...kept, ...plan.added], knownLines, moves }
}
