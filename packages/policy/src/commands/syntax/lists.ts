/** Reads commands, their redirections and heredocs, and the operators between them. */
import { type Redirect, type Scanner, type Statement, take, UNPARSED, type Word, written } from "./Script.ts"
import { readQuoted, readWord } from "./words.ts"

export interface ListOptions {
  /** Reads the compound command that starts at the scanner's position, if one does. */
  readonly compound: () => Statement | undefined
  /** What must follow: a `)`, which is consumed, or a keyword, which counts only after a `;` or a line's end. */
  readonly closer?: "parenthesis" | "keyword" | undefined
}

const BLANKS = /(?:[ \t]|\\\n)+/y
const REDIRECT = /\d*(?:<<<|<<-?|<[>&]|>[>&|]|[<>](?!\())|&>>?/y
const KEYWORD =
  /(?:if|then|elif|else|fi|for|select|while|until|do|done|case|esac|function|coproc|[{}])(?![^ \t\n;&|<>()])/y
const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/

export const readList = (scanner: Scanner, options: ListOptions): Statement => {
  const heredocs: Array<{ readonly redirect: Redirect; readonly stripsTabs: boolean }> = []
  let endsInWord = false

  const skipBlanks = () => {
    take(scanner, BLANKS)
    if (take(scanner, /#[^\n]*/y) && scanner.at === scanner.end && scanner.end < scanner.text.length) {
      scanner.doubt(UNPARSED)
    }
  }

  const skipLines = () => {
    for (skipBlanks(); take(scanner, /\n/y); skipBlanks()) {
      endsInWord = false
      for (const { redirect, stripsTabs } of heredocs.splice(0)) {
        redirect.target = readHeredoc(scanner, redirect.target, stripsTabs)
      }
    }
  }

  const readRedirect = (into: Array<Redirect>) => {
    const whole = take(scanner, REDIRECT)
    if (!whole) return false
    const operator = whole.replace(/^\d+/, "")
    skipBlanks()
    const isHeredoc = operator === "<<" || operator === "<<-"
    const redirect = { operator: isHeredoc ? "<<<" : operator, target: readWord(scanner) }
    if (redirect.target.length === 0) scanner.doubt(UNPARSED)
    else into.push(redirect)
    // Once a file that was opened for reading is standard output, `> /dev/stdout` empties it.
    if (/^0*[1-9]\d*<&?$/.test(whole) || (operator === ">&" && /^0+-?$/.test(written(redirect.target)))) {
      scanner.doubt("it moves an input to another descriptor")
    }
    if (isHeredoc) heredocs.push({ redirect, stripsTabs: operator === "<<-" })
    return true
  }

  const readCommand = (): Statement => {
    while (take(scanner, /![ \t]+/y));
    const redirects: Array<Redirect> = []
    const body = options.compound()
    endsInWord = !body
    if (body) {
      if (scanner.text[scanner.at] === "#") scanner.doubt(UNPARSED)
      do skipBlanks()
      while (readRedirect(redirects))
      return redirects.length > 0 ? { kind: "redirected", body, redirects } : body
    }
    if (take(scanner, KEYWORD)) scanner.doubt(UNPARSED)
    const assignments: Array<Word> = []
    const words: Array<Word> = []
    for (skipBlanks();; skipBlanks()) {
      if (readRedirect(redirects)) continue
      const word = readWord(scanner)
      if (!word[0]) break
      // `{name}>file` assigns a descriptor to a variable.
      if (/[<>]/.test(scanner.text.charAt(scanner.at)) && /^\{.*\}$/s.test(written(word))) scanner.doubt(UNPARSED)
      const assigns = words.length === 0 && !word[0].quoted && ASSIGNMENT.test(word[0].text)
      ;(assigns ? assignments : words).push(word)
    }
    if (words.length + assignments.length + redirects.length === 0) scanner.doubt(UNPARSED)
    return { kind: "command", assignments, words, redirects }
  }

  const readPipeline = (): Statement => {
    const first = readCommand()
    const stages = [first]
    while (take(scanner, /\|(?!\|)&?/y)) {
      skipLines()
      stages.push(readCommand())
    }
    return stages.length > 1 ? { kind: "pipeline", stages } : first
  }

  const readChain = (): Statement => {
    const first = readPipeline()
    const links = [{ operator: "&&", body: first }]
    for (let operator; (operator = take(scanner, /&&|\|\|/y));) {
      skipLines()
      links.push({ operator, body: readPipeline() })
    }
    return links.length > 1 ? { kind: "chain", links } : first
  }

  const body: Array<Statement> = []
  let closed = options.closer !== "parenthesis"
  for (skipLines(); scanner.at < scanner.end; skipLines()) {
    if (take(scanner, /\)/y)) {
      if (!closed) {
        closed = true
        break
      }
      scanner.doubt(UNPARSED)
      continue
    }
    const chain = readChain()
    const separator = take(scanner, /[;&]/y)
    if (separator) endsInWord = false
    else if (scanner.at < scanner.end && !/[\n)]/.test(scanner.text.charAt(scanner.at))) scanner.doubt(UNPARSED)
    body.push(separator === "&" ? { kind: "background", body: [chain] } : chain)
  }
  const isCutShort = (options.closer && body.length === 0) || (options.closer === "keyword" && endsInWord)
  if (!closed || heredocs.length > 0 || isCutShort) scanner.doubt(UNPARSED)
  return { kind: "group", body }
}

const readHeredoc = (scanner: Scanner, delimiter: Word, stripsTabs: boolean): Word => {
  const isLiteral = delimiter.some((piece) => piece.quoted)
  if (delimiter.some((piece) => piece.kind !== "text")) scanner.doubt(UNPARSED)
  const last = written(delimiter)
  let body = ""
  for (;;) {
    const raw = take(scanner, isLiteral ? /[^\n]*\n?/y : /(?:[^\n\\]|\\[^]?)*\n?/y)
    if (raw === undefined) {
      scanner.doubt("a heredoc is not closed")
      break
    }
    const joined = isLiteral ? raw : raw.replace(/\\[^]/g, (escape) => (escape === "\\\n" ? "" : escape))
    const line = stripsTabs ? joined.replace(/^\t+/, "") : joined
    if (line === last || line === `${last}\n`) break
    // Inside a substitution, bash also ends a heredoc at a line such as `END)`.
    if (line.startsWith(last) && line.includes(")")) scanner.doubt("the end of a heredoc is unclear")
    body += line
  }
  return isLiteral ? [{ kind: "text", text: body, quoted: true }] : scanner.within(body, (it) => readQuoted(it))
}
