/** Code reduced to what wiring an application takes, in terms that no language owns. */
import type { SyntaxNode } from "../../../facts/syntax/SyntaxNode.ts"

export type Form = { readonly node: SyntaxNode } & Shape

export type Shape =
  | { readonly is: "text"; readonly text: string }
  | { readonly is: "name"; readonly name: string }
  | { readonly is: "import"; readonly from: string; readonly typesOnly?: boolean }
  | { readonly is: "member"; readonly of: Form; readonly name: string }
  /** A link of a chain has its own name as `node`, and the chain so far as `whole`. */
  | {
    readonly is: "call"
    readonly callee: Form
    readonly args: Forms
    readonly named: Entries
    readonly whole?: SyntaxNode
  }
  /** "join" adds texts or lists together; "either" is the first that is known; "block" just runs them. */
  | { readonly is: "list" | "join" | "either" | "block"; readonly items: Forms }
  | { readonly is: "object"; readonly entries: Entries; readonly type?: Form | undefined }
  | { readonly is: "assign"; readonly target: Form; readonly value: Form; readonly declares: boolean }
  /** A declaration that holds from the start of its block, and is worked out when it is first used. */
  | { readonly is: "define"; readonly name: string; readonly value: Form; readonly shared?: boolean }
  /** Makes all of a module's names this module's too. */
  | { readonly is: "open" | "return"; readonly value: Form }
  /** With `gives`, its value is the list of what that is each time round. */
  | { readonly is: "each"; readonly name: string; readonly of: Form; readonly body: Form; readonly gives?: Form }
  | FunctionShape
  | ClassShape

export type Forms = ReadonlyArray<Form>
export type Entries = ReadonlyArray<readonly [name: string, value: Form]>

/** A parameter, or a member of a class. */
export interface Slot {
  readonly name: string
  readonly node: SyntaxNode
  readonly type?: Form | undefined
  readonly value?: Form | undefined
  readonly decorators?: Forms
}

export interface FunctionShape {
  readonly is: "function"
  readonly name: string
  readonly parameters: ReadonlyArray<Slot>
  /** What a method calls its instance. In Go it also says whose method this is. */
  readonly receiver?: Slot | undefined
  readonly decorators: Forms
  readonly body: Form
}

export interface ClassShape {
  readonly is: "class"
  readonly name: string
  readonly bases: Forms
  /** Such as `table=True` among a Python class's bases. */
  readonly named?: Entries
  readonly decorators: Forms
  readonly members: ReadonlyArray<Slot>
}

export type Lower = (node: SyntaxNode) => Form

/** What a module exports under, where that is apart from its own names. */
export const EXPORTS = "exports"

export const name = (node: SyntaxNode, text = node.text): Form => ({ node, is: "name", name: text })
export const member = (node: SyntaxNode, of: Form, text: string): Form => ({ node, is: "member", of, name: text })
export const block = (node: SyntaxNode, items: Forms = []): Form => ({ node, is: "block", items })
export const define = (node: SyntaxNode, text: string, value: Form): Form => ({ node, is: "define", name: text, value })

export const assign = (node: SyntaxNode, target: Form, value: Form, declares: boolean): Form => ({
  node,
  is: "assign",
  target,
  value,
  declares
})

/** The methods of a table. The first makes one of a list of pairs. */
export const [TABLE, VALUES, ITEMS] = ["<table>", "values", "items"]

export const method = (node: SyntaxNode, of: Form, text: string): Form => ({
  node,
  is: "call",
  callee: member(node, of, text),
  args: [],
  named: []
})

/** A list within a list would be flattened. This keeps its parts, under their positions. */
export const row = (node: SyntaxNode, items: Forms): Form => ({
  node,
  is: "object",
  entries: items.map((each, index) => [String(index), each])
})

/** A body that starts by taking apart the variable `whole`, into names by their keys. */
export const unpacking = (
  whole: string,
  parts: ReadonlyArray<readonly [key: string, at: SyntaxNode]>,
  body: Form
): Form =>
  parts.length === 0
    ? body
    : block(body.node, [
      ...parts.map(([key, at]) => assign(at, name(at), member(at, name(at, whole), key), true)),
      body
    ])

export const unquote = (node: SyntaxNode | undefined): string => node?.text.slice(1, -1) ?? ""

/** A dialect is a rule for each type of node that matters. Any other node is a block of its children. */
export const dialect = (rules: Readonly<Record<string, (node: SyntaxNode) => Form | undefined>>) => {
  const table = new Map(Object.entries(rules))
  const lower: Lower = (node) => table.get(node.type)?.(node) ?? block(node, node.children.map(lower))
  return {
    lower,
    /** An empty block if the field is absent. */
    field: (node: SyntaxNode, field: string): Form => {
      const child = node.get(field)
      return child ? lower(child) : block(node)
    }
  }
}

export type Dialect = ReturnType<typeof dialect>
