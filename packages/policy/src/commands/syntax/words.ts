/**
 * Reads words by bash's rules of quoting. The grammar's own word nodes are not used: it splits `r\⏎m` and `a/$b-c/$d`,
 * joins `ls⏎\rm`, and misses backticks in heredocs and in `${a:-...}`.
 */
import { type Piece, type Scanner, take, UNPARSED, type Word } from "./Script.ts"

const text = (value: string, quoted: boolean): Piece => ({ kind: "text", text: value, quoted })

/** Empty at a blank or an operator. */
export const readWord = (scanner: Scanner): Word => {
  const pieces: Array<Piece> = []
  while (scanner.at < scanner.end) {
    const start = scanner.at
    const plain = take(scanner, /[^ \t\n;&|<>()'"\\$`]+/y)
    if (plain) pieces.push(text(plain, false))
    else if (take(scanner, /\\\n/y)) continue
    else if (take(scanner, /\\[^]?/y)) pieces.push(text(scanner.text[start + 1] ?? "\\", true))
    else if (take(scanner, /'/y)) pieces.push(text(upTo(scanner, /[^']+/y, /'/y), true))
    else if (take(scanner, /\$'/y)) {
      pieces.push(text(unescape(scanner, upTo(scanner, /(?:[^'\\]|\\[^])+/y, /'/y)), true))
    } else if (take(scanner, /\$?"/y)) pieces.push(text("", true), ...readQuoted(scanner, '"'))
    else if (take(scanner, /[<>]\(/y)) {
      const body = scanner.parenthesized()
      pieces.push({ kind: "pipe", text: scanner.text.slice(start, scanner.at), quoted: true, body })
    } else if (/[$`]/.test(scanner.text.charAt(start))) pieces.push(readExpansion(scanner, false))
    else break
  }
  // A line continuation may lie inside the name in an assignment.
  return pieces.reduce<Array<Piece>>((joined, piece) => {
    const last = joined.at(-1)
    if (last?.kind !== "text" || piece.kind !== "text" || last.quoted !== piece.quoted) joined.push(piece)
    else joined[joined.length - 1] = text(last.text + piece.text, last.quoted)
    return joined
  }, [])
}

/** Reads text in which only expansions are special: up to `closer`, or with none, a whole heredoc. */
export const readQuoted = (scanner: Scanner, closer?: '"' | "}"): Word => {
  const pieces: Array<Piece> = []
  while (scanner.at < scanner.end) {
    const char = scanner.text.charAt(scanner.at)
    if (char === "$" || char === "`") pieces.push(readExpansion(scanner, true))
    else if (char === closer) {
      scanner.at++
      return pieces
    } else if (closer === "}" && take(scanner, /"/y)) pieces.push(...readQuoted(scanner, '"'))
    else {
      const run = take(scanner, /[^$`\\"}]+|\\[^]|[^]/y) ?? ""
      const isEscape = /^\\[$`\\]/.test(run) || run === `\\${closer}`
      if (run !== "\\\n") pieces.push(text(isEscape ? run.slice(1) : run, true))
    }
  }
  if (closer) scanner.doubt("a quote or brace is not closed")
  return pieces
}

const upTo = (scanner: Scanner, content: RegExp, closer: RegExp) => {
  const found = take(scanner, content) ?? ""
  if (!take(scanner, closer)) scanner.doubt("a quote is not closed")
  return found
}

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  e: "\x1b",
  "\\": "\\",
  "'": "'",
  '"': '"'
}

const unescape = (scanner: Scanner, content: string) =>
  content.replace(/\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|[^])/g, (escape) => {
    const code = /^\\\d/.test(escape) ? parseInt(escape.slice(1), 8) & 255 : parseInt(escape.slice(2), 16)
    const char = code > 0 ? String.fromCharCode(code) : ESCAPES[escape.slice(1)]
    if (char === undefined) scanner.doubt("it has an unusual escape")
    return char ?? ""
  })

const readExpansion = (scanner: Scanner, quoted: boolean): Piece =>
  scanner.deeper(() => {
    const start = scanner.at
    const piece = (kind: Piece["kind"], rest?: Pick<Piece, "name" | "body">): Piece => ({
      kind,
      text: scanner.text.slice(start, scanner.at),
      quoted,
      ...rest
    })
    if (take(scanner, /`/y)) {
      const inner = upTo(scanner, /(?:[^`\\]|\\[^])+/y, /`/y)
      // Whether this escape is removed depends on what surrounds the backticks.
      if (quoted && inner.includes('\\"')) scanner.doubt("it has escaped quotes in backticks")
      return piece("output", { body: scanner.within(inner.replace(/\\([$`\\])/g, "$1"), (it) => it.statements()) })
    }
    if (take(scanner, /\$\(\(/y)) return { ...readArithmetic(scanner, start), quoted }
    if (take(scanner, /\$\(/y)) return piece("output", { body: scanner.parenthesized() })
    const simple = take(scanner, /\$(?:[A-Za-z_]\w*|[\d@*#?$!-]|\{(?:\w+|[@*#?$!-])\})/y)
    if (!simple) scanner.at++
    if (!simple && take(scanner, /\{/y)) {
      const inner = readQuoted(scanner, "}")
      const whole = scanner.text.slice(start, scanner.at)
      if (!PLAIN_PARAMETER.test(whole) || /['\\<>]/.test(whole.replace(/'[\w ./-]*'|\\[/.]/g, ""))) {
        scanner.doubt("it has an expansion that can assign or run code")
      }
      const name = /^\$\{(\w+)(?!\w|:?\+)/.exec(whole)?.[1]
      return piece("derived", { body: { kind: "words", words: [inner] }, ...(name ? { name } : {}) })
    }
    if (/^\$(\w*\\\n|\[)/.test(scanner.text.slice(start, scanner.at + 2))) scanner.doubt(UNPARSED)
    return simple ? piece("variable", { name: simple.replace(/^\$\{?|\}$/g, "") }) : text("$", true)
  })

/** Leaves out `${!a}`, `${a@P}`, `${a:=b}`, and subscripts and offsets that are evaluated as arithmetic. */
const PLAIN_PARAMETER = /^\$\{#?(\w+|[@*])(\[([@*]|\d+)\])?(\}$|:?[-+?]|[#%/^,]|:[\d :-]+\}$)/

/** Reads what follows `((`. */
export const readArithmetic = (scanner: Scanner, start: number): Piece => {
  const from = scanner.at
  for (let depth = 2; depth > 0 && scanner.at < scanner.end; scanner.at++) {
    const char = scanner.text[scanner.at]
    if (char === "(") depth++
    // Unless both close at once, these were two subshells.
    else if (char === ")" && --depth === 1 && scanner.text[scanner.at + 1] !== ")") scanner.doubt(UNPARSED)
  }
  if (!scanner.text.endsWith("))", scanner.at)) scanner.doubt(UNPARSED)
  const inner = scanner.within(scanner.text.slice(from, scanner.at - 2), (it) => readQuoted(it))
  const body = { kind: "words", words: [inner] } as const
  return { kind: "arithmetic", text: scanner.text.slice(start, scanner.at), quoted: true, body }
}
