/** C#'s calls, of methods and of constructors. */
import { doubtIf } from "../../facts/doubt.ts"
import { type Ref, UNKNOWN } from "../../facts/Facts.ts"
import { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { CONSTRUCTOR, type Context, extending, keyOf, lastName, simpleName, typeArguments } from "./names.ts"

/** Every type has these too, whatever it declares. */
const OF_OBJECT = /^(Equals|GetHashCode|GetType|ToString)$/

/** The receiver and the name of `a.b` or `a?.b`. */
export const accessOf = (cx: Context, node: SyntaxNode): readonly [Ref, SyntaxNode] | undefined => {
  const name = (node.ofType("member_binding_expression") ?? node).get("name")
  if (!name || !node.type.endsWith("_access_expression")) return undefined
  const [object, self = UNKNOWN] = [node.get("expression") ?? node.get("condition"), cx.self]
  return [object ? cx.walk(cx, object) : node.has("base") ? cx.b.add("super", self) : self, name]
}

const call = (cx: Context, named: Ref, list: SyntaxNode | undefined, typeArgs: ReadonlyArray<Ref> = []) => {
  const { b } = cx
  const args: Array<Ref> = []
  const callee = b.add("overload", named, args)
  const result = b.add("call", callee, args, typeArgs, UNKNOWN)
  for (const each of argumentsIn(list)) {
    const [name, value] = [each.get("name")?.text, each.children.find(({ field }) => field !== "name")]
    const isLambda = value?.type === "lambda_expression"
    const given = value
      ? cx.walk(cx, value, isLambda ? b.add("argument", result, name ?? String(args.length)) : UNKNOWN)
      : cx.self ?? UNKNOWN
    args.push(name === undefined ? given : b.add("keyword", given, name))
  }
  return { args, callee, result, count: args.length }
}

const argumentsIn = (list: SyntaxNode | undefined) => list?.children.filter(({ type }) => type === "argument") ?? []

/** All that `using static` brings compete, a library's unseen overloads too, unless a type around the call has the name. */
const rivals = ({ b, self, statics }: Context, key: string, args: ReadonlyArray<Ref>) => {
  if (statics.length < 2 || b.scopes.local(key) !== undefined) return UNKNOWN
  const overload = (named: Ref) => b.add("overload", named, args)
  const own = overload(b.add("lookup", [self ?? UNKNOWN], key, UNKNOWN))
  return b.add("either", [own, b.union(statics.map((type) => overload(b.member(type, key))))])
}

export const invocation = (cx: Context, node: SyntaxNode): Ref => {
  const { b } = cx
  const [target = node, list] = [node.get("function"), node.get("arguments")]
  const [receiver, name = target] = accessOf(cx, target) ?? []
  // What is not a method's name, or is a local's, holds a delegate.
  if (
    receiver === undefined &&
    (!/^(identifier|generic_name)$/.test(name.type) || b.scopes.local(keyOf(name)) !== undefined)
  ) {
    return call(cx, target === node ? UNKNOWN : cx.walk(cx, target), list).result
  }
  const [key, at] = [`${keyOf(name)}()`, lastName(name)]
  // It may be a field that holds a delegate.
  if (receiver !== undefined) b.touch(receiver, keyOf(name), at)
  // Where an extension method is out of scope, the call may mean a library's.
  const unseen = (of: Ref) =>
    b.add("lookup", cx.places, extending(key), doubtIf(b, b.add("lookup", [of], extending(key), UNKNOWN)))
  const named = receiver === undefined
    ? simpleName(cx, key)
    : b.member(b.union([receiver, unseen(receiver)]), key)
  const { args, callee, count, result } = call(cx, named, list, typeArguments(cx, name))
  const chosen = receiver === undefined
    ? b.add("either", [b.union([callee, rivals(cx, key, args)])])
    : callee
  b.call(chosen, at, OF_OBJECT.test(at.text) ? -1 : count)
  return result
}

/** The edge goes to the constructor that suits, or to the class if it declares none. */
export const construct = (cx: Context, type: Ref, name: SyntaxNode, list: SyntaxNode | undefined): void => {
  const { b } = cx
  const { callee, count } = call(cx, b.member(type, CONSTRUCTOR), list)
  b.call(b.add("invoked", callee, b.add("classOf", type)), name, count)
}

/** The first `word` in a node as a node of its own, since the tree leaves keywords out. */
export const keyword = (node: SyntaxNode, word: string): SyntaxNode => {
  const start = node.start + node.text.indexOf(word)
  return new SyntaxNode(node.source, word, "", start, start + word.length)
}
