/** Go's statements and expressions. */
import { type Declaration, NOTHING, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { FactsBuilder } from "../../facts/FactsBuilder.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { calledName, itemsOf } from "../expressions.ts"
import { readKey, readNames, readRedeclared } from "./spots.ts"
import { declareTypeParameters, RESULTS, typeOf, withMembers, withSignature } from "./types.ts"

/** Records what a node declares and calls, and returns its value. */
export const walk = (b: FactsBuilder, node: SyntaxNode | undefined): Ref => {
  if (!node) return UNKNOWN
  if (b.names) readNames(b, node)
  switch (node.type) {
    case "identifier":
      return b.refer(b.scopes.use(node.text), node.text, node.line)
    case "nil":
      return NOTHING
    case "int_literal":
    case "float_literal":
    case "rune_literal":
    case "interpreted_string_literal":
    case "raw_string_literal":
    case "true":
    case "false":
    case "iota":
      return OUTSIDE
    case "selector_expression": {
      const name = node.get("field")?.text ?? ""
      const member = b.member(walk(b, node.get("operand")), name)
      b.names?.state(node.get("field"), { kind: "term", ref: member })
      return b.refer(member, name, node.line)
    }
    case "call_expression":
      return call(b, node)
    case "parenthesized_expression":
    case "variadic_argument":
      return walk(b, node.children[0])
    case "unary_expression": {
      const operand = walk(b, node.get("operand"))
      return node.has("<-") ? b.member(operand, "$element") : operand
    }
    case "binary_expression": {
      const [left, right] = [walk(b, node.get("left")), walk(b, node.get("right"))]
      if (/[=<>!]=| [<>] |&&|\|\|/.test(node.tokens)) return OUTSIDE
      // An untyped constant takes the type of the other side.
      return left === OUTSIDE ? right : left
    }
    case "index_expression":
      walk(b, node.get("index"))
      return b.member(walk(b, node.get("operand")), "$index")
    case "slice_expression":
      return node.children.map((child) => walk(b, child))[0] ?? UNKNOWN
    case "composite_literal": {
      const type = node.get("type")
      return literal(b, node.get("body"), typeOf(b, type), /(map|array|slice)_type$/.test(type?.type ?? ""))
    }
    case "type_assertion_expression": {
      walk(b, node.get("operand"))
      const type = typeOf(b, node.get("type"))
      b.names?.flow(UNKNOWN, type)
      return type
    }
    case "return_statement": {
      const values = itemsOf(node.children[0], "expression_list").map((each) => walk(b, each))
      if (values[0] !== undefined) {
        b.names?.flow(values.length > 1 ? b.add("tuple", values) : values[0], b.scopes.use(RESULTS))
      }
      return UNKNOWN
    }
    case "assignment_statement": {
      const targets = itemsOf(node.get("left"), "expression_list").map((each) => walk(b, each))
      const values = valuesOf(b, node.get("right"), b.names ? targets.length : 0)
      targets.forEach((target, index) => b.names?.flow(values[index] ?? NOTHING, target))
      return UNKNOWN
    }
    case "send_statement": {
      const [channel, value] = [walk(b, node.get("channel")), walk(b, node.get("value"))]
      b.names?.flow(value, b.member(channel, "$element"))
      return UNKNOWN
    }
    case "type_conversion_expression":
      return conversion(b, node)
    case "func_literal":
      return b.scopes.within("function", () => {
        const declaration = withSignature(b, { kind: "function" }, node, true)
        walk(b, node.get("body"))
        return b.declaration(declaration)
      })
    case "short_var_declaration":
    case "receive_statement":
      return assign(b, node, (count) => valuesOf(b, node.get("right"), count))
    case "range_clause":
      return assign(b, node, () => {
        const collection = walk(b, node.get("right"))
        // A range over a function yields what that function passes to its callback.
        const yielded = (position: string) => b.add("parameter", b.add("parameter", collection, "0"), position)
        return [["$key", "0"], ["$element", "1"]].map(([role = "", position = ""]) =>
          b.add("first", [b.member(collection, role), yielded(position)])
        )
      })
    case "var_declaration":
    case "const_declaration":
      for (const spec of specsOf(node)) {
        const [names, type] = [spec.all("name"), spec.get("type")]
        const values = valuesOf(b, spec.get("value"), names.length)
        for (const [index, name] of names.entries()) {
          const declared = type && typeOf(b, type)
          if (declared !== undefined) b.names?.flow(values[index] ?? NOTHING, declared)
          b.scopes.declare(name.text, declared ?? values[index] ?? UNKNOWN)
        }
        if (b.names) { for (const name of names) readNames(b, name) }
      }
      return UNKNOWN
    case "type_declaration":
      node.children.forEach((spec) => declareType(b, spec))
      return UNKNOWN
    case "type_switch_statement":
      return b.scopes.within("block", () => typeSwitch(b, node))
    case "block":
    case "if_statement":
    case "for_statement":
    case "expression_switch_statement":
    case "expression_case":
    case "default_case":
    case "communication_case":
      return b.scopes.within("block", () => walkChildren(b, node))
    default:
      return node.type.endsWith("_type") ? b.add("classOf", typeOf(b, node)) : walkChildren(b, node)
  }
}

const walkChildren = (b: FactsBuilder, node: SyntaxNode): Ref => {
  for (const child of node.children) walk(b, child)
  return UNKNOWN
}

/** The braces of a literal. Its bare keys name fields, unless it `isIndexed`. Inner ones may leave out the type of their element. */
const literal = (b: FactsBuilder, body: SyntaxNode | undefined, type: Ref, isIndexed: boolean): Ref => {
  const unkeyed: Array<Ref> = []
  for (const element of body?.children ?? []) {
    const [key, value] = element.type === "keyed_element" ? element.children : [undefined, element]
    const [name] = key?.children ?? []
    if (name?.type === "identifier" && !isIndexed) b.touch(type, name.text, name)
    else walk(b, key)
    if (b.names && name?.type === "identifier" && !isIndexed) readKey(b, name, type)
    const inner = value?.ofType("literal_value")
    const given = inner ? literal(b, inner, b.member(type, "$element"), false) : walk(b, value?.children[0])
    if (!key) unkeyed.push(given)
    else b.names?.flow(given, b.member(type, name?.type === "identifier" && !isIndexed ? name.text : "$element"))
  }
  if (unkeyed.length > 0) b.names?.flow(b.add("tuple", unkeyed), type)
  return type
}

export const specsOf = (node: SyntaxNode): ReadonlyArray<SyntaxNode> =>
  node.children.flatMap((child) => (child.type.endsWith("_list") ? child.children : [child]))

/** The values for `count` names. One call may give them all; anything else gives one and then "ok". */
export const valuesOf = (b: FactsBuilder, list: SyntaxNode | undefined, count: number): Array<Ref> => {
  const nodes = itemsOf(list, "expression_list")
  const values = nodes.map((node) => walk(b, node))
  const [only] = values
  if (only === undefined || values.length >= count) return values
  const isCall = nodes[0]?.type === "call_expression" || nodes[0]?.type === "type_conversion_expression"
  return Array.from(
    { length: count },
    (_, index) => {
      if (isCall) return b.member(only, String(index))
      return index === 0 ? only : OUTSIDE
    }
  )
}

const assign = (b: FactsBuilder, node: SyntaxNode, evaluate: (count: number) => ReadonlyArray<Ref>): Ref => {
  const names = node.get("left")?.children ?? []
  const values = evaluate(names.length)
  for (const [index, name] of names.entries()) {
    if (b.names && node.has(":=")) readRedeclared(b, name)
    if (!node.has(":=")) walk(b, name)
    else if (!b.scopes.declaredHere(name.text)) b.scopes.declare(name.text, values[index] ?? UNKNOWN)
    else b.names?.flow(values[index] ?? NOTHING, b.scopes.use(name.text))
    if (b.names) readNames(b, name)
  }
  return UNKNOWN
}

const call = (b: FactsBuilder, node: SyntaxNode): Ref => {
  let target = node.get("function")
  while (target?.type === "parenthesized_expression") target = target.children[0]
  const given = node.get("arguments")?.children ?? []
  if (target?.type === "identifier" && (target.text === "new" || target.text === "make")) {
    given.slice(1).forEach((each) => walk(b, each))
    return typeOf(b, given[0])
  }
  const callee = walk(b, target)
  const name = calledName(target, "selector_expression", "field")
  if (target?.type === "index_expression") return indexedCall(b, target, callee, given)
  const args = given.map((each) => walk(b, each))
  if (name === target && name?.text === "append") {
    const [list = UNKNOWN, ...added] = args
    if (given.at(-1)?.type !== "variadic_argument") b.names?.flow(b.add("tuple", added), list)
    return list
  }
  args.forEach((value, index) => b.names?.flow(value, b.add("parameter", callee, String(index))))
  // The call of a type converts to it.
  if (args.length === 1) b.names?.flow(args[0] ?? NOTHING, b.add("type", callee, []))
  // A lone call may give several values.
  const isOpen = given.at(-1)?.type === "variadic_argument" ||
    (given.length === 1 && given[0]?.type === "call_expression")
  if (name) b.call(callee, name, isOpen ? -1 : given.length)
  return b.add("call", callee, args, node.get("type_arguments")?.children.map((each) => typeOf(b, each)) ?? [], UNKNOWN)
}

/** `f[x](…)` calls an element of `f`, unless `f` is a function. Then `x` is a type argument. */
const indexedCall = (b: FactsBuilder, target: SyntaxNode, element: Ref, given: ReadonlyArray<SyntaxNode>): Ref => {
  const name = calledName(target.get("operand"), "selector_expression", "field")
  const generic = b.add("invoked", b.ownerAt(element) ?? UNKNOWN, UNKNOWN)
  const args = given.map((each) => walk(b, each))
  if (name) b.call(generic, name)
  const result = b.add("call", generic, args, [typeOf(b, target.get("index"))], UNKNOWN)
  return b.add("first", [result, b.add("call", element, args, [], UNKNOWN)])
}

/** The grammar cannot tell `List[int](x)`, a conversion, from `Map[int](x)`, a call. Resolution can. */
const conversion = (b: FactsBuilder, node: SyntaxNode): Ref => {
  const [type, operand] = [node.get("type"), walk(b, node.get("operand"))]
  const named = type?.type === "generic_type" ? type.get("type") : undefined
  if (!named) return typeOf(b, type)
  const [qualifier, name] = named.children
  const callee = qualifier && name ? b.member(b.scopes.use(qualifier.text), name.text) : b.scopes.use(named.text)
  const typeArgs = type?.get("type_arguments")?.children ?? []
  // It may also be `handlers[name](x)`, where the index is a local.
  if (typeArgs.some((each) => b.scopes.local(each.text) !== undefined && /^[a-z_]/.test(each.text))) {
    return b.result(b.member(callee, "$index"))
  }
  b.call(callee, name ?? named)
  return b.add("call", callee, [operand], typeArgs.map((each) => typeOf(b, each)), UNKNOWN)
}

const typeSwitch = (b: FactsBuilder, node: SyntaxNode): Ref => {
  walk(b, node.get("initializer"))
  const [value, alias] = [walk(b, node.get("value")), node.get("alias")?.text]
  for (const clause of node.children.filter(({ type }) => type === "type_case" || type === "default_case")) {
    b.scopes.within("block", () => {
      const [only, other] = clause.all("type")
      for (const type of clause.all("type")) b.names?.flow(UNKNOWN, typeOf(b, type))
      if (alias !== undefined) b.scopes.declare(alias, only && !other && only.text !== "nil" ? typeOf(b, only) : value)
      if (alias !== undefined) b.names?.state(node.get("alias"), b.names.lexical(alias))
      for (const child of clause.children) if (child.field !== "type") walk(b, child)
    })
  }
  return UNKNOWN
}

export const declareType = (b: FactsBuilder, spec: SyntaxNode, where?: "top"): void => {
  const [name, type] = [spec.get("name"), spec.get("type")]
  if (!name || !type) return
  const hasMembers = type.type === "struct_type" || type.type === "interface_type"
  const isAlias = spec.type === "type_alias"
  const declaration: Declaration = {
    kind: isAlias ? "alias" : "class",
    name: name.text,
    ...(where && !isAlias && { open: true })
  }
  b.scopes.declare(name.text, b.declaration(declaration), where)
  if (b.names) readNames(b, name)
  const concreteKind = hasMembers ? "class" : "type"
  const kind = type.type === "interface_type" ? "interface" : concreteKind
  b.symbol(declaration, { kind, name: name.text, node: spec }, () =>
    b.scopes.within("block", () => {
      declareTypeParameters(b, declaration, spec)
      if (isAlias) declaration.value = typeOf(b, type)
      else if (hasMembers) withMembers(b, declaration, type)
      else declaration.bases = [typeOf(b, type)]
    }))
}
