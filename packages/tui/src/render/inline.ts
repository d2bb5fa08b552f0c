/** Markdown within a paragraph. Where a mark could as well be code, as in `__init__` or `2*3*4`, it stays. */
import { Lexer, type MarkedToken } from "marked"
import { clean } from "./text.ts"
import type { Paint, Theme } from "./theme.ts"

/** One styled line for each line of the source, not yet wrapped. */
export const renderInline = (source: string, theme: Theme, paint: Paint = (text) => text): Array<string> =>
  render(lex(source), theme, paint).split("\n")

/** Whether the text ends inside emphasis, code or a link that more text may close. */
export const isUnclosed = (source: string): boolean =>
  lex(source).some(({ raw, type }) => type === "text" && /`|(?:^|[\s(])(?:[*_]+|~~)[^\s*_]|\[[^\]]*$|\]\(/.test(raw))

const lex = (source: string) =>
  (/[*_`~[<\\]|:\/\//.test(source) ? Lexer.lexInline(source) : [{ type: "text", raw: source }]) as Array<MarkedToken>

const NAMED = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0", mdash: "—", ndash: "–" })
    .concat(Object.entries({ hellip: "…", larr: "←", rarr: "→", times: "×", copy: "©", le: "≤", ge: "≥" }))
)

const decode = (text: string) =>
  text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z]+));/gi, (entity, number?: string, name: string = "") => {
    if (number === undefined) return NAMED.get(name) ?? entity
    return Number(`0${number}`) > 0x10ffff ? entity : String.fromCodePoint(Number(`0${number}`))
  })

/** Styles are put on the innermost text only, since the end of an inner one would also end an outer one. */
const render = (tokens: ReadonlyArray<MarkedToken>, theme: Theme, paint: Paint): string => {
  const leaf = (text: string, style: Paint = (same) => same) =>
    clean(text.toWellFormed()).split("\n").map((line) => paint(style(line))).join("\n")
  return tokens.map((token, index) => {
    const inside = (style: Paint) =>
      render(("tokens" in token ? token.tokens : []) as Array<MarkedToken>, theme, (text) => paint(style(text)))
    switch (token.type) {
      case "strong":
      case "em":
      case "del": {
        const mark = token.raw.slice(0, token.type === "em" || /^~[^~]/.test(token.raw) ? 1 : 2)
        if (isCode(token.raw, mark, tokens[index - 1]?.raw ?? "")) {
          return leaf(mark) + inside((text) => text) + leaf(mark)
        }
        return inside(token.type === "strong" ? theme.bold : token.type === "em" ? theme.italic : theme.strike)
      }
      case "codespan":
        return theme.colors === 0 ? leaf(`\`${token.text}\``) : leaf(token.text, theme.accent)
      case "link":
      case "image": {
        if (!/^!?\[/.test(token.raw)) return leaf(token.raw.replace(/^<(.*)>$/, "$1"), theme.underline)
        if (token.text === "" || token.text === token.href) return leaf(token.href, theme.underline)
        // `handlers[name](event)` is a call.
        if (/[\w\])]$/.test(tokens[index - 1]?.raw ?? "") && !token.href.includes("/")) return leaf(token.raw)
        return inside(theme.underline) + (token.href === "" ? "" : leaf(" ") + leaf(`(${token.href})`, theme.dim))
      }
      case "br":
        return "\n"
      case "escape":
        return leaf(token.raw.slice(1))
      default:
        return /^<br ?\/?>$/i.test(token.raw) ? "\n" : leaf(decode(token.raw))
    }
  }).join("")
}

/** A name such as `__init__`, or the stars of globs. After a name or number, stars are arithmetic. */
const NAME_OR_GLOB = /^__[a-z][a-z\d_]*__$|^\*+\/\*|^\*[./]|[^*]\/\*$/

const isCode = (raw: string, mark: string, before: string) =>
  mark === "~" || NAME_OR_GLOB.test(raw) || (mark === "*" && /[\w)\]/]$/.test(before))
  || (mark === "**" && (/(?:\d|\b[a-z])$/.test(before) || (raw[2] === "/" && before.endsWith("/"))))
