/** The message that stands in for the compacted part of a conversation. All of it but the summary comes from the log itself. */
import { byteLength, clip, type Event, formatTodos, parseArguments, plural, type SessionState } from "@mortise/core"
import { Predicate, Result } from "effect"
import { PLANNING } from "../prompt.ts"
import { cutMiddle } from "../tokens.ts"

export interface Carried {
  /** The events that are not undone. */
  readonly events: ReadonlyArray<Event>
  /** The user's messages that would otherwise be lost. */
  readonly words: ReadonlyArray<string>
  readonly state: SessionState
  readonly summary: string
  /** What the messages of a request may take in all. */
  readonly roomBytes: number
  /** Even the first and the last of `words` may be cut. */
  readonly isTight: boolean
}

export const carriedText = ({ events, isTight, roomBytes, state, summary, words }: Carried): string => {
  const share = (part: number) => Math.floor(roomBytes * part * (isTight ? 0.5 : 1))
  const { changed, read, skills } = touched(events)
  const list = (names: ReadonlyArray<string>) => clip(names.join(", "), Math.min(8000, share(0.03)))
  const sections = {
    "The user's messages, in order": quote(words, share(0.3), isTight),
    "Summary of the work so far": cutMiddle(summary, share(0.15)),
    "Todo list": cutMiddle(formatTodos(state.todos), share(0.15)),
    "Files changed, the latest first": list(changed),
    "Files read (read one again before you edit it)": list(read),
    "Skills in use (read one again if you need it)": list(skills),
    "Plan mode": state.planning ? PLANNING : ""
  }
  return [
    "The earlier part of this conversation was compacted. Go on with the work from here.",
    ...Object.entries(sections).flatMap(([title, body]) => (body === "" ? [] : [`## ${title}\n${body}`]))
  ].join("\n\n")
}

/** The first and the last are kept whole. Of the others, the latest that fit. */
const quote = (words: ReadonlyArray<string>, maxBytes: number, isTight: boolean) => {
  const ends = words.filter((_, index) => index === 0 || index === words.length - 1)
    .map((text) => (isTight ? cutMiddle(text, maxBytes) : text))
  let room = maxBytes - byteLength(ends.join(""))
  const between: Array<string> = []
  const older = words.slice(1, -1)
  for (let text; room > 200 && (text = older.pop()) !== undefined; room -= byteLength(between[0] ?? "") + 20) {
    between.unshift(cutMiddle(text, Math.max(200, Math.floor(room / 2))))
  }
  const tagged = (text: string) => `<user>\n${text}\n</user>`
  const gap = older.length > 0 ? [`[${plural(older.length, "message")} left out]`] : []
  return [...ends.slice(0, 1).map(tagged), ...gap, ...[...between, ...ends.slice(1)].map(tagged)].join("\n")
}

/** Only calls that succeeded count. */
const touched = (events: ReadonlyArray<Event>) => {
  const found = { changed: [] as Array<string>, read: [] as Array<string>, skills: [] as Array<string> }
  const pending = new Map<string, { readonly kind: keyof typeof found; readonly names: ReadonlyArray<unknown> }>()
  const see = (event: Event, task: string) => {
    if (event.type === "subagent") see(event.event, event.task)
    if (event.type === "preview") {
      pending.set(task + event.id, { kind: "changed", names: event.files.map(({ path }) => path) })
    }
    if (event.type === "tool_call" && task === "") {
      const outer = Result.getOrElse(parseArguments(event.arguments), () => ({}) as Record<string, unknown>)
      const [name, args] = event.name === "use_tool" ? [outer["name"], outer["args"]] : [event.name, outer]
      const input = Predicate.isObject(args) ? args : {}
      if (name === "read_file") pending.set(event.id, { kind: "read", names: [input["path"] ?? input["file_path"]] })
      if (name === "skill_read") pending.set(event.id, { kind: "skills", names: [input["name"]] })
    }
    if (event.type !== "tool_result") return
    const { kind, names = [] } = pending.get(task + event.id) ?? {}
    pending.delete(task + event.id)
    if (kind && !event.isError) { for (const name of names.filter(Predicate.isString)) found[kind].push(name) }
  }
  for (const event of events) see(event, "")
  const latestFirst = (names: Array<string>) => [...new Set(names.reverse())]
  return { changed: latestFirst(found.changed), read: latestFirst(found.read), skills: latestFirst(found.skills) }
}
