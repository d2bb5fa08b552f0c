/** Expressions, and what conditions tell of the values in them. */
import { eitherValue, joinTests, type Test } from "../../facts/conditions.ts"
import { type Declaration, NOTHING, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { assignment } from "./assignments.ts"
import { defineClass, objectLiteral, withOwnName } from "./classes.ts"
import { declareByCall, isExports, ownExports, required } from "./commonJs.ts"
import { awaited, type Context, isPath, keyOf, primitive, typeName, unwrap } from "./context.ts"
import { noteArguments } from "./flows.ts"
import { enter, fillFunction } from "./functions.ts"
import { typeOf } from "./types.ts"

export const expression = (c: Context, node: SyntaxNode | undefined, expected: Ref = UNKNOWN): Ref => {
  const { b } = c
  const all = (nodes: ReadonlyArray<SyntaxNode>) => nodes.map((each) => expression(c, each))
  if (!node) return UNKNOWN
  if (isExports(node) && b.scopes.local(node.text) === undefined && !b.scopes.bindings.has(node.text)) {
    return ownExports(c)
  }
  switch (node.type) {
    case "identifier":
      return b.refer(b.scopes.use(node.text), node.text, node.line)
    case "this":
      return c.self ?? UNKNOWN
    case "super":
      return c.instance === undefined ? UNKNOWN : b.add("super", c.isStatic ? b.add("classOf", c.instance) : c.instance)
    case "null":
    case "undefined":
      return NOTHING
    case "member_expression":
    case "nested_identifier": {
      const [object, name] = [ownerOf(c, node.get("object")), node.get("property")?.text ?? ""]
      if (name === "constructor") return b.add("classOf", object)
      const narrowed = isPath(node) ? b.scopes.narrowed(node.text) : undefined
      if (narrowed !== undefined) return narrowed
      const [member, owner] = [b.member(object, name), node.get("object")]
      if (owner?.type === "identifier" && c.narrowings?.every(({ narrowable }) => !narrowable.has(owner.text))) {
        b.unnarrowed.push(member)
      }
      return b.refer(member, name, node.line)
    }
    case "subscript_expression": {
      const [object, index] = [expression(c, node.get("object")), node.get("index")]
      expression(c, index)
      const element = b.member(object, "$index")
      return index?.type === "string" || index?.type === "number"
        ? b.add("first", [b.touch(object, keyOf(index), index), element])
        : element
    }
    case "call_expression":
    case "new_expression":
      return call(c, node, expected)
    case "parenthesized_expression":
    case "non_null_expression":
    case "instantiation_expression":
      return expression(c, node.children[0], expected)
    case "as_expression":
    case "satisfies_expression":
    case "type_assertion": {
      const [value, written] = node.type === "type_assertion"
        ? [node.children[1], node.children[0]?.children[0]]
        : node.children
      const type = written && typeOf(c, written)
      const own = expression(c, value, type ?? expected)
      // A cast to `any` hides the type from the compiler, but the value is still what it was.
      return node.type === "satisfies_expression" || type === undefined || (type === UNKNOWN && !b.isReviewed)
        ? own
        : type
    }
    case "await_expression":
      return awaited(c, expression(c, node.children[0]))
    case "arrow_function":
    case "function_expression":
    case "generator_function": {
      const declaration: Declaration = { kind: "function" }
      const [ref, name] = [b.declaration(declaration), node.get("name")]
      const self = expected === UNKNOWN || node.type === "arrow_function"
        ? undefined
        : b.add("parameter", expected, "this")
      const fill = () =>
        withOwnName(c, node, ref, () => fillFunction(enter(c, node, self), declaration, node, { expected }))
      if (name) {
        b.symbol(declaration, { kind: "function", name: name.text, node, at: name, body: node.get("body") }, fill)
      } else fill()
      return ref
    }
    case "class": {
      const name = node.get("name")
      return defineClass(c, node, name && { name: name.text, node, at: name })
    }
    case "object":
      return objectLiteral(c, node, expected)
    case "array": {
      const wanted = expected === UNKNOWN ? UNKNOWN : b.member(expected, "$element")
      const items = node.children.map((each) => expression(c, each, wanted)).slice(0, 8)
      const isTuple = items.length > 1 && items.length < 8 && !node.ofType("spread_element")
      return isTuple ? b.add("tuple", items) : b.builtin(typeName("Array"), b.union(items))
    }
    case "spread_element":
      return b.member(expression(c, node.children[0]), "$element")
    case "ternary_expression": {
      const test = conditionOf(c, node.get("condition"))
      return eitherValue(b, test, (holds) => expression(c, node.get(holds ? "consequence" : "alternative"), expected))
    }
    case "binary_expression": {
      if (node.has("??")) return b.union(node.children.map((each) => expression(c, each, expected)))
      if (!node.has("&&") && !node.has("||")) return (all(node.children), OUTSIDE)
      const values: Array<Ref> = []
      conditionOf(c, node, values)
      return b.union(node.has("&&") ? values.slice(-1) : values)
    }
    case "assignment_expression":
    case "augmented_assignment_expression":
      return assignment(c, node)
    case "sequence_expression":
      return all(node.children).at(-1) ?? UNKNOWN
    case "yield_expression": {
      const value = expression(c, node.children[0])
      c.function?.yields.push(node.has("*") ? b.member(value, "$element") : value)
      return UNKNOWN
    }
    case "decorator":
    case "jsx_opening_element":
    case "jsx_self_closing_element": {
      // Applying a decorator and rendering a component both call it. A lower-case tag is markup.
      const named = node.type === "decorator" ? node.children[0] : node.get("name")
      const isCall = isPath(named) &&
        (node.type === "decorator" || named.type !== "identifier" || !/^[a-z]/.test(named.text))
      const callee = expression(c, named)
      if (isCall) b.call(callee, named.get("property") ?? named)
      const props = isCall ? b.add("parameter", callee, "0") : OUTSIDE
      for (const attribute of node.children.filter((each) => each !== named)) {
        const [name, value] = attribute.type === "jsx_attribute" ? attribute.children : [undefined, attribute]
        expression(
          c,
          value?.type === "jsx_expression" ? value.children[0] : value,
          name ? b.touch(props, name.text, name) : UNKNOWN
        )
      }
      return OUTSIDE
    }
    case "string":
    case "number":
      return primitive(c, node.type)
    case "true":
    case "false":
      return primitive(c, "boolean")
    case "regex":
    case "jsx_closing_element":
      return OUTSIDE
    case "template_string":
    case "unary_expression":
    case "update_expression":
    case "jsx_element":
      all(node.children)
      return OUTSIDE
    default:
      for (const child of node.children) c.statement(c, child)
      return UNKNOWN
  }
}

/** The grammar reads `a - b!.c` as a member of `a - b`. */
const ownerOf = (c: Context, node: SyntaxNode | undefined): Ref => {
  const inner = node?.type === "non_null_expression" ? node.children[0] : undefined
  if (inner?.type !== "binary_expression" || /&&|\|\||\?\?/.test(inner.tokens)) return expression(c, node)
  expression(c, inner.get("left"))
  return expression(c, inner.get("right"))
}

const calledName = (target: SyntaxNode | undefined) => {
  if (target?.type === "identifier" || target?.type === "super") return target
  const index = target?.type === "subscript_expression" ? target.get("index") : undefined
  return index?.type === "string"
    ? index.children[0]
    : target?.type === "member_expression"
    ? target.get("property")
    : undefined
}

const call = (c: Context, node: SyntaxNode, expected: Ref): Ref => {
  const { b } = c
  const written = node.get("function") ?? node.get("constructor")
  // The grammar reads `await f<T>(x)` as a call of `await f`.
  const isAwaited = written?.type === "await_expression"
  const inner = isAwaited ? written.children[0] : written
  // Compilers write `(0, a.f)()` to call `f` with no `this`.
  const target = unwrap(inner)?.type === "sequence_expression" ? unwrap(inner)?.children.at(-1) : unwrap(inner)
  const list = node.get("arguments")
  const given = list?.type === "arguments" ? list.children : list ? [list] : []
  if (given[0]?.type === "string" && target?.type === "import") {
    return b.builtin(typeName("Promise"), b.add("module", keyOf(given[0])))
  }
  if (given[0]?.type === "string" && target?.text === "require") return required(c, keyOf(given[0]))

  let name = calledName(target)
  let callee: Ref
  const object = target?.get("object")
  if (target?.type === "super") callee = c.base ?? UNKNOWN
  else if (object && name && /^(call|apply|bind)$/.test(name.text)) {
    // `f.call(…)` calls `f`, unless `f` is an object with a method of that name.
    const owner = expression(c, object)
    const method = b.member(owner, name.text)
    b.call(method, name)
    const passed = given.map((each) => expression(c, each))
    if (name.text === "bind") return b.add("invoked", owner, b.result(method))
    const isDirect = name.text === "call" && !list?.ofType("spread_element")
    name = isPath(object) ? object.get("property") ?? object : undefined
    callee = b.add("invoked", owner, UNKNOWN)
    if (name) b.call(callee, name)
    if (isDirect) noteArguments(c, given.slice(1), passed.slice(1), callee, false)
    return b.result(b.add("first", [callee, method]))
  } else callee = expression(c, inner)
  const isCounted = list?.type !== "template_string" && !list?.ofType("spread_element")
  if (name) b.call(callee, name, isCounted ? given.length : -1)

  const ref = b.reserve()
  const args = given.map((each, index) =>
    expression(c, each, isPath(each) ? UNKNOWN : b.add("argument", ref, String(index)))
  )
  if (isPath(target)) declareByCall(c, target.text, given, args)
  const typeArgs = node.get("type_arguments")?.children.map((each) => typeOf(c, each)) ?? []
  const isNew = node.type === "new_expression" || target?.type === "super"
  b.set(ref, isNew ? "new" : "call", callee, args, typeArgs, expected)
  if (isCounted) noteArguments(c, given, args, callee, isNew)
  return isAwaited ? awaited(c, ref) : ref
}

/** Walks a condition, and returns a function that applies what its being true, or false, tells. */
export const conditionOf = (
  c: Context,
  node: SyntaxNode | undefined,
  values: Array<Ref> = []
): Test => {
  const { b } = c
  if (node?.type === "parenthesized_expression") return conditionOf(c, node.children[0], values)
  if (node?.type === "unary_expression" && node.has("!")) {
    const inner = conditionOf(c, node.children[0])
    values.push(OUTSIDE)
    return (holds) => inner(!holds)
  }
  if (node?.type === "binary_expression" && (node.has("&&") || node.has("||"))) {
    return joinTests(
      b,
      node.has("&&"),
      conditionOf(c, node.get("left"), values),
      () => conditionOf(c, node.get("right"), values)
    )
  }

  const value = expression(c, node)
  values.push(value)
  const [left, right] = [node?.get("left"), node?.get("right")]
  const narrowing = (subject: SyntaxNode | undefined, narrow: (before: Ref, holds: boolean) => Ref) => {
    if (!isPath(subject) || subject.type === "this") return () => {}
    const before = expression(c, subject)
    return (holds: boolean) => b.scopes.narrow(subject.text, narrow(before, holds))
  }
  if (node?.has("instanceof") && isPath(right)) {
    const named = expression(c, right)
    const type = b.add("first", [b.add("type", named, []), b.add("new", named, [], [], UNKNOWN)])
    return narrowing(left, (before, holds) => b.add(holds ? "only" : "without", before, type))
  }
  if (left?.has("typeof") && /^["'](string|number|boolean|bigint|symbol)/.test(right?.text ?? "")) {
    return narrowing(left.children[0], (before, holds) => (holds !== node?.tokens.includes("!=") ? OUTSIDE : before))
  }
  const subject = node?.type === "call_expression" ? node.get("arguments")?.children[0] : undefined
  return narrowing(subject, (before, holds) => (holds ? b.add("guarded", value, before) : before))
}
