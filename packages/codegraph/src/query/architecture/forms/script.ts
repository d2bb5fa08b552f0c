/** JavaScript and TypeScript as forms. Both kinds of module export through `exports`. */
import type { SyntaxNode } from "../../../facts/syntax/SyntaxNode.ts"
import {
  assign,
  block,
  define,
  type Dialect,
  dialect,
  type Entries,
  EXPORTS,
  type Form,
  ITEMS,
  member,
  method,
  name,
  type Slot,
  unpacking,
  unquote,
  VALUES
} from "./Form.ts"

const first = (node: SyntaxNode) => node.children[0] && lower(node.children[0])
const keyOf = (node: SyntaxNode | undefined) => (node?.type === "string" ? unquote(node) : node?.text ?? "")
const decoratorsOf = (node: SyntaxNode) => node.children.filter(({ type }) => type === "decorator").map(lower)

const slot = (node: SyntaxNode): Slot => ({
  node,
  name: (node.get("pattern") ?? node.get("left") ?? node.get("name") ?? node.get("property") ?? node).text,
  type: node.get("type") && field(node, "type"),
  value: node.get("value") ? field(node, "value") : node.get("right") && field(node, "right"),
  decorators: decoratorsOf(node)
})

/** A body that starts by taking apart what a pattern is given, which is under the pattern's text. */
const destructuring = (pattern: SyntaxNode, body: Form) => {
  const parts = /^(array|object)_pattern$/.test(pattern.type) ? pattern.children : []
  return unpacking(
    pattern.text,
    parts.map((
      each,
      index
    ) => [
      pattern.type === "array_pattern" ? String(index) : keyOf(each.get("key") ?? each),
      each.get("value") ?? each
    ]),
    body
  )
}

const callable = (node: SyntaxNode): Form => {
  const parameters = node.get("parameters")?.children ?? node.all("parameter")
  const [written, isExpression] = [field(node, "body"), node.get("body")?.type !== "statement_block"]
  const body: Form = isExpression ? { node, is: "return", value: written } : written
  return {
    node,
    is: "function",
    name: keyOf(node.get("name")),
    parameters: parameters.map(slot),
    decorators: [],
    body: parameters.reduce((rest, each) => destructuring(each.get("pattern") ?? each.get("left") ?? each, rest), body)
  }
}

const classOf = (node: SyntaxNode, outer = node): Form => {
  const members: Array<Slot> = []
  let decorators: Array<Form> = []
  for (const child of node.get("body")?.children ?? []) {
    if (child.type === "decorator") decorators.push(lower(child))
    else {
      const own = slot(child)
      const value = child.type === "method_definition" ? callable(child) : own.value
      members.push({ ...own, value, decorators: [...decorators, ...decoratorsOf(child)] })
      decorators = []
    }
  }
  const heritage = node.ofType("class_heritage")?.children ?? []
  return {
    node,
    is: "class",
    name: node.get("name")?.text ?? "default",
    bases: heritage.flatMap((each) => (each.type.endsWith("_clause") ? each.children : [each])).map(lower),
    decorators: [...new Set([outer, node])].flatMap(decoratorsOf),
    members
  }
}

const declared = (node: SyntaxNode, value: Form) => define(node, node.get("name")?.text ?? "default", value)

const entriesOf = (node: SyntaxNode): Entries =>
  node.children.map((child) => {
    if (child.type === "method_definition") return [keyOf(child.get("name")), callable(child)]
    if (child.get("value")) return [keyOf(child.get("key") ?? child.get("name")), field(child, "value")]
    return [child.text, lower(child)]
  })

const call = (node: SyntaxNode): Form | undefined => {
  const callee = node.get("function") ?? node.get("constructor")
  const args = node.get("arguments")?.children ?? []
  if (!callee) return undefined
  if (/^(require|import)$/.test(callee.text) && args[0]?.type === "string") {
    return { node, is: "import", from: unquote(args[0]) }
  }
  if (/^Object\.(values|entries)$/.test(callee.text) && args[0]) {
    return method(node, lower(args[0]), callee.text.endsWith("values") ? VALUES : ITEMS)
  }
  // Compilers wrap their imports in helpers of these names.
  if (/^(\w+\.)?_+(interopRequire|import|toESM)\w*$/.test(callee.text) && args[0]) return lower(args[0])
  return {
    node: callee.get("property") ?? node,
    whole: node,
    is: "call",
    callee: lower(callee),
    args: args.map(lower),
    named: []
  }
}

const declarator = (node: SyntaxNode): Form => {
  const [target, value] = [node.get("name") ?? node, field(node, "value")]
  if (target.type !== "object_pattern") return assign(node, name(target), value, true)
  const whole = name(node, "<destructured>")
  const parts = target.children.map((each) =>
    assign(each, name(each.get("value") ?? each), member(each, whole, keyOf(each.get("key") ?? each)), true)
  )
  return block(node, [assign(node, whole, value, true), ...parts])
}

const moduleOf = (node: SyntaxNode, specifiers: ReadonlyArray<SyntaxNode>): Form => ({
  node,
  is: "import",
  from: unquote(node.get("source")),
  typesOnly: node.has("type") || (specifiers.length > 0 && specifiers.every((each) => each.has("type")))
})

const importOf = (node: SyntaxNode): Form => {
  const required = node.ofType("import_require_clause")
  if (required) return define(node, required.children[0]?.text ?? "", moduleOf(required, []))
  const clauses = node.ofType("import_clause")?.children ?? []
  const module = moduleOf(node, clauses.flatMap((each) => (each.type === "named_imports" ? each.children : [each])))
  const names = clauses.flatMap((clause) => {
    if (clause.type === "identifier") return [define(clause, clause.text, member(clause, module, "default"))]
    if (clause.type !== "named_imports") return [define(clause, clause.children[0]?.text ?? "", module)]
    return clause.children.map((each) =>
      define(each, keyOf(each.get("alias") ?? each.get("name")), member(each, module, keyOf(each.get("name"))))
    )
  })
  return block(node, clauses.length > 0 ? names : [module])
}

const exportOf = (node: SyntaxNode): Form => {
  const exported = (as: string, value: Form) => assign(node, member(node, name(node, EXPORTS), as), value, false)
  const declaration = node.get("declaration")
  if (declaration) {
    const names = [declaration, ...declaration.children].flatMap((each) =>
      each === declaration || each.type === "variable_declarator" ? each.get("name") ?? [] : []
    )
    return block(node, [
      declaration.type.endsWith("class_declaration")
        ? declared(declaration, classOf(declaration, node))
        : lower(declaration),
      ...names.map((each) => exported(node.has("default") ? "default" : each.text, name(each)))
    ])
  }
  const specifiers = node.ofType("export_clause")?.children
  const module = node.get("source") && moduleOf(node, specifiers ?? [])
  if (!specifiers) {
    const alias = node.ofType("namespace_export")?.children[0]?.text
    if (module) return alias ? exported(alias, module) : { node, is: "open", value: module }
    return exported("default", first(node) ?? block(node))
  }
  return block(
    node,
    specifiers.map((each) => {
      const own = keyOf(each.get("name"))
      return exported(keyOf(each.get("alias")) || own, module ? member(each, module, own) : name(each, own))
    })
  )
}

const binary = (node: SyntaxNode): Form | undefined => {
  if (node.has("+")) return { node, is: "join", items: node.children.map(lower) }
  if (node.has("||") || node.has("??")) return { node, is: "either", items: node.children.map(lower) }
  return undefined
}

export const script: Dialect = dialect({
  identifier: name,
  type_identifier: name,
  shorthand_property_identifier: name,
  this: name,
  string: (node) => ({ node, is: "text", text: unquote(node) }),
  regex: (node) => ({ node, is: "text", text: node.text }),
  string_fragment: (node) => ({ node, is: "text", text: node.text }),
  template_string: (node) => ({ node, is: "join", items: node.children.map(lower) }),
  template_substitution: first,
  parenthesized_expression: first,
  sequence_expression: (node) => ({ node, is: "either", items: node.children.map(lower).reverse() }),
  await_expression: first,
  as_expression: first,
  satisfies_expression: first,
  non_null_expression: first,
  spread_element: first,
  type_annotation: first,
  generic_type: first,
  decorator: first,
  binary_expression: binary,
  member_expression: (node) => member(node, field(node, "object"), keyOf(node.get("property"))),
  nested_type_identifier: (node) => member(node, field(node, "module"), keyOf(node.get("name"))),
  subscript_expression: (node) =>
    node.get("index")?.type === "string" ? member(node, field(node, "object"), keyOf(node.get("index"))) : undefined,
  call_expression: call,
  new_expression: call,
  array: (node) => ({ node, is: "list", items: node.children.map(lower) }),
  object: (node) => ({ node, is: "object", entries: entriesOf(node) }),
  enum_declaration: (node) => declared(node, { node, is: "object", entries: entriesOf(node.get("body") ?? node) }),
  arrow_function: callable,
  function_expression: callable,
  function_declaration: (node) => declared(node, callable(node)),
  class: (node) => classOf(node),
  class_declaration: (node) => declared(node, classOf(node)),
  abstract_class_declaration: (node) => declared(node, classOf(node)),
  variable_declarator: declarator,
  assignment_expression: (node) => assign(node, field(node, "left"), field(node, "right"), false),
  return_statement: (node) => ({ node, is: "return", value: first(node) ?? block(node) }),
  for_in_statement: (node) => ({
    node,
    is: "each",
    name: keyOf(node.get("left")),
    of: field(node, "right"),
    body: destructuring(node.get("left") ?? node, field(node, "body"))
  }),
  import_statement: importOf,
  export_statement: exportOf
})

const { field, lower } = script
