/** What could complete the text before the cursor: a command, its argument, a file or a symbol. */
import { formatMention, matchCommands, mentionAt, type Snapshot, splitRange } from "@mortise/core/display"
import { api } from "../../api.ts"
import { useLoad } from "../../hooks.ts"
import { PAGE_COMMANDS, withPageCommands } from "./commands.ts"
import type { Option } from "./Menu.tsx"

export interface Offer extends Option {
  /** It replaces this many characters before the cursor. */
  readonly length: number
  readonly value: string
  /** Nothing more can follow it. */
  readonly submits?: boolean
}

const [MAX_FILES, MAX_SYMBOLS] = [8, 4]
const MIN_SYMBOL_LENGTH = 2

export const useOffers = (beforeCursor: string, transcript: Snapshot): ReadonlyArray<Offer> => {
  const commands = useCommands(beforeCursor)
  const mentions = useMentions(beforeCursor)
  return commands ?? argumentsFor(beforeCursor, transcript) ?? mentions
}

/** They are asked for whenever a command begins, since their files may have changed. */
const useCommands = (beforeCursor: string) => {
  const isCommand = beforeCursor.startsWith("/")
  const { value } = useLoad(async (signal) => isCommand ? (await api.commands(signal)).items : [], [isCommand])
  return matchCommands(withPageCommands(value), beforeCursor)?.map(({ argumentHint, description, name }): Offer => ({
    label: `/${name}${argumentHint ? ` ${argumentHint}` : ""}`,
    detail: description,
    value: `/${name} `,
    length: beforeCursor.length
  }))
}

const argumentsFor = (beforeCursor: string, transcript: Snapshot) => {
  const [, name, typed = ""] = /^\/(\w+) (.*)$/.exec(beforeCursor) ?? []
  return PAGE_COMMANDS.find((command) => command.name === name)?.options?.(transcript)
    .filter(({ label }) => label.startsWith(typed))
    .sort((a, b) => Number(b.label === typed) - Number(a.label === typed))
    .map((option): Offer => ({ ...option, value: option.label, length: typed.length, submits: true }))
}

/** Files do not wait for symbols, whose index may have to be built first. */
const useMentions = (beforeCursor: string): ReadonlyArray<Offer> => {
  const typed = mentionAt(beforeCursor)
  // With its lines given it is whole, and Enter must not replace it.
  const query = typed && !splitRange(typed.query) ? typed.query : undefined
  const files = useLoad(
    async (signal) => query === undefined ? undefined : { query, items: await api.files(query, MAX_FILES, signal) },
    [query]
  ).value
  const symbols = useLoad(async (signal) => {
    if (query === undefined || query.length < MIN_SYMBOL_LENGTH || query.includes("/")) return undefined
    return { query, items: (await api.search(query, signal)).items.filter(({ id }) => id.includes("#")) }
  }, [query]).value
  if (!typed || query === undefined) return []

  /** An answer for fewer letters stays while the next loads, as far as it still fits. */
  const fits = (asked: string, target: string) => asked === query || target.toLowerCase().includes(query.toLowerCase())
  const offer = (target: string, detail?: string): Offer => {
    const mention = formatMention(target)
    // A folder can be typed on from.
    return { label: target, detail, value: mention.endsWith("/") ? mention : `${mention} `, length: typed.length }
  }
  return [
    ...files?.items.filter((path) => fits(files.query, path)).map((path) => offer(path)) ?? [],
    ...symbols?.items.filter(({ id }) => fits(symbols.query, id)).slice(0, MAX_SYMBOLS)
      .map(({ id, kind }) => offer(id, kind)) ?? []
  ]
}
