/** Python as forms. */
import type { SyntaxNode } from "../../../facts/syntax/SyntaxNode.ts"
import {
  assign,
  block,
  define,
  type Dialect,
  dialect,
  type Entries,
  type Form,
  type Forms,
  member,
  method,
  name,
  row,
  type Slot,
  TABLE,
  unpacking
} from "./Form.ts"

const first = (node: SyntaxNode) => node.children[0] && lower(node.children[0])
const list = (node: SyntaxNode): Form => ({
  node,
  is: "list",
  items: node.children.map((each) => (each.type === "tuple" ? row(each, each.children.map(lower)) : lower(each)))
})
const nameOf = (node: SyntaxNode) => node.get("name")?.text ?? ""

const argumentsOf = (node: SyntaxNode | undefined): { readonly args: Forms; readonly named: Entries } => {
  const all = node?.children ?? []
  return {
    args: all.filter(({ type }) => type !== "keyword_argument").map(lower),
    named: all.filter(({ type }) => type === "keyword_argument").map((each) => [nameOf(each), field(each, "value")])
  }
}

const definition = (outer: SyntaxNode, isMethod = false): Form => {
  const node = outer.get("definition") ?? outer
  const decorators = outer.children.filter(({ type }) => type === "decorator").map(lower)
  if (node.type === "class_definition") {
    const { args: bases, named } = argumentsOf(node.get("superclasses"))
    const members = node.get("body")?.children.flatMap(memberOf) ?? []
    return { node, is: "class", name: nameOf(node), bases, named, decorators, members }
  }
  const parameters = (node.get("parameters")?.children ?? []).map((each): Slot => ({
    node: each,
    name: (each.children[0] ?? each).text,
    type: each.get("type") && field(each, "type"),
    value: each.get("value") && field(each, "value")
  }))
  const receiver = isMethod && /^(self|cls)$/.test(parameters[0]?.name ?? "") ? parameters.shift() : undefined
  return { node, is: "function", name: nameOf(node), parameters, receiver, decorators, body: field(node, "body") }
}

const memberOf = (statement: SyntaxNode): Array<Slot> => {
  if (statement.type.endsWith("_definition")) {
    const node = statement.get("definition") ?? statement
    return [{ node, name: nameOf(node), value: definition(statement, true) }]
  }
  const node = statement.ofType("assignment")
  return node ? [{ node, name: node.get("left")?.text ?? "", value: node.get("right") && field(node, "right") }] : []
}

const declared = (node: SyntaxNode) =>
  assign(node, name(node, nameOf(node.get("definition") ?? node)), definition(node), true)

const importFrom = (node: SyntaxNode): Form => {
  const module: Form = { node, is: "import", from: node.get("module_name")?.text ?? "" }
  if (node.ofType("wildcard_import")) return { node, is: "open", value: module }
  return block(
    node,
    node.all("name").map((each) =>
      define(each, (each.get("alias") ?? each).text, member(each, module, (each.get("name") ?? each).text))
    )
  )
}

/** `import a.b` binds `a`, and `import a.b as c` binds `a.b`. */
const importOf = (node: SyntaxNode) =>
  block(
    node,
    node.all("name").map((each) => {
      const from = each.get("alias") ? nameOf(each) : each.children[0]?.text ?? ""
      const bound = define(each, each.get("alias")?.text ?? from, { node, is: "import", from })
      return each.get("alias") || from === each.text
        ? bound
        : block(each, [bound, { node, is: "import", from: each.text }])
    })
  )

const join = (node: SyntaxNode): Form => ({
  node,
  is: "join",
  items: node.children.filter(({ type }) => !/^string_(start|end)$/.test(type)).map(lower)
})

/** A `for` statement or clause. */
const loop = (node: SyntaxNode, body: Form, gives?: Form): Form => {
  const target = node.get("left") ?? node
  const parts = target.children.map((each, index) => [String(index), each] as const)
  return {
    node,
    is: "each",
    name: target.text,
    of: field(node, "right"),
    body: unpacking(target.text, parts, body),
    ...gives && { gives }
  }
}

/** Its conditions are taken to hold. */
const comprehension = (node: SyntaxNode): Form =>
  node.children.filter(({ type }) => type === "for_in_clause").reduceRight(
    (gives, clause) => loop(clause, block(clause), gives),
    field(node, "body")
  )

export const python: Dialect = dialect({
  identifier: name,
  string: join,
  concatenated_string: join,
  string_content: (node) => ({ node, is: "text", text: node.text }),
  interpolation: first,
  parenthesized_expression: first,
  await: first,
  list_splat: first,
  type: first,
  decorator: first,
  subscript: (node) => (/^[A-Z]/.test(node.text) ? first(node) : undefined),
  binary_operator: (node) => (node.has("+") ? join(node) : undefined),
  boolean_operator: (node) => (node.has("or") ? { node, is: "either", items: node.children.map(lower) } : undefined),
  attribute: (node) => member(node, field(node, "object"), node.get("attribute")?.text ?? ""),
  call: (node) => ({ node, is: "call", callee: field(node, "function"), ...argumentsOf(node.get("arguments")) }),
  list,
  tuple: list,
  set: list,
  pair: (node) => row(node, node.children.map(lower)),
  dictionary: (node) => method(node, list(node), TABLE),
  dictionary_comprehension: (node) => method(node, comprehension(node), TABLE),
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  generator_expression: comprehension,
  assignment: (node) => assign(node, field(node, "left"), field(node, "right"), true),
  augmented_assignment: (node) => assign(node, field(node, "left"), join(node), false),
  function_definition: declared,
  class_definition: declared,
  decorated_definition: declared,
  return_statement: (node) => ({ node, is: "return", value: first(node) ?? block(node) }),
  if_statement: (node) => (node.get("condition")?.text.endsWith("TYPE_CHECKING") ? typesOnly(node) : undefined),
  for_statement: (node) => loop(node, field(node, "body")),
  import_statement: importOf,
  import_from_statement: importFrom
})

/** The names stay known, for annotations, but the imports never run. */
const typesOnly = (node: SyntaxNode): Form => {
  const mark = (form: Form): Form => {
    switch (form.is) {
      case "import":
        return { ...form, typesOnly: true }
      case "block":
        return { ...form, items: form.items.map(mark) }
      case "define":
        return { ...form, value: mark(form.value) }
      case "member":
        return { ...form, of: mark(form.of) }
      default:
        return form
    }
  }
  return block(node, [mark(field(node, "consequence")), ...node.all("alternative").map(lower)])
}

const { field, lower } = python
