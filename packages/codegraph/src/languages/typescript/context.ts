import { TYPE_PREFIX } from "../../facts/bindings.ts"
import { type Declaration, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { FactsBuilder } from "../../facts/FactsBuilder.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import type { Narrowing } from "./narrowing.ts"

export const EXPORT = "export "
export const STATIC = "static "

/** Types and values have separate names, so a type's name is marked. */
export const typeName = (name: string): string => TYPE_PREFIX + name

/** Where in a file the walk is. */
export interface Context {
  readonly b: FactsBuilder
  /** The value of `this`. */
  readonly self?: Ref | undefined
  /** An instance of the class around, for `super` and the `this` type. */
  readonly instance?: Ref | undefined
  /** What the class around extends, which `super(…)` calls. */
  readonly base?: Ref | undefined
  readonly isStatic?: boolean | undefined
  /** The declaration that `this.name = …` gives a field to, in JavaScript. */
  readonly fieldOwner?: Declaration | undefined
  readonly function?: {
    readonly returns: Array<Ref>
    readonly yields: Array<Ref>
    readonly expected: Ref
    /** The type of its result, if that is written and is what a `return` gives. */
    readonly declared: Ref | undefined
  } | undefined
  /** Only for a review: what the file's top level may narrow, and what the statement around may. */
  readonly narrowings?: ReadonlyArray<Narrowing> | undefined
  /** The namespace that `export` adds to. Undefined at the top of a file. */
  readonly namespace?: Declaration | undefined
  /** Walks a statement, and returns whether control never leaves its end. */
  readonly statement: (context: Context, node: SyntaxNode | undefined) => boolean
  /** Records the calls in an expression, and returns its value. `expected` is the type that it is used as. */
  readonly expression: (context: Context, node: SyntaxNode | undefined, expected?: Ref) => Ref
}

const WRAPPERS = new Set(["parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression"])

export const unwrap = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node && WRAPPERS.has(node.type) ? unwrap(node.children[0]) : node

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"])

export const isFunction = (
  node: SyntaxNode | undefined
): node is SyntaxNode & { readonly type: `${string}function${string}` } => FUNCTIONS.has(node?.type ?? "")

/** Whether a node is a name, or a short chain of properties of one. */
export const isPath = (
  node: SyntaxNode | undefined
): node is SyntaxNode & { readonly type: "identifier" | "this" | "member_expression" } =>
  node?.type === "identifier" || node?.type === "this" ||
  (node?.type === "member_expression" && node.end - node.start < 80 && isPath(node.get("object")))

/** A property's name without its quotes. */
export const keyOf = (
  node: SyntaxNode | undefined
): string => (node?.type === "string" ? node.text.slice(1, -1) : node?.text ?? "")

/** A local of type `any` still holds what it was given, though not to a compiler. */
export const noteAssigned = ({ b }: Context, name: string, type: Ref, value: Ref): void =>
  type === UNKNOWN && b.isReviewed ? undefined : b.scopes.narrow(name, b.add("assigned", type, value))

export const primitive = ({ b }: Context, name: string): Ref =>
  b.isReviewed && /^(string|number|boolean)$/.test(name) ? b.add("primitive", name) : OUTSIDE

export const awaited = ({ b }: Context, value: Ref): Ref => b.add("first", [b.member(value, "$awaited"), value])
