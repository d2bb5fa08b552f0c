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
  const [first, last] = [node.children[0], node.children.at(-1)]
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
      return predefined(b, (/ul?$|lu$/i.test(node.text) ? "u" : "") + (/lu?$/i.test(node.text) ? "long" : "int"))
    case "real_literal":
      return predefined(b, /f$/i.test(node.text) ? "float" : /m$/i.test(node.text) ? "decimal" : "double")
    case "member_access_expression":
    case "conditional_access_expression":
    case "element_access_expression": {
      const [receiver, name] = accessOf(cx, node) ?? []
      if (receiver === undefined || !name) {
        walk(cx, last)
        return b.member(operand(cx, node, node.get("expression") ?? node.get("condition")), "this[]")
      }
      b.refer(b.member(receiver, `${keyOf(name)}()`), name.text, name.line)
      return b.refer(b.member(receiver, keyOf(name)), name.text, name.line)
    }
    case "invocation_expression":
      return invocation(cx, node)
    case "object_creation_expression":
    case "implicit_object_creation_expression": {
      const written = node.get("type")
      const type = written ? typeOf(cx, written) : expected
      construct(cx, type, written ? lastName(written) : keyword(node, "new"), node.ofType("argument_list"))
      for (const each of node.ofType("initializer_expression")?.children ?? []) {
        const name = each.type === "assignment_expression" ? each.get("left") : undefined
        walk(cx, name ? each.get("right") : each, name && b.touch(type, name.text, name))
      }
      return type
    }
    case "array_creation_expression":
      walk(cx, node.ofType("initializer_expression"))
      walk(cx, node.get("type")?.get("rank"))
      return typeOf(cx, node.get("type"))
    case "implicit_array_creation_expression":
      return b.builtin(":Array`1", b.add("first", last?.children.map((each) => walk(cx, each)) ?? []))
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
    case "binary_expression": {
      const sides = [walk(cx, node.get("left")), walk(cx, node.get("right"))]
      if (node.has("??")) return b.union(sides)
      if (isCondition(node)) return predefined(b, "bool")
      // An operator may be overloaded to give any type.
      return node.children.some(({ type }) => type.includes("string")) ? predefined(b, "string") : UNKNOWN
    }
    case "variable_declaration": {
      const type = writtenType(cx, node)
      for (const each of node.children.filter((child) => child.type === "variable_declarator")) {
        const target = each.children[0]
        const value = each.has("=") && each.children.length === 1
          ? cx.self ?? UNKNOWN
          : walk(cx, each.children.slice(1).at(-1), type)
        bind(cx, target, type ?? value)
      }
      return UNKNOWN
    }
    case "declaration_expression":
    case "declaration_pattern":
    case "catch_declaration":
    case "recursive_pattern":
    case "var_pattern":
    case "list_pattern":
    case "from_clause": {
      const type = writtenType(cx, node) ?? UNKNOWN
      for (const each of node.children) {
        if (each.field === "name") declareLocal(cx, each, type)
        else if (each.field !== "type") walk(cx, each)
      }
      return type
    }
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

/** `this` is a keyword of the node that holds it, and no child. */
const operand = (cx: Context, parent: SyntaxNode, node: SyntaxNode | undefined, expected?: Ref): Ref =>
  !node && parent.has("this") ? cx.self ?? UNKNOWN : walk(cx, node, expected)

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
  const [list, body] = [node.get("parameters"), node.get("body") ?? node.ofType("block")]
  const parameters = (list?.type === "implicit_parameter" ? [list] : list?.children ?? []).map((each, index) => {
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
