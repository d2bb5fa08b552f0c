/** Whether a node has a pattern's shape. Trees hold no comments or layout, so neither can matter. */
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { type Hole, holeOf } from "./pattern.ts"
import { descendants } from "./trees.ts"

export type Bound = ReadonlyMap<string, ReadonlyArray<SyntaxNode>>
type Then = (bound: Bound) => Bound | undefined

/** Several `$$$` in one list can be tried in very many ways. */
const MAX_STEPS = 2_000_000

/** What a pattern need not mention. */
const OPTIONAL =
  /decorator|annotation$|modifiers?$|heritage|attribute_(list|item)|where_clause|^throws$|^base_(list|class_clause)$|^primary_constructor$|^delegation_specifiers$|^type_parameter(s|_list|_constraints_clause)$|^constructor_initializer$|^catch_filter_clause$|^field_initializer_list$/
/** Fields without which the code would mean something else. */
const ESSENTIAL = /^(object|receiver|scope|optional_chain)$/
/** Types of node that end in one of these differ only by where they stand. */
const ALIKE = ["identifier", "class_body"]
const OPERATION = /operator|binary|unary|update|assignment|range_expression/
const QUOTE = /^string_(start|end)$/

const partsOf = (node: SyntaxNode) =>
  node.type === "string" ? node.children.filter((child) => !QUOTE.test(child.type)) : node.children

const isWord = (node: SyntaxNode) => node.children.length === 0 && node.tokens === " " && !/^[([{"'`]/.test(node.text)
const isText = (node: SyntaxNode) => /content$|fragment$|^(character|char|rune)_literal$/.test(node.type)

/** The same for two pieces of code that differ only in comments and layout. */
const spelling = (nodes: ReadonlyArray<SyntaxNode>): string =>
  nodes.map((
    node
  ) => (isWord(node) || isText(node) ? node.text : `${node.type}(${node.tokens}${spelling(partsOf(node))})`))
    .join(" ")

/** Only where its colons stand tells `a[1:]` from `a[:1]`. */
const colonsOf = (node: SyntaxNode) =>
  node.children.map((child, index) =>
    node.source.text.slice(node.children[index - 1]?.end ?? node.start, child.start).replace(/[^:]/g, "")
  ).join()

const hasSameTokens = (pattern: SyntaxNode, node: SyntaxNode): boolean => {
  if (pattern.type.startsWith("slice")) return colonsOf(pattern) === colonsOf(node)
  if (!OPERATION.test(pattern.type)) return pattern.tokens.split(" ").every((token) => token === "" || node.has(token))
  const isPrefix = (each: SyntaxNode) => each.children[0]?.start !== each.start
  return pattern.tokens === node.tokens && isPrefix(pattern) === isPrefix(node)
}

/** `complete` is false if the search of this tree was given up. */
export const findMatches = (readings: ReadonlyArray<SyntaxNode>, root: SyntaxNode) => {
  const holes = new Map(readings.flatMap((each) => descendants(each)).map((node) => [node, holeOf(node)]))
  let steps = 0

  const bind = ({ name }: Hole, nodes: ReadonlyArray<SyntaxNode>, bound: Bound, then: Then) => {
    const earlier = bound.get(name)
    if (earlier) return spelling(earlier) === spelling(nodes) ? then(bound) : undefined
    return then(name === "" ? bound : new Map(bound).set(name, nodes))
  }

  const match = (wanted: SyntaxNode, node: SyntaxNode, bound: Bound, then: Then): Bound | undefined => {
    const hole = holes.get(wanted)
    if (hole) return wanted.type === "block" && node.type !== "block" ? undefined : bind(hole, [node], bound, then)
    if (wanted.type !== node.type && !ALIKE.some((end) => wanted.type.endsWith(end) && node.type.endsWith(end))) {
      return undefined
    }
    if (isText(wanted) || isWord(wanted)) return wanted.text === node.text ? then(bound) : undefined
    if (!hasSameTokens(wanted, node)) return undefined

    const [parts, children] = [partsOf(wanted), partsOf(node)]
    const fields = new Set(parts.map((part) => part.field).filter(Boolean))
    const isOptional = ({ field, type }: SyntaxNode) =>
      OPTIONAL.test(type) ||
      // Kotlin's grammar has no fields for these.
      (type.endsWith("_type") && /^(function|variable)_declaration$/.test(node.type)) ||
      (fields.size > 0 && field !== "" && !fields.has(field) && !ESSENTIAL.test(field) && !OPERATION.test(node.type))

    const from = (index: number, first: number, sofar: Bound): Bound | undefined => {
      const part = parts[index]
      if (!part) return children.every((child, at) => at < first || isOptional(child)) ? then(sofar) : undefined
      // In Python, `$$$` after a colon is the block, and takes nothing from before or after it.
      const many = part.type === "block" ? undefined : holes.get(part)
      for (let at = first; at <= children.length && ++steps < MAX_STEPS; at++) {
        const child = children[at]
        let found: ReturnType<typeof match>
        if (many?.many) {
          found = bind(many, many.name ? children.slice(first, at) : [], sofar, (next) => from(index + 1, at, next))
        } else if (child && (child.field === part.field || child.field === "" || part.field === "")) {
          found = match(part, child, sofar, (next) => from(index + 1, at + 1, next))
        }
        if (found || !child || !(many?.many || isOptional(child))) return found
      }
      return undefined
    }
    return from(0, 0, bound)
  }

  const none: Bound = new Map()
  let last: SyntaxNode | undefined
  const matches = descendants(root).flatMap((node) => {
    let bound: Bound | undefined
    for (const pattern of readings) bound ??= match(pattern, node, none, (all) => all)
    // Two readings may fit a node and the one that holds nothing else.
    if (!bound || (node.start === last?.start && node.type !== last.type && node.end >= last.end - 1)) return []
    last = node
    return [{ node, bound }]
  })
  return { matches, complete: steps < MAX_STEPS }
}
