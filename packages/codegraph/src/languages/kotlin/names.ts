/** What Kotlin's names and types mean at a point in a file. A function's key ends in "()", and a type's starts with ":". */
import { type Declaration, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { FactsBuilder } from "../../facts/FactsBuilder.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"

export const CONSTRUCTOR = "<init>"
/** The name that a trailing lambda is passed by. */
export const TRAILING = "<last>"

export interface Context {
  readonly b: FactsBuilder
  /** Declarations hold expressions and expressions hold declarations, so one side is passed in. */
  readonly walk: (cx: Context, node: SyntaxNode | undefined, expected?: Ref) => Ref
  /** The file's own package, and then those that are imported whole. */
  readonly packages: ReadonlyArray<string>
  /** The same as terms. */
  readonly opened: ReadonlyArray<Ref>
  /** Full names, by the name that they have here. */
  readonly imports: ReadonlyMap<string, ReadonlyArray<string>>
  /** The names of the extensions that this file declares. */
  readonly extensions: ReadonlySet<string>
  /** What `this` may mean, innermost first. `doubt` is something outside if it may have members that we cannot see. */
  readonly receivers: ReadonlyArray<{ readonly label: string; readonly self: Ref; readonly doubt?: Ref }>
}

export const nameOf = (node: SyntaxNode | undefined): string => node?.text.replaceAll("`", "") ?? ""

export const childrenOf = (node: SyntaxNode | undefined, type: string): Array<SyntaxNode> =>
  node?.children.filter((each) => each.type === type) ?? []

export const isType = ({ type }: SyntaxNode): boolean => type.endsWith("_type")

export const isCapital = (name: string): boolean => /^\p{Lu}/u.test(name)

/** What holds the last of these names. By convention, a package ends before the first capital. */
export const holderOf = (b: FactsBuilder, parts: ReadonlyArray<string>): Ref => {
  const outer = parts.slice(0, -1)
  const at = outer.some(isCapital) ? outer.findIndex(isCapital) : outer.length
  return outer.slice(at).reduce((ref, name) => b.member(ref, name), b.add("namespace", outer.slice(0, at).join(".")))
}

/**
 * An extension is a member of its type under a key that ends in its package, or in its file if only that can see it.
 * This gives one that is visible here, on any of the receivers.
 */
export const extension = (cx: Context, receivers: Array<Ref>, name: string, suffix: string, otherwise: Ref): Ref => {
  const imported = cx.imports.get(name)
  return [
    ...(cx.extensions.has(name) ? [`${name}${suffix} ${cx.b.path}`] : []),
    ...(imported ? [`${imported.at(-1)}${suffix} ${imported.slice(0, -1).join(".")}`] : []),
    ...cx.packages.map((each) => `${name}${suffix} ${each}`)
  ].reduceRight((next, key) => cx.b.add("lookup", receivers, key, next), otherwise)
}

/** Something outside if a receiver is unknown or has members that we cannot see, and otherwise unknown. */
export const doubtOf = (b: FactsBuilder, receiver: Ref): Ref =>
  b.member(b.add("first", [receiver, OUTSIDE]), "<unseen>")

/** A local, a member of a receiver, an import, or a member of a package. */
export const simpleName = (cx: Context, name: string, prefix = "", suffix = "", otherwise?: Ref): Ref => {
  const { b } = cx
  const key = prefix + name + suffix
  const local = b.scopes.local(key)
  if (local !== undefined) return local
  const [imported, receivers] = [cx.imports.get(name), cx.receivers.map(({ self }) => self)]
  const own = imported ? prefix + imported.at(-1) + suffix : key
  const top = b.add("lookup", imported ? [holderOf(b, imported)] : cx.opened, own, otherwise ?? b.add("builtin", own))
  if (receivers.length === 0) return top
  return b.add("lookup", receivers, key, prefix === "" ? extension(cx, receivers, name, suffix, top) : top)
}

export const typeOf = (cx: Context, node: SyntaxNode | undefined): Ref => {
  const { b } = cx
  if (!node) return UNKNOWN
  if (node.type === "function_type") {
    const at = node.children.findIndex(({ type }) => type === "function_type_parameters")
    const parameters = node.children[at]?.children.map((each) => typeOf(cx, each)) ?? []
    const invoke = b.declaration({ kind: "function", parameters, value: typeOf(cx, node.children.at(-1)) })
    const written = node.children.slice(0, at).find(isType)
    const receiver = written ? typeOf(cx, written) : b.declaration({ kind: "object" })
    return b.declaration({
      kind: "object",
      members: [["invoke()", invoke], [written ? "<this>" : "<plain>", receiver]]
    })
  }
  if (node.type !== "user_type") return typeOf(cx, node.children.find(isType))
  const parts = childrenOf(node, "identifier").map(nameOf)
  const [first = "", ...rest] = parts
  const name = parts.at(-1) ?? ""
  const named = rest.length > 0 && !isCapital(first)
    ? b.add("lookup", [holderOf(b, parts)], `:${name}`, b.add("builtin", `:${name}`))
    : rest.reduce((outer, inner) => b.add("path", outer, `:${inner}`), simpleName(cx, first, ":"))
  return b.add("type", b.refer(named, name, node.line), typeArguments(cx, node))
}

export const typeArguments = (cx: Context, node: SyntaxNode): Array<Ref> =>
  node.ofType("type_arguments")?.children.map((each) => typeOf(cx, each)) ?? []

export const declareTypeParameters = (cx: Context, owner: Declaration, node: SyntaxNode): void => {
  const { b } = cx
  const declared = childrenOf(node.ofType("type_parameters"), "type_parameter").map((each) => {
    const parameter: Declaration = { kind: "typeParameter" }
    const ref = b.declaration(parameter)
    declareLocal(cx, `:${nameOf(each.ofType("identifier"))}`, ref)
    return { parameter, ref, bound: each.children.find(isType) }
  })
  for (const { bound, parameter } of declared) parameter.value = bound ? typeOf(cx, bound) : b.add("builtin", ":Any")
  if (declared.length > 0) owner.typeParameters = declared.map(({ ref }) => ref)
}

export const declareLocal = ({ b }: Context, key: string, value: Ref): void => {
  b.scopes.forget(key)
  b.scopes.declare(key, value)
}

/** Declares a variable, or those that a value is taken apart into, and returns its type. */
export const declareVariable = (cx: Context, node: SyntaxNode | undefined, inferred: Ref): Ref => {
  if (node?.type === "multi_variable_declaration") {
    node.children.forEach((each, index) => declareVariable(cx, each, cx.b.member(inferred, `<${index}`)))
    return inferred
  }
  const value = node?.children.some(isType) ? typeOf(cx, node) : inferred
  if (node) declareLocal(cx, nameOf(node.ofType("identifier")), value)
  return value
}
