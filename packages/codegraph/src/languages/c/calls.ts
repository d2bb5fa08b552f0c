/** Calls of functions, methods and constructors. */
import { doubtIf } from "../../facts/doubt.ts"
import { OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import {
  conditionalKey,
  CONSTRUCTOR,
  type Context,
  named,
  partsOf,
  plain,
  POINTEE,
  scopeOf,
  simpleName,
  typeArguments,
  UNINCLUDED,
  valueKey
} from "./names.ts"

/** What an operator gives where a class defines it. A plain pointer or array already stands for that. */
export const through = ({ b }: Context, value: Ref, role = POINTEE): Ref =>
  b.add("first", [b.member(value, role), value])

/** The member that `a.b` or `a->b` names. */
export const fieldOf = (cx: Context, node: SyntaxNode): Ref => {
  const { b } = cx
  const [object, parts] = [node.get("argument"), partsOf(node.get("field"))]
  const key = valueKey(plain(parts.at(-1) ?? node).text)
  const value = cx.walk(cx, object)
  if (parts.length > 1) return b.add("path", scopeOf(cx, parts.slice(0, -1)), key)
  return b.member(node.has("->") && !cx.isC && object?.type !== "this" ? through(cx, value) : value, key)
}

const argumentsOf = (cx: Context, list: SyntaxNode | undefined) =>
  list?.children.map((each) =>
    each.type === "parameter_declaration" ? simpleName(cx, valueKey(each.text), UNKNOWN) : cx.walk(cx, each)
  ) ?? []

/** A macro may stand for any number of arguments. */
const countOf = (list: SyntaxNode | undefined) =>
  !list || list.children.some(({ text, type }) => /ERROR|preproc|pack/.test(type) || /^(?!NULL)[A-Z_]{2}/.test(text))
    ? -1
    : list.children.length

/** The constructor that suits, or the class if it declares none. */
const constructorOf = ({ b }: Context, type: Ref, args: ReadonlyArray<Ref>) =>
  b.add("invoked", b.add("overload", b.member(type, CONSTRUCTOR), args), b.add("classOf", type))

export const construct = (
  cx: Context,
  type: Ref,
  written: SyntaxNode | undefined,
  list: SyntaxNode | undefined
): Ref => {
  const [args, last] = [argumentsOf(cx, list), partsOf(written).at(-1)]
  if (last && !cx.isC && plain(last).type.endsWith("identifier")) cx.b.call(constructorOf(cx, type, args), plain(last))
  return type
}

/** `(*f)(x)` is `f(x)`. */
const unwrapped = (callee: SyntaxNode | undefined) => {
  const inner = callee?.type === "parenthesized_expression" ? callee.children[0] : undefined
  const pointer = inner?.type === "pointer_expression" ? inner.get("argument") : undefined
  return pointer && /^(identifier|field_expression)$/.test(pointer.type) ? pointer : callee
}

export const call = (cx: Context, node: SyntaxNode): Ref => {
  const { b } = cx
  const [target = node, list] = [unwrapped(node.get("function")), node.get("arguments")]
  const isField = target.type === "field_expression"
  const last = partsOf(isField ? target.get("field") : target).at(-1) ?? target
  const at = plain(last)
  const member = isField ? fieldOf(cx, target) : undefined
  const [args, typeArgs] = [argumentsOf(cx, list), typeArguments(cx, last)]
  const resultOf = (callee: Ref) => b.add("call", callee, args, typeArgs, UNKNOWN)
  if (!isField && !/identifier$|^operator_name$/.test(at.type)) return resultOf(cx.walk(cx, target))
  if (/^(static|dynamic|const|reinterpret)_cast$/.test(at.text)) return typeArgs[0] ?? UNKNOWN

  const key = valueKey(at.text)
  const isPlain = !isField && last === target
  const otherwise = /^make_(unique|shared)$/.test(at.text) ? b.add("builtin", key) : UNKNOWN
  const callee = b.add("overload", member ?? named(cx, target, key, otherwise), args)
  if (isField || (isPlain && b.scopes.local(key) !== undefined && b.scopes.local(at.text) === undefined)) {
    b.call(isField ? callee : b.union([callee, OUTSIDE]), at)
    return resultOf(callee)
  }
  const unincluded = isPlain ? b.add("lookup", [b.add("namespace", UNINCLUDED)], key, UNKNOWN) : UNKNOWN
  const type = cx.isC ? OUTSIDE : b.add("type", named(cx, target, at.text, UNKNOWN), typeArgs)
  const doubt = isPlain
    ? doubtIf(b, simpleName({ ...cx, namespace: [], classes: [], opened: [] }, conditionalKey(at.text), UNKNOWN))
    : UNKNOWN
  b.call(
    b.add("either", [b.union([callee, doubt]), unincluded, cx.isC ? OUTSIDE : constructorOf(cx, type, args)]),
    at,
    countOf(list)
  )
  return b.add("first", [resultOf(callee), resultOf(unincluded), type])
}
