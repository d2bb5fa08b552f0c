/** Go as forms. What a file declares at its top is shared with its package, and a method is declared as "Type.method". */
import type { SyntaxNode } from "../../../facts/syntax/SyntaxNode.ts"
import { assign, block, define, type Dialect, dialect, type Form, member, name, type Slot, unquote } from "./Form.ts"

const first = (node: SyntaxNode) => node.children[0] && lower(node.children[0])
const text = (node: SyntaxNode): Form => ({ node, is: "text", text: unquote(node) })
const shared = (node: SyntaxNode, as: string, value: Form): Form => ({
  node,
  is: "define",
  name: as,
  value,
  shared: true
})

const slots = (list: SyntaxNode | undefined): Array<Slot> =>
  (list?.children ?? []).flatMap((node) => {
    const names = node.all("name").map((each) => each.text)
    return (names.length > 0 ? names : [""]).map((each) => ({ node, name: each, type: field(node, "type") }))
  })

const callable = (node: SyntaxNode): Form => ({
  node,
  is: "function",
  name: node.get("name")?.text ?? "",
  parameters: slots(node.get("parameters")),
  receiver: slots(node.get("receiver"))[0],
  decorators: [],
  body: field(node, "body")
})

const declared = (node: SyntaxNode) => {
  const owner = slots(node.get("receiver"))[0]?.type
  return shared(node, `${owner?.is === "name" ? `${owner.name}.` : ""}${node.get("name")?.text}`, callable(node))
}

const struct = (node: SyntaxNode): Form => {
  const all = slots(node.get("type")?.ofType("field_declaration_list"))
  const [own, bases] = [node.get("name")?.text ?? "", all.flatMap((each) => (each.name ? [] : each.type ?? []))]
  const members = all.filter((each) => each.name)
  return shared(node, own, { node, is: "class", name: own, bases, decorators: [], members })
}

const assignment = (node: SyntaxNode) => {
  const targets = node.get("left")?.children ?? node.all("name")
  const values = (node.get("right") ?? node.get("value"))?.children ?? []
  const declares = node.type !== "assignment_statement"
  return block(
    node,
    targets.map((target, index) =>
      assign(node, lower(target), values[index] ? lower(values[index]) : block(node), declares)
    )
  )
}

const share = (form: Form): Form => {
  if (form.is === "block") return block(form.node, form.items.map(share))
  return form.is === "assign" && form.target.is === "name" ? shared(form.node, form.target.name, form.value) : form
}

const composite = (node: SyntaxNode): Form => {
  const items = node.get("body")?.children ?? []
  if (/^(slice|array)_type$/.test(node.get("type")?.type ?? "")) return { node, is: "list", items: items.map(lower) }
  const entries = items.map((each) => [each.children[0]?.text ?? "", lower(each.children.at(-1) ?? each)] as const)
  return { node, is: "object", type: field(node, "type"), entries }
}

export const go: Dialect = dialect({
  source_file: (node) => block(node, node.children.map((child) => share(lower(child)))),
  identifier: name,
  type_identifier: name,
  interpreted_string_literal: text,
  raw_string_literal: text,
  parenthesized_expression: first,
  unary_expression: first,
  pointer_type: first,
  generic_type: first,
  literal_element: first,
  variadic_argument: first,
  expression_list: (node) => ({ node, is: "either", items: node.children.map(lower) }),
  binary_expression: (node) => (node.has("+") ? { node, is: "join", items: node.children.map(lower) } : undefined),
  selector_expression: (node) => member(node, field(node, "operand"), node.get("field")?.text ?? ""),
  qualified_type: (node) => member(node, name(node.get("package") ?? node), node.get("name")?.text ?? ""),
  call_expression: (node) => ({
    node: node.get("function")?.get("field") ?? node,
    whole: node,
    is: "call",
    callee: field(node, "function"),
    args: node.get("arguments")?.children.map(lower) ?? [],
    named: []
  }),
  composite_literal: composite,
  func_literal: callable,
  function_declaration: declared,
  method_declaration: declared,
  type_spec: struct,
  short_var_declaration: assignment,
  assignment_statement: assignment,
  var_spec: assignment,
  const_spec: assignment,
  return_statement: (node) => ({ node, is: "return", value: first(node) ?? block(node) }),
  import_spec(node) {
    const from = unquote(node.get("path"))
    const own = node.get("name")?.text ?? from.replace(/\/v\d+$/, "").replace(/.*\//, "")
    return define(node, own, { node, is: "import", from })
  }
})

const { field, lower } = go
