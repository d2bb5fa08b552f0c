/** C#'s statements and expressions. */
import { NOTHING, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { choiceOrAssignment, isCondition } from "../expressions.ts"
import { accessOf, construct, invocation, keyword } from "./calls.ts"
import { declareMethod, withLocalFunctions } from "./methods.ts"
import {
  type Context,
  declareLocal,
  keyOf,
  lastName,
  predefined,
  simpleName,
  typeName,
  typeOf,
  writtenType
} from "./names.ts"

const SCOPES = /^((for|using|while|fixed)_statement|catch_clause|switch_(body|expression_arm)|query_expression)$/

/** Records what a node declares and calls, and returns its value. `expected` is the type that its place asks for. */
export const walk = (cx: Context, node: SyntaxNode | undefined, expected: Ref = UNKNOWN): Ref => {
  if (!node) return UNKNOWN
  const { b } = cx
  const [first] = node.children
  switch (node.type) {
    case "identifier":
      return b.refer(simpleName(cx, keyOf(node)), node.text, node.line)
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name":
    case "predefined_type":
      return typeOf(cx, node)
    case "null_literal":
      return NOTHING
    case "boolean_literal":
      return predefined(b, "bool")
    case "character_literal":
      return predefined(b, "char")
    case "integer_literal":
      return predefined(b, integerType(node.text))
    case "real_literal":
      return predefined(b, realType(node.text))
    case "member_access_expression":
    case "conditional_access_expression":
    case "element_access_expression":
      return access(cx, node)
    case "invocation_expression":
      return invocation(cx, node)
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return creation(cx, node, expected)
    case "array_creation_expression":
      walk(cx, node.ofType("initializer_expression"))
      walk(cx, node.get("type")?.get("rank"))
      return typeOf(cx, node.get("type"))
    case "implicit_array_creation_expression": {
      const items = node.children.at(-1)?.children.map((each) => walk(cx, each)) ?? []
      return b.builtin(":Array`1", b.add("first", items))
    }
    case "tuple_expression":
      return b.add("tuple", node.children.map((each) => walk(cx, each.children.at(-1))))
    case "lambda_expression":
    case "anonymous_method_expression":
      return b.scopes.within("function", () => lambda(cx, node, expected))
    case "parenthesized_expression":
    case "postfix_unary_expression":
    case "prefix_unary_expression":
    case "arrow_expression_clause":
      return operand(cx, node, first, expected)
    case "with_expression":
      return node.children.map((each) => walk(cx, each))[0] ?? UNKNOWN
    case "await_expression":
      return b.member(walk(cx, first), "$awaited")
    case "cast_expression":
      walk(cx, node.get("value"))
      return typeOf(cx, node.get("type"))
    case "as_expression":
      walk(cx, node.get("left"))
      return typeOf(cx, node.get("right"))
    case "default_expression":
      return typeOf(cx, node.get("type"))
    case "typeof_expression":
      typeOf(cx, first)
      return predefined(b, "Type")
    case "conditional_expression":
    case "assignment_expression":
      return choiceOrAssignment(cx, walk, node, expected)
    case "binary_expression":
      return binary(cx, node)
    case "variable_declaration":
      declareVariables(cx, node)
      return UNKNOWN
    case "declaration_expression":
    case "declaration_pattern":
    case "catch_declaration":
    case "recursive_pattern":
    case "var_pattern":
    case "list_pattern":
    case "from_clause":
      return pattern(cx, node)
    case "parenthesized_variable_designation":
      bind(cx, node, UNKNOWN)
      return UNKNOWN
    case "let_clause":
    case "join_clause":
    case "join_into_clause":
      declareLocal(cx, node.ofType("identifier"), UNKNOWN)
      return walkChildren(cx, node)
    case "foreach_statement":
      return b.scopes.within("block", () => {
        const element = b.member(operand(cx, node, node.get("right")), "$element")
        bind(cx, node.get("left"), writtenType(cx, node) ?? element)
        return walk(cx, node.get("body"))
      })
    case "return_statement": {
      const value = operand(cx, node, first, cx.result)
      cx.returned?.push(value)
      return UNKNOWN
    }
    case "attribute":
      typeName(cx, node.get("name") ?? node)
      return walk(cx, node.ofType("attribute_argument_list"))
    case "local_function_statement":
      declareMethod(cx, node, () => {})
      return UNKNOWN
    case "block":
      b.scopes.within("block", () => withLocalFunctions(cx, node.children))
      return UNKNOWN
    default:
      if (SCOPES.test(node.type)) return b.scopes.within("block", () => walkChildren(cx, node))
      walkChildren(cx, node)
      return /string_(literal|expression)$/.test(node.type) ? predefined(b, "string") : UNKNOWN
  }
}

/** A number's suffix gives its type. */
const integerType = (literal: string): string => {
  const size = /lu?$/i.test(literal) ? "long" : "int"
  return /ul?$|lu$/i.test(literal) ? `u${size}` : size
}

const realType = (literal: string): string => {
  if (/f$/i.test(literal)) return "float"
  return /m$/i.test(literal) ? "decimal" : "double"
}

/** `a.b`, `a?.b`, `a[i]` or `a?[i]`. */
const access = (cx: Context, node: SyntaxNode): Ref => {
  const { b } = cx
  const member = accessOf(cx, node)
  if (!member) {
    const indexes = node.children.at(-1)
    walk(cx, indexes)
    const owner = operand(cx, node, node.get("expression") ?? node.get("condition"))
    return b.member(owner, "this[]")
  }
  const { name, receiver } = member
  // It may name a method, to make a delegate of it.
  b.refer(b.member(receiver, `${keyOf(name)}()`), name.text, name.line)
  return b.refer(b.member(receiver, keyOf(name)), name.text, name.line)
}

/** `new T(…) { … }`. With no type written, it is the one that its place asks for. */
const creation = (cx: Context, node: SyntaxNode, expected: Ref): Ref => {
  const written = node.get("type")
  const type = written ? typeOf(cx, written) : expected
  const name = written ? lastName(written) : keyword(node, "new")
  construct(cx, type, name, node.ofType("argument_list"))
  for (const item of node.ofType("initializer_expression")?.children ?? []) {
    const member = item.type === "assignment_expression" ? item.get("left") : undefined
    if (member) walk(cx, item.get("right"), cx.b.touch(type, member.text, member))
    else walk(cx, item)
  }
  return type
}

const binary = (cx: Context, node: SyntaxNode): Ref => {
  const { b } = cx
  const sides = [walk(cx, node.get("left")), walk(cx, node.get("right"))]
  if (node.has("??")) return b.union(sides)
  if (isCondition(node)) return predefined(b, "bool")
  if (node.children.some(({ type }) => type.includes("string"))) return predefined(b, "string")
  // An operator may be overloaded to give any type.
  return UNKNOWN
}

const declareVariables = (cx: Context, node: SyntaxNode): void => {
  const type = writtenType(cx, node)
  for (const declarator of node.children.filter((child) => child.type === "variable_declarator")) {
    const [target, ...rest] = declarator.children
    // In `var x = this`, the value is a keyword and no child.
    const isThis = declarator.has("=") && declarator.children.length === 1
    const value = isThis ? cx.self ?? UNKNOWN : walk(cx, rest.at(-1), type)
    bind(cx, target, type ?? value)
  }
}

/** Something that has a type, and may give a value of it a name, as in `is Cart cart`, `out Cart cart` or `catch (Error e)`. */
const pattern = (cx: Context, node: SyntaxNode): Ref => {
  const type = writtenType(cx, node) ?? UNKNOWN
  for (const child of node.children) {
    if (child.field === "name") declareLocal(cx, child, type)
    else if (child.field !== "type") walk(cx, child)
  }
  return type
}

/** `this` is a keyword of the node that holds it, and no child. */
const operand = (cx: Context, parent: SyntaxNode, node: SyntaxNode | undefined, expected?: Ref): Ref => {
  if (!node && parent.has("this")) return cx.self ?? UNKNOWN
  return walk(cx, node, expected)
}

const walkChildren = (cx: Context, node: SyntaxNode): Ref => {
  for (const child of node.children) walk(cx, child)
  return UNKNOWN
}

/** Declares a name, or those that a tuple is taken apart into. */
const bind = (cx: Context, target: SyntaxNode | undefined, value: Ref): void => {
  if (target?.type === "identifier") declareLocal(cx, target, value)
  else if (target?.type === "tuple_expression") walk(cx, target)
  else target?.children.forEach((each, index) => bind(cx, each, cx.b.member(value, String(index))))
}

const lambda = (cx: Context, node: SyntaxNode, expected: Ref): Ref => {
  const { b } = cx
  const list = node.get("parameters")
  const body = node.get("body") ?? node.ofType("block")
  const written = list?.type === "implicit_parameter" ? [list] : list?.children ?? []
  const parameters = written.map((each, index) => {
    const value = writtenType(cx, each) ?? b.add("parameter", expected, String(index))
    declareLocal(cx, lastName(each), value)
    return value
  })
  const returned: Array<Ref> = []
  const value = walk({ ...cx, result: UNKNOWN, returned }, body)
  return b.declaration({
    kind: "function",
    ...(list && { parameters }),
    value: body?.type === "block" ? b.union(returned) : value
  })
}
