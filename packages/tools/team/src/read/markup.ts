/** From notes as they are pasted to plain lines, with what their Markdown or chat markup said about each. */
import { Option, Schema } from "effect"
import { localDay } from "../dates.ts"

export interface PlainLine {
  /** From 1. */
  readonly number: number
  /** The line above has no text, or there is none. */
  readonly followsBlank: boolean
  readonly original: string
  readonly text: string
  /** Of a Markdown heading, from 1. */
  readonly level: number | undefined
  readonly indent: number
  readonly isBullet: boolean
  /** All of it is bold. */
  readonly isBold: boolean
  /** The state of its checkbox, if it has one. */
  readonly checked: boolean | undefined
  /** If it is a row of a table. */
  readonly cells: ReadonlyArray<string> | undefined
}

/** A longer line is kept but not read, which also bounds the work of every pattern. */
export const MAX_LINE_LENGTH = 2000

export const plainLines = (notes: string): Array<PlainLine> => {
  // Databases cut text at a NUL, and UTF-8 cannot hold half of a character.
  const storable = (text: string) => text.toWellFormed().replace(/[\0\ufeff]/g, "")
  const lines = storable(fromSlackExport(storable(notes)) ?? notes).split(/\r\n|[\n\r\u2028\u2029]/).map(plainLine)
  return lines.map((line, index) => ({ ...line, number: index + 1, followsBlank: !lines[index - 1]?.text }))
}

const MARKS = new RegExp(
  "^(?:> ?)*(?<indent>\\s*)(?:(?<hashes>#{1,6})\\s+|(?<bullet>(?:[-*+–—]|\\d\\d?[.)](?!\\s\\w{3,9} 20\\d\\d))\\s+|[•◦▪‣·●○]\\s*|-(?=\\p{L})))?" +
    "(?:(?<ticked>\\[[xX]\\]|[☑✅✔✓☒]|:white_check_mark:|:heavy_check_mark:)|(?<open>\\[ ?\\]|[☐⬜]))?",
  "u"
)

const plainLine = (original: string): Omit<PlainLine, "number" | "followsBlank"> => {
  // Without the colour codes that a terminal leaves.
  const line = original.slice(0, MAX_LINE_LENGTH).replace(/\p{Cc}\[[\d;]*m/gu, "")
  const marks = MARKS.exec(line)
  const { bullet, hashes, indent = "", open, ticked } = marks?.groups ?? {}
  const rest = line.slice(marks?.[0].length).trim()
  const cells = rest.startsWith("|") ? rest.replace(/^\||\|$/g, "").split("|") : line.split("\t")
  return {
    original,
    text: plain(rest),
    level: hashes?.length,
    indent: indent.length,
    isBullet: (bullet ?? ticked ?? open) !== undefined,
    isBold: /^(\*\*?|__)[^*_]+\1:?$/.test(rest),
    checked: (ticked ?? open) === undefined ? undefined : ticked !== undefined,
    cells: cells.length > 1 ? cells.map(plain) : undefined
  }
}

const plain = (text: string) =>
  text.normalize().replace(/\s+/g, " ")
    .replace(/^<v ([^<>]+)>|<\/v>/g, (_, speaker?: string) => speaker ? `${speaker}: ` : "")
    .replace(/<@(?:\w+\|)?([^<>]+)>/g, "@$1")
    .replace(/<https?:[^<>|]+\|([^<>]+)>|\[([^[\]]+)\]\(https?:[^()]+\)/g, "$1$2")
    .replace(/<br ?\/?>/g, "; ")
    .replace(
      /(?<![\w:]):[a-z+][\w+-]*:(?!\w)|\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|\p{Cf}|\(edited\)/gu,
      ""
    )
    .replace(/\*\*|`|(?<![\w*])[*_]{1,2}(?=[\p{L}@])|(?<=[\p{L}\d:.)?])[*_]{1,2}(?![\w*])/gu, "")
    .replace(/ +/g, " ").trim()

const optionalText = Schema.optionalKey(Schema.String)
const decodeExport = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.NonEmptyArray(Schema.Struct({
  ts: Schema.String.check(Schema.isPattern(/^\d{10}\.\d+$/)),
  text: optionalText,
  user: optionalText,
  subtype: optionalText,
  user_profile: Schema.optionalKey(Schema.Struct({ real_name: optionalText }))
}))))

/** The JSON of a channel in Slack's export, as the chat lines that it stands for. */
const fromSlackExport = (notes: string) => {
  const messages = /^\s*\[\s*\{/.test(notes) ? Option.getOrUndefined(decodeExport(notes)) : undefined
  const names = new Map(
    messages?.flatMap(({ user, user_profile }) => user_profile ? [[user, user_profile.real_name]] : [])
  )
  return messages?.filter(({ subtype }) => !subtype?.startsWith("channel_")).map(({ text = "", ts, user = "" }) => {
    const sent = new Date(Number(ts) * 1000)
    const words = text.replace(/<@(\w+)>/g, (_, id: string) => `@${(names.get(id) ?? id).replaceAll(" ", ".")}`)
      .replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&")
    return `[${localDay(sent.getTime())} ${sent.toTimeString().slice(0, 5)}] @${
      (names.get(user) ?? user).replaceAll(" ", ".")
    }\n${words}`
  }).join("\n")
}
