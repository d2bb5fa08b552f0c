/**
 * Parses a script. tree-sitter-bash gives the shape of compound commands: loops, conditionals, groups and functions.
 * The text between their keywords is read by `lists.ts`, and wherever the two disagree the script is in doubt.
 */
import type { Node, Parser, Tree } from "web-tree-sitter"
import { readList } from "./lists.ts"
import { type Scanner, type Statement, take, TooComplex, UNPARSED, type Word, written } from "./Script.ts"
import { readArithmetic, readWord } from "./words.ts"

const MAX_DEPTH = 40
const PARSE_TIMEOUT_MS = 500

/** Thrown when a script has a compound command and no parser was given. Most have none, and never load the grammar. */
export class NeedsGrammar extends Error {}

const OPENER = /(?:if|for|select|while|until|case|function|\{|\[\[)(?=[ \t\n(])|[^\s;&|<>()'"\\$`=]+[ \t]*\([ \t]*\)/y
const COMPOUNDS = [
  "if_statement",
  "for_statement",
  "c_style_for_statement",
  "while_statement",
  "case_statement",
  "compound_statement",
  "function_definition",
  "test_command"
]
const KEYWORDS = new Set(["if", "then", "elif", "else", "fi", "while", "until", "do", "done", "{", "}"])
const CLAUSES = new Set(["elif_clause", "else_clause", "do_group"])

export const parse = (script: string, parser: Parser | undefined, doubt: (reason: string) => void): Statement => {
  const trees: Array<Tree> = []
  const deadline = Date.now() + PARSE_TIMEOUT_MS
  let depth = 0

  const compoundsOf = (text: string) => {
    if (!parser) throw new NeedsGrammar()
    const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline })
    if (tree) trees.push(tree)
    else parser.reset()
    if (!tree || tree.rootNode.hasError) doubt(UNPARSED)
    return new Map(tree?.rootNode.descendantsOfType(COMPOUNDS).map((node) => [node.startIndex, node]))
  }

  const open = (text: string): Scanner => {
    let compounds: Map<number, Node> | undefined
    const compound = (): Statement | undefined => {
      const start = scanner.at
      if (take(scanner, /\(\(/y)) return { kind: "words", words: [[readArithmetic(scanner, start)]] }
      if (take(scanner, /\(/y)) return { kind: "subshell", body: [scanner.parenthesized()] }
      if (!take(scanner, OPENER)) return undefined
      const node = (compounds ??= compoundsOf(text)).get(start)
      if (node && node.endIndex <= scanner.end && node.endIndex >= scanner.at) {
        const statement = scanner.deeper(() => readCompound(scanner, node, list))
        scanner.at = node.endIndex
        return statement
      }
      doubt(UNPARSED)
      return { kind: "group", body: [] }
    }
    const list = (closer?: "parenthesis" | "keyword") => readList(scanner, { compound, closer })
    const scanner: Scanner = {
      text,
      at: 0,
      end: text.length,
      doubt,
      statements: () => list(),
      parenthesized: () => scanner.deeper(() => list("parenthesis")),
      within: (inner, read) => scanner.deeper(() => read(open(inner))),
      deeper: (read) => {
        if (depth >= MAX_DEPTH) {
          doubt("it is nested too deeply to check")
          scanner.at = scanner.end
        }
        if (++depth > 2 * MAX_DEPTH) throw new TooComplex()
        const result = read()
        depth--
        return result
      }
    }
    return scanner
  }

  // oxlint-disable-next-line no-control-regex
  if (/[\0\x01\r\v\f\x7f]/.test(script)) doubt("it has control characters")
  if (/[<>(]\\\n/.test(script)) doubt("a line is continued inside an operator")
  try {
    return open(script).statements()
  } finally {
    for (const tree of trees) tree.delete()
  }
}

const readCompound = (scanner: Scanner, node: Node, list: (closer?: "keyword") => Statement): Statement => {
  const between = <A>(start: number, end: number, read: () => A): A => {
    const outer = scanner.end
    scanner.at = start
    scanner.end = end
    const result = read()
    scanner.end = outer
    return result
  }
  /** Reads words, and passes over the operators that `skipped` matches. */
  const words = (start: number, end: number, skipped: RegExp) =>
    between(start, end, () => {
      const found: Array<Word> = []
      while (scanner.at < end) {
        if (take(scanner, /[ \t\n]+|\\\n/y)) continue
        if (scanner.text[scanner.at] === "#") scanner.doubt(UNPARSED)
        const word = readWord(scanner)
        if (word.length > 0) found.push(word)
        else if (!take(scanner, skipped) && take(scanner, /[^]/y)) scanner.doubt(UNPARSED)
      }
      return found
    })
  const keywords = (parent: Node): Array<Node> =>
    parent.children.flatMap((
      child
    ) => (CLAUSES.has(child.type) ? keywords(child) : KEYWORDS.has(child.type) ? [child] : []))
  const sections = (parent: Node) =>
    keywords(parent).flatMap((keyword, index, all) => {
      const next = all[index + 1]
      return next ? [between(keyword.endIndex, next.startIndex, () => list("keyword"))] : []
    })
  const body = node.childForFieldName("body")

  switch (node.type) {
    case "compound_statement":
      return { kind: "group", body: sections(node) }
    case "while_statement":
      return { kind: "loop", body: sections(node) }
    case "if_statement":
      return { kind: "group", body: sections(node).map((section) => ({ kind: "branch", body: [section] })) }
    case "test_command": {
      const inner = words(node.startIndex, node.endIndex, /&&|\|\|?|[<>()]/y)
      if (inner.findIndex((word) => written(word) === "]]") !== inner.length - 1) scanner.doubt(UNPARSED)
      return { kind: "command", assignments: [], words: inner, redirects: [] }
    }
    case "for_statement": {
      if (!body) break
      const [keyword, name = [], within, ...values] = words(node.startIndex, body.startIndex, /;(?=\s*(do|\{))/y)
      if (!keyword || written(keyword) !== "for" || !within) scanner.doubt("it loops over values that are not listed")
      return { kind: "for", name: written(name), values, body: { kind: "group", body: sections(body) } }
    }
    case "c_style_for_statement":
      scanner.doubt("its loop evaluates variables as arithmetic, which can run code")
      if (!body) break
      return {
        kind: "loop",
        body: [{ kind: "words", words: words(node.startIndex, body.startIndex, /[^]/y) }, ...sections(body)]
      }
    case "function_definition":
      if (!body) break
      return {
        kind: "function",
        name: node.childForFieldName("name")?.text ?? "",
        body: between(body.startIndex, node.endIndex, list)
      }
    case "case_statement": {
      const parts: Array<Statement> = []
      let at = node.startIndex
      for (const item of node.children.filter((child) => child.type === "case_item")) {
        const opener = item.children.find((child) => child.type === ")")
        const closer = item.children.find((child) => /^;[;&]+$/.test(child.type))
        if (!opener) continue
        parts.push({ kind: "words", words: words(at, opener.startIndex, /[(|]/y) })
        // The last item's node stops before the line's end, which a heredoc in it needs.
        const end = closer?.startIndex ?? node.lastChild?.startIndex ?? item.endIndex
        parts.push({ kind: "branch", body: [between(opener.endIndex, end, list)] })
        at = closer?.endIndex ?? end
      }
      return { kind: "group", body: [...parts, { kind: "words", words: words(at, node.endIndex, /(?!)/y) }] }
    }
  }
  scanner.doubt(UNPARSED)
  return { kind: "group", body: [] }
}
