/** Python's expressions. */
import { eitherValue, joinTests, type Test } from "../../facts/conditions.ts"
import { type Declaration, NOTHING, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import { containerMethods, WRAP } from "../../facts/steps.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { ifFound } from "../conventions.ts"
import { calledName, itemsOf } from "../expressions.ts"
import { annotationType } from "./annotations.ts"
import { type Context, entryKey } from "./context.ts"
import { frameworkCall } from "./frameworks/hooks.ts"
import { BUILT_IN } from "./prelude.ts"
import { readNames, readParameters } from "./spots.ts"

const OPERATORS = new Map(Object.entries({
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "truediv",
  "//": "floordiv",
  "%": "mod",
  "@": "matmul",
  "**": "pow",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "lshift",
  ">>": "rshift"
}))

/** Past this many items, a literal's further ones add nothing to its type. */
const SAMPLE = 8
/** A table of functions is followed for this many entries. */
const MAX_ENTRIES = 64

const CONTAINER_METHODS = containerMethods({
  adds: ["add", "append", "appendleft", "insert", "put", "setdefault"],
  takes: ["get", "pop", "popleft", "setdefault"],
  lists: ["copy", "values"],
  pairs: ["items"]
})

/** Records the calls in an expression, and returns its value. `expected` is the type that it is passed as. */
export const expression = (c: Context, node: SyntaxNode | undefined, expected: Ref = UNKNOWN): Ref => {
  const { b } = c
  if (!node) return UNKNOWN
  if (b.names) readNames(c, node)
  switch (node.type) {
    case "identifier": {
      const name = node.text
      return b.refer(b.scopes.use(name), name, node.line)
    }
    case "none":
      return NOTHING
    case "attribute": {
      const object = expression(c, node.get("object"))
      const name = node.get("attribute")?.text ?? ""
      b.names?.access(node.get("attribute"), object, name)
      if (name === "__class__") return b.add("classOf", object)
      return (isPath(node) ? b.scopes.narrowed(node.text) : undefined) ??
        b.refer(b.member(object, name), name, node.line)
    }
    case "call":
      return call(c, node)
    case "subscript":
      return subscript(c, node)
    case "parenthesized_expression":
      return expression(c, node.children[0], expected)
    case "await": {
      const value = expression(c, node.children[0])
      return b.add("first", [b.member(value, "$awaited"), value])
    }
    case "list":
    case "set": {
      const items = all(c, node.children)
      return withEntries(c, b.builtin("list", b.union(items.slice(0, SAMPLE))), node.children, items)
    }
    case "tuple":
    case "expression_list": {
      const items = all(c, node.children)
      return withEntries(c, b.add("tuple", items.slice(0, SAMPLE)), node.children, items)
    }
    case "list_splat":
      return elementOf(c, expression(c, node.children[0]))
    case "dictionary": {
      const pairs = node.children.map((pair) => all(c, pair.children))
      const [keys = [], values = []] = [0, 1].map((side) => pairs.map((pair) => pair[side] ?? UNKNOWN))
      const type = b.builtin("dict", b.union(keys.slice(0, SAMPLE)), b.union(values.slice(0, SAMPLE)))
      return withEntries(c, type, node.children.map((pair) => pair.children[1]), values)
    }
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
    case "dictionary_comprehension":
      return b.scopes.within("function", () => comprehension(c, node))
    case "conditional_expression": {
      const [yes, condition, no] = node.children
      const test = conditionOf(c, condition)
      return eitherValue(b, test, (holds) => expression(c, holds ? yes : no, expected))
    }
    case "boolean_operator": {
      const values: Array<Ref> = []
      conditionOf(c, node, values)
      return b.union(node.has("and") ? values.slice(-1) : values)
    }
    case "binary_operator": {
      const [left = UNKNOWN, right = UNKNOWN] = all(c, node.children)
      const method = `__${OPERATORS.get(node.tokens.trim())}__`
      if (b.values.isUnknown(left)) return UNKNOWN
      return left === OUTSIDE
        ? OUTSIDE
        : b.add("first", [b.add("call", b.member(left, method), [right], [], UNKNOWN), left])
    }
    case "named_expression": {
      const value = expression(c, node.get("value"))
      c.assignTo(c, node.get("name"), value, node)
      return value
    }
    case "lambda":
      return b.scopes.within("function", () => {
        node.get("parameters")?.children.forEach((parameter, index) => {
          expression(c, parameter.get("value"))
          b.scopes.declare(parameterName(parameter), b.add("parameter", expected, String(index)))
        })
        if (b.names) readParameters(c, node)
        const declaration: Declaration = { kind: "function", value: expression(c, node.get("body")) }
        return b.declaration(declaration)
      })
    case "yield": {
      const value = expression(c, node.children[0])
      c.function?.yields.push(node.has("from") ? elementOf(c, value) : value)
      return UNKNOWN
    }
    case "string":
    case "concatenated_string":
    case "integer":
    case "float":
    case "true":
    case "false":
    case "comparison_operator":
    case "not_operator":
    case "unary_operator":
      all(c, node.children)
      return OUTSIDE
    default:
      all(c, node.children)
      return UNKNOWN
  }
}

const all = (c: Context, nodes: ReadonlyArray<SyntaxNode>) => nodes.map((each) => expression(c, each))

/** Walks the calls in an annotation, such as those in `Annotated[Cart, Depends(load)]`. Its type is read from its text. */
export const walkMetadata = (c: Context, node: SyntaxNode | undefined): void => {
  if (node?.type === "call") expression(c, node)
  else for (const child of node?.children ?? []) walkMetadata(c, child)
}

/** A literal, with the items past its sample that are names. */
const withEntries = (
  { b }: Context,
  literal: Ref,
  nodes: ReadonlyArray<SyntaxNode | undefined>,
  items: ReadonlyArray<Ref>
): Ref => {
  const named = items.slice(0, MAX_ENTRIES).filter((_, index) => index >= SAMPLE && isPath(nodes[index]))
  return named.length > 0 ? b.values.derived(literal, b.union(named), WRAP) : literal
}

export const parameterName = (node: SyntaxNode): string => {
  if (node.type === "identifier") return node.text
  const inner = node.get("name") ?? node.children[0]
  return inner ? parameterName(inner) : ""
}

export const elementOf = ({ b }: Context, value: Ref): Ref => {
  if (b.values.isUnknown(value)) return b.values.element(value)
  const through = (method: string, next: string) => {
    const iterator = b.result(b.member(value, method))
    return [b.member(iterator, "$element"), b.result(b.member(iterator, next))]
  }
  return b.add("first", [
    b.member(value, "$element"),
    ...through("__iter__", "__next__"),
    ...through("__aiter__", "__anext__")
  ])
}

/** Whether a node is a name, or a short chain of attributes of one: something that a test can narrow. */
export const isPath = (
  node: SyntaxNode | undefined
): node is SyntaxNode & { readonly type: "identifier" | "attribute" } =>
  node?.type === "identifier" ||
  (node?.type === "attribute" && node.end - node.start < 80 && isPath(node.get("object")))

const subscript = (c: Context, node: SyntaxNode): Ref => {
  const { b } = c
  const [value, indexes] = [expression(c, node.get("value")), node.all("subscript")]
  const args = indexes.map((each) => expression(c, each))
  const [index] = indexes
  if (index?.type === "slice") return value
  if (b.values.isUnknown(value)) return b.values.element(value)
  const own = b.add("call", b.member(value, "__getitem__"), args, [], UNKNOWN)
  return b.add("first", [
    ...(index?.type === "string" ? [ifFound(b, b.member(value, entryKey(index.text.slice(1, -1))))] : []),
    own,
    ...(index?.type === "integer" ? [b.member(value, index.text)] : []),
    b.member(value, "$index")
  ])
}

const call = (c: Context, node: SyntaxNode): Ref => {
  const { b } = c
  let target = node.get("function")
  while (target?.type === "parenthesized_expression") target = target.children[0]
  const list = node.get("arguments")
  const given = itemsOf(list, "argument_list")
  const name = calledName(target, "attribute", "attribute")

  if (name === target && name?.text === "super" && c.owner) return b.add("super", c.owner.instance)
  if (name === target && name?.text === "type" && given.length === 1) return b.add("classOf", expression(c, given[0]))
  // The class that `type(name, bases, members)` makes is taken for its first base.
  if (name === target && name?.text === "type" && given.length === 3) {
    return b.add("first", [b.member(all(c, given)[1] ?? UNKNOWN, "0")])
  }
  if (given[0] && given.length === 2 && name?.text === "cast" && /^(t\.|typing\.)?cast$/.test(target?.text ?? "")) {
    expression(c, given[1])
    return annotationType(b, given[0].text, c.owner?.instance)
  }

  const callee = expression(c, target)
  const splatAt = given.findIndex(({ type }) => type.endsWith("_splat"))
  if (name) b.call(callee, name, splatAt === -1 ? given.length : -1)
  else b.values.call(callee, target?.source.lineAt(target.end - 1) ?? node.line)
  const ref = b.reserve()
  const args = given.map((each, index) => {
    const key = each.type === "keyword_argument" ? each.get("name") : undefined
    const keyword = key?.text
    // What a class is given by name is mostly its field of that name.
    if (key && /^\p{Lu}/u.test(name?.text ?? "")) b.touch(ref, key.text, key)
    b.names?.restate(key, { kind: "keyword", call: ref })
    const written = keyword === undefined ? each : each.get("value")
    const value = expression(
      c,
      written,
      written?.type === "lambda" ? b.add("argument", ref, keyword ?? String(index)) : UNKNOWN
    )
    if (!each.type.endsWith("_splat")) b.names?.flow(value, b.add("argument", ref, keyword ?? String(index)))
    return keyword === undefined ? value : b.add("keyword", value, keyword)
  })
  b.set(ref, "call", callee, args, [], UNKNOWN)
  if (!name || !isIdle(c, name, name === target)) b.values.pass(callee, splatAt === -1 ? args : args.slice(0, splatAt))
  if (!name) return ref
  const result = frameworkCall(c, node, name, ref)
  if (name.text === "partial" && args[0] !== undefined) return b.values.derived(result, args[0], "")
  return b.values.throughContainer(CONTAINER_METHODS.get(name.text), callee, args, result)
}

/** Whether a function surely hands its arguments to none of the project's. */
const isIdle = ({ b }: Context, { text }: SyntaxNode, isPlain: boolean): boolean =>
  isPlain ? BUILT_IN.test(text) && !b.scopes.bindings.has(text) : IDLE_METHODS.test(text)

const IDLE_METHODS =
  /^(assert|(join|format|replace|r?split|[lr]?strip|(starts|ends)with|append|extend|pop|setdefault)$)/

const comprehension = (c: Context, node: SyntaxNode): Ref => {
  const inner: Context = {
    ...c,
    function: { self: undefined, returns: [], yields: [], declaredTypes: new Map(), outer: new Set() }
  }
  for (const clause of node.children.slice(1)) {
    if (clause.type === "for_in_clause") {
      c.assignTo(inner, clause.get("left"), elementOf(c, expression(c, clause.get("right"))), clause)
    } else conditionOf(c, clause.children[0])(true)
  }
  const [body] = node.children
  return body?.type === "pair"
    ? c.b.builtin("dict", ...body.children.map((each) => expression(c, each)))
    : c.b.builtin("list", expression(c, body))
}

/** Walks a condition, and returns a function that applies what its being true, or false, tells. */
export const conditionOf = (
  c: Context,
  node: SyntaxNode | undefined,
  values: Array<Ref> = []
): Test => {
  const { b } = c
  if (node?.type === "parenthesized_expression") return conditionOf(c, node.children[0], values)
  if (node?.type === "not_operator") {
    const inner = conditionOf(c, node.children[0])
    values.push(OUTSIDE)
    return (holds) => inner(!holds)
  }
  if (node?.type === "boolean_operator") {
    return joinTests(
      b,
      node.has("and"),
      conditionOf(c, node.get("left"), values),
      () => conditionOf(c, node.get("right"), values)
    )
  }
  const value = expression(c, node)
  values.push(value)
  const [subject, classes] = node?.type === "call" ? node.get("arguments")?.children ?? [] : []
  if (!isPath(subject)) return () => {}
  const before = expression(c, subject)
  if (node?.get("function")?.text !== "isinstance" || !classes) {
    return (holds) => (holds ? b.scopes.narrow(subject.text, b.add("guarded", value, before)) : undefined)
  }
  const type = annotationType(b, classes.text.replaceAll(",", "|").replace(/\|\s*\)/, ""), c.owner?.instance)
  return (holds) => b.scopes.narrow(subject.text, holds ? b.add("only", before, type) : b.add("without", before, type))
}
