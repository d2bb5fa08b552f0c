/** C#'s methods, constructors, operators and local functions. */
import { type Declaration, NOTHING, OUTSIDE, type Ref } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { functionKind } from "../expressions.ts"
import { construct, keyword } from "./calls.ts"
import {
  CONSTRUCTOR,
  type Context,
  declareLocal,
  declareTypeParameters,
  extending,
  flatten,
  typeKey,
  typeOf,
  typeParametersOf,
  withArity
} from "./names.ts"

/** What the name of a type that no argument fits starts with. */
export const MARK = ":twin__"

export type Bind = (name: string, ref: Ref) => void

export const hasModifier = (node: SyntaxNode, word: string): boolean =>
  node.children.some(({ text, type }) => type === "modifier" && text === word)

/** Declares them as locals, and returns what a function that takes them says of them. */
export const declareParameters = (cx: Context, list: SyntaxNode | undefined) => {
  const nodes = list?.children.filter(({ type }) => type === "parameter") ?? []
  const parameters = nodes.map((each) => typeOf(cx, each.get("type")))
  const names = nodes.flatMap((each) => each.all("name"))
  const required = nodes.filter((each) => !each.has("=") && !/^\[.*Optional/.test(each.text)).length
  names.forEach((name, index) => declareLocal(cx, name, parameters[index] ?? OUTSIDE))
  // The grammar gives the parts of a `params` parameter to the list itself.
  const rest = list?.get("name")
  if (rest) {
    const type = typeOf(cx, list?.get("type"))
    declareLocal(cx, rest, type)
    parameters.push(cx.b.union([cx.b.member(type, "$element"), type]))
  }
  return {
    parameters,
    parameterNames: names.map(({ text }) => text),
    required,
    takes: [required, rest ? -1 : parameters.length],
    ...(rest && { variadic: true })
  } satisfies Partial<Declaration>
}

/** A generic method answers to its plain name too, if the arguments can tell all its type parameters. */
const keysOf = (node: SyntaxNode): Array<string> => {
  if (node.type === "constructor_declaration") return hasModifier(node, "static") ? [] : [CONSTRUCTOR]
  const name = node.get("name")?.text
  if (name === undefined || node.type === "destructor_declaration" || node.ofType("explicit_interface_specifier")) {
    return []
  }
  if (hasModifier(node, "partial") && !node.get("body")) return []
  const [generics, words] = [typeParametersOf(node), node.get("parameters")?.text.split(/[^\p{L}\d_]+/u)]
  const counts = generics.every((each) => words?.includes(each)) ? [generics.length, 0] : [generics.length]
  return [...new Set(counts)].map((count) => `${withArity(name, count)}()`)
}

/** Walks statements. A local function is known throughout them. */
export const withLocalFunctions = (cx: Context, statements: ReadonlyArray<SyntaxNode>): void => {
  const { b } = cx
  const steps = flatten(statements).map((node) => {
    if (node.type !== "local_function_statement") return () => cx.walk(cx, node)
    const ref = b.reserve()
    for (const key of keysOf(node)) b.scopes.declare(key, b.add("either", [ref]))
    return () => declareMethod(cx, node, (_, own) => b.set(ref, "union", [own]))
  })
  for (const step of steps) step()
}

export const declareMethod = (cx: Context, node: SyntaxNode, bind: Bind): void => {
  const { b } = cx
  const [at = keyword(node, "operator"), body, list] = [node.get("name"), node.get("body"), node.get("parameters")]
  const declaration: Declaration = { kind: "function" }
  const [ref, keys] = [b.declaration(declaration), keysOf(node)]
  for (const key of keys) bind(key, ref)
  const kind = functionKind(!node.type.startsWith("local"), node.type === "constructor_declaration")
  const written = list?.children.filter(({ field }) => field !== "name") ?? []
  const receiver = written.find((each) => hasModifier(each, "this"))
  b.symbol(
    declaration,
    { kind, name: at.text, node, at, body, arity: written.length },
    () =>
      b.scopes.within("function", () => {
        declareTypeParameters(cx, declaration, node)
        const own = declareParameters(cx, list)
        const result = kind === "constructor" ? OUTSIDE : typeOf(cx, node.get("returns") ?? node.get("type"))
        Object.assign(declaration, own, { value: result })
        if (receiver) extend(cx, node, receiver, declaration, keys)
        if (!b.withBodies) return
        const [chained, self = OUTSIDE] = [node.ofType("constructor_initializer"), cx.self]
        if (chained) {
          const isBase = chained.has("base")
          construct(
            cx,
            isBase ? b.member(self, "<base>") : self,
            keyword(chained, isBase ? "base" : "this"),
            chained.children[0]
          )
        }
        for (const each of node.children) if (each.type === "attribute_list") cx.walk(cx, each)
        const wanted = hasModifier(node, "async") ? b.member(result, "$awaited") : result
        cx.walk({ ...cx, result: wanted, returned: [] }, body, wanted)
      })
  )
}

/** Adds an extension method, less its first parameter, to the type of that. */
const extend = (cx: Context, node: SyntaxNode, receiver: SyntaxNode, method: Declaration, keys: Array<string>) => {
  const { b, prefix } = cx
  const [target = OUTSIDE, ...parameters] = method.parameters ?? []
  const required = (method.required ?? 1) - 1
  // A last parameter that nothing fits keeps it from being taken to override an inherited method, or another class's.
  const mark = `${MARK} ${prefix} ${
    node.get("parameters")?.children.slice(1).map((each) => each.get("type")?.text).join()
  }`
  const ref = b.declaration({
    ...method,
    parameters: method.variadic ? parameters : [...parameters, b.add("builtin", mark)],
    parameterNames: method.parameterNames?.slice(1) ?? [],
    required,
    takes: [required, method.variadic ? -1 : parameters.length]
  })
  const name = typeKey(receiver.get("type") ?? receiver)
  const isForAll = name === ":Object" || typeParametersOf(node).includes(name.slice(1))
  const members = keys.flatMap((key): Array<[string, Ref]> => {
    b.declareIn(prefix.replace(/\.?[^.]*$/, ""), extending(key), NOTHING)
    return [[key, ref], [extending(key), b.declaration({ kind: "function" })]]
  })
  b.extend(target, isForAll ? "" : name, { kind: "object", members })
}
