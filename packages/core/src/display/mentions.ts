/** How a prompt names files: `@path` and `@"path with spaces"`. Nothing here looks at the disk. */

/** No path is longer. The bound also keeps a scan of a large paste linear. */
export const MAX_PATH_CHARS = 1024

/** An `@` after a letter is part of an address. Scripts without spaces between words are the exception. */
const AT = String.raw`(?<=^|[\s([{<,;"'“‘，。、：；（\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])@`
const IN_QUOTES = String.raw`(?:[^"\\\n]|\\.){0,${MAX_PATH_CHARS}}`
const BARE = String.raw`(?:\\ |[^\s"\x60，。、：；！？）]){0,${MAX_PATH_CHARS}}`
/** As people, compilers and GitHub write it: `:10-20`, `:10-`, `:10`, `:10:5` with a column, and `#L10-L20`. */
const RANGE = String.raw`(?::L?|#L)\d{1,9}(?::\d{1,9})?(?:[-–]L?\d{0,9})?`
const MENTION = new RegExp(`${AT}(?:"(${IN_QUOTES})"(${RANGE})?|(${BARE}))`, "gu")
const WITH_RANGE = new RegExp(`^(.+?)(${RANGE})$`, "su")
const OPEN_MENTION = new RegExp(`${AT}(?:"(${IN_QUOTES})|(${BARE}))$`, "u")

const unquote = (text: string) => text.replace(/\\(["\\n])/g, (_, char: string) => (char === "n" ? "\n" : char))

/** The mention that is being typed. `length` counts from its `@`. */
export const mentionAt = (beforeCursor: string): { readonly query: string; readonly length: number } | undefined => {
  const [whole, quoted, bare = ""] = OPEN_MENTION.exec(beforeCursor.slice(-2 * MAX_PATH_CHARS)) ?? []
  if (whole === undefined) return undefined
  return { query: quoted === undefined ? bare.replaceAll("\\ ", " ") : unquote(quoted), length: whole.length }
}

/** With its `@`, and in quotes if `mentionsIn` would otherwise read something else. */
export const formatMention = (target: string): string =>
  !/[\s\\`]/.test(target) && mentionsIn(`@${target}`)[0] === target
    ? `@${target}`
    : `@"${target.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`

/** In order, each once, without the `@`. */
export const mentionsIn = (text: string): Array<string> => {
  const targets = Array.from(
    withoutCode(text).matchAll(MENTION),
    (
      [, quoted, range = "", bare = ""]
    ) => (quoted === undefined ? withoutPunctuation(bare).replaceAll("\\ ", " ") : unquote(quoted) + range)
  )
  return [...new Set(targets)].filter((target) => target !== "")
}

/** The file and the lines of a mention that ends in a range. Without `to`, it goes on to the file's end. */
export const splitRange = (
  target: string
): { readonly path: string; readonly from: number; readonly to: number | undefined } | undefined => {
  const [, path, range = ""] = WITH_RANGE.exec(target) ?? []
  if (path === undefined) return undefined
  const [from, to] = range.split(/[-–]/).map((part) => /\d+/.exec(part)?.[0])
  if (!/[-–]/.test(range)) return { path, from: Number(from), to: Number(from) }
  return { path, from: Number(from), to: to === undefined ? undefined : Number(to) }
}

const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/
/** A quoted mention comes first, because a backtick in a file's name opens nothing. */
const SPAN = new RegExp(String.raw`@"${IN_QUOTES}"|(?<!\x60)(\x60{1,8})(?!\x60).*?(?<!\x60)\1(?!\x60)`, "g")

const withoutCode = (text: string): string => {
  let open: string | undefined
  return text.split("\n").map((line) => {
    const fence = FENCE.exec(line)?.[1]
    if (open === undefined && fence === undefined) return line.replace(SPAN, (span) => (span[0] === "@" ? span : " "))
    open = open === undefined ? fence : fence?.startsWith(open) && line.trim() === fence ? undefined : open
    return ""
  }).join("\n")
}

const OPENER: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" }

/** Drops what belongs to the sentence. A bracket stays if the name opened it, as in `app/[id]`. */
export const withoutPunctuation = (word: string): string => {
  if (/^$|[^'’]\w$/.test(word.slice(-2))) return word
  const count = (char: string) => word.split(char).length
  const unopened = new Map(Object.entries(OPENER).map(([close, open]) => [close, count(close) - count(open)]))
  let end = word.length
  for (; end > 0; end--) {
    const char = word.charAt(end - 1)
    const extra = unopened.get(char) ?? 0
    if (extra > 0) unopened.set(char, extra - 1)
    else if (!".,;:!?'’”…".includes(char)) break
  }
  return word.slice(0, end).replace(/['’]s$/, "")
}
