/** The contract of a parser back end, and the one walk that copies its tree. */
import { SourceText, SyntaxNode } from "./SyntaxNode.ts"

export interface Grammar {
  readonly wasm: URL | string
  /** The npm package with the native build, and the export that holds the grammar if it has several. */
  readonly package?: string
  readonly export?: string
  /** Types of node that the language never reads. Not copying them saves time. */
  readonly unread?: ReadonlyArray<string>
}

export type Backend = "wasm" | "native"

/** Undefined if parsing took too long. `line` is where the text begins, if it is a fragment of a file. */
export type Parse = (text: string, line?: number) => Tree | undefined

export interface Tree {
  readonly root: SyntaxNode
  readonly errors: number
  /** Where the parser skipped text, or supplied a token that is not there. */
  readonly faults: ReadonlyArray<readonly [start: number, end: number]>
  /** Opening brackets less closing ones, in a tree with errors. */
  readonly unclosed: number
  /** Whether parts were nested too deeply to be copied. */
  readonly cut: boolean
}

export const PARSE_TIMEOUT_MS = 10_000

/** Languages recurse over the tree, so its depth bounds their use of the stack. */
export const MAX_DEPTH = 400

export interface NodeKind {
  readonly type: string
  readonly role: "named" | "token" | "dropped"
}

const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", ":", '"', "'", "`", "\n"])

export const kindOf = ({ unread = [] }: Grammar, type: string, named: boolean): NodeKind => ({
  type,
  role: type.endsWith("comment") || unread.includes(type) || (!named && PUNCTUATION.has(type))
    ? "dropped"
    : named
    ? "named"
    : "token"
})

export interface Cursor {
  kind(): NodeKind
  field(): string
  start(): number
  end(): number
  down(): boolean
  next(): boolean
  up(): void
}

export const copyTree = (cursor: Cursor, text: string, hasError: boolean, line: number): Tree => {
  const source = new SourceText(text, line)
  let errors = 0
  let cut = false
  let unclosed = 0
  const faults: Array<[number, number]> = []

  const inspect = ({ role, type }: NodeKind) => {
    const [start, end] = [cursor.start(), cursor.end()]
    if (type === "ERROR" || start === end) faults.push([start, end])
    else if (role !== "named") unclosed += Number(/[([{]$/.test(type)) - Number(/^[)\]}]/.test(type))
  }

  const copy = (type: string, depth: number): SyntaxNode => {
    const node = new SyntaxNode(source, type, cursor.field(), cursor.start(), cursor.end())
    if (type === "ERROR") errors++
    if (depth === MAX_DEPTH) cut = true
    if (depth === MAX_DEPTH || !cursor.down()) return node
    const children: Array<SyntaxNode> = []
    do {
      const kind = cursor.kind()
      if (hasError) inspect(kind)
      if (kind.role === "named") children.push(copy(kind.type, depth + 1))
      else if (kind.role === "token" && node.tokens.length < 100) node.tokens += `${kind.type} `
    } while (cursor.next())
    cursor.up()
    node.children = children
    return node
  }

  const root = copy(cursor.kind().type, 0)
  return { root, cut, faults, unclosed, errors: Math.max(errors, Number(hasError)) }
}
