/** Kotlin's statements and expressions. */
import { NOTHING, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { invocation, lambda, memberOf } from "./calls.ts"
import { declareClass, declareFunction } from "./declarations.ts"
import { type Context, declareLocal, declareVariable, isType, nameOf, simpleName, typeOf } from "./names.ts"

/** Records what a node declares and calls, and returns its value. `expected` is the type that its place asks for. */
export const walk = (cx: Context, node: SyntaxNode | undefined, expected: Ref = UNKNOWN): Ref => {
  if (!node) return UNKNOWN
  const { b } = cx
  const [first, last] = [node.children[0], node.children.at(-1)]
  const local = (key: string, ref: Ref) => b.scopes.declare(key, b.add("either", [ref]))
  switch (node.type) {
    case "identifier":
      if (node.text === "null") return NOTHING
      if (/^(true|false)$/.test(node.text)) return b.add("builtin", ":Boolean")
      return b.refer(simpleName(cx, nameOf(node)), node.text, node.line)
    case "this_expression":
      return first
        ? cx.receivers.find(({ label }) => label === first.text)?.self ?? UNKNOWN
        : b.add("first", cx.receivers.map(({ self }) => self))
    case "super_expression":
      return first ? typeOf(cx, node) : b.add("super", cx.receivers.find(({ label }) => label !== "")?.self ?? UNKNOWN)
    case "number_literal":
      return b.add("builtin", node.text.endsWith("L") ? ":Long" : ":Int")
    case "float_literal":
      return b.add("builtin", /f$/i.test(node.text) ? ":Float" : ":Double")
    case "character_literal":
      return b.add("builtin", ":Char")
    case "navigation_expression":
    case "callable_reference": {
      const [name, receiver] = [nameOf(last), first === last ? undefined : walk(cx, first)]
      if (!node.has("::")) {
        b.touch(receiver ?? UNKNOWN, name, last ?? node)
        return b.refer(memberOf(cx, receiver ?? UNKNOWN, name), name, node.line)
      }
      b.refer(
        receiver === undefined ? simpleName(cx, name, "", "()") : memberOf(cx, receiver, name, "()"),
        name,
        node.line
      )
      return UNKNOWN
    }
    case "call_expression":
      return invocation(cx, node)
    case "infix_expression": {
      const at = node.children[1] ?? node
      const [named, args] = [memberOf(cx, walk(cx, first), nameOf(at), "()"), [walk(cx, last)]]
      const callee = b.add("overload", named, args)
      b.call(callee, at)
      return b.add("call", callee, args, [], UNKNOWN)
    }
    case "index_expression": {
      const [of = UNKNOWN, ...args] = node.children.map((each) => walk(cx, each))
      return b.add("call", b.add("overload", b.member(of, "get()"), args), args, [], UNKNOWN)
    }
    case "lambda_literal":
      return lambda(cx, node, (index) => b.add("parameter", expected, String(index)), b.member(expected, "<this>"))
    case "parenthesized_expression":
    case "unary_expression":
    case "function_body":
    case "property_delegate":
      return walk(cx, first, expected)
    case "as_expression":
      walk(cx, first)
      return typeOf(cx, last)
    case "binary_expression": {
      const sides = node.children.map((each) => walk(cx, each))
      return node.has("?:") ? b.union(sides) : UNKNOWN
    }
    case "if_expression": {
      const [condition, ...arms] = node.children
      walk(cx, condition)
      const test = condition?.type === "is_expression" && condition.has("is") ? condition.children : []
      return b.union(arms.map((arm, index) => narrowed(cx, index === 0 ? test[0] : undefined, test[1], arm)))
    }
    case "when_expression":
      return b.scopes.within("block", () => {
        const subject = node.ofType("when_subject")
        const [variable, value] = [subject?.ofType("variable_declaration"), subject?.children.at(-1)]
        declareVariable(cx, variable, walk(cx, value))
        return b.union(
          node.children.filter((each) => each !== subject).map((entry) => {
            const [test, ...others] = entry.all("condition")
            for (const each of [test, ...others]) walk(cx, each)
            const type = test?.type === "type_test" && test.has("is") && others.length === 0 ? test : undefined
            return narrowed(cx, variable?.ofType("identifier") ?? value, type, entry.children.at(-1))
          })
        )
      })
    case "property_declaration": {
      const variable = node.children.find(({ type }) => type.endsWith("variable_declaration"))
      declareVariable(cx, variable, last === variable ? UNKNOWN : walk(cx, last, typeOf(cx, variable)))
      return UNKNOWN
    }
    case "for_statement":
      return b.scopes.within("block", () => {
        const [variable, of, body] = node.children.filter(({ type }) => type !== "label" && type !== "annotation")
        declareVariable(cx, variable, b.member(walk(cx, of), "element"))
        return walk(cx, body)
      })
    case "catch_block":
      return b.scopes.within("block", () => {
        declareVariable(cx, node, UNKNOWN)
        return walk(cx, last)
      })
    case "function_declaration":
    case "anonymous_function":
      return declareFunction(cx, node, local)
    case "class_declaration":
    case "object_literal":
      return declareClass(cx, node, local)
    default:
      if (isType(node)) return typeOf(cx, node)
      b.scopes.within("block", () => node.children.forEach((each) => walk(cx, each)))
      if (!node.type.endsWith("string_literal")) return UNKNOWN
      // The grammar takes `$name` for text.
      for (const [, name = ""] of node.text.matchAll(/\$(\p{L}\w*)/gu)) b.refer(simpleName(cx, name), name, node.line)
      return b.add("builtin", ":String")
  }
}

/** Walks a branch in which a variable is known to be of a type. */
const narrowed = (
  cx: Context,
  name: SyntaxNode | undefined,
  type: SyntaxNode | undefined,
  arm: SyntaxNode | undefined
): Ref =>
  cx.b.scopes.within("block", () => {
    if (name?.type === "identifier" && type) {
      declareLocal(cx, nameOf(name), cx.b.add("only", simpleName(cx, nameOf(name)), typeOf(cx, type)))
    }
    return walk(cx, arm)
  })
