/** Java as forms: classes, annotations and constants. The bodies of methods are left out. */
import type { SyntaxNode } from "../../../facts/syntax/SyntaxNode.ts"
import { block, define, type Dialect, dialect, type Form, member, name, type Slot, unquote } from "./Form.ts"

const annotationsOf = (node: SyntaxNode) => node.ofType("modifiers")?.children.map(lower) ?? []
const nameOf = (node: SyntaxNode) => node.get("name")?.text ?? ""

const annotation = (node: SyntaxNode): Form => {
  const all = node.get("arguments")?.children ?? []
  return {
    node,
    is: "call",
    callee: name(node, nameOf(node).replace(/.*\./, "")),
    args: all.filter((each) => !each.get("key")).map(lower),
    named: all.filter((each) => each.get("key")).map((each) => [each.get("key")?.text ?? "", field(each, "value")])
  }
}

const membersOf = (node: SyntaxNode): Array<Slot> => {
  const decorators = annotationsOf(node)
  if (node.get("declarator")) {
    return node.all("declarator").map((each) => ({ node, name: nameOf(each), value: field(each, "value"), decorators }))
  }
  const isMethod = node.type === "method_declaration"
  if (!isMethod && !/^(class|interface)_declaration$/.test(node.type)) return []
  const value: Form = isMethod
    ? { node, is: "function", name: nameOf(node), parameters: [], decorators: [], body: block(node) }
    : classOf(node)
  return [{ node, name: nameOf(node), value, decorators, type: field(node, "type") }]
}

const classOf = (node: SyntaxNode): Form => ({
  node,
  is: "class",
  name: nameOf(node),
  bases: node.children.filter(({ type }) => /^(superclass|\w+_interfaces)$/.test(type))
    .flatMap((each) => (each.ofType("type_list") ?? each).children).map(lower),
  decorators: annotationsOf(node),
  members: node.get("body")?.children.flatMap(membersOf) ?? []
})

const declared = (node: SyntaxNode): Form => ({
  node,
  is: "define",
  name: nameOf(node),
  value: classOf(node),
  shared: true
})

const importOf = (node: SyntaxNode): Form => {
  const path = node.children[0]?.text ?? ""
  if (node.ofType("asterisk")) return { node, is: "open", value: { node, is: "import", from: path } }
  const own = path.replace(/.*\./, "")
  return define(node, own, member(node, { node, is: "import", from: path.slice(0, -own.length - 1) }, own))
}

export const java: Dialect = dialect({
  identifier: name,
  type_identifier: name,
  generic_type: (node) => node.children[0] && lower(node.children[0]),
  string_literal: (node) => ({ node, is: "text", text: unquote(node) }),
  binary_expression: (node) => ({ node, is: "join", items: node.children.map(lower) }),
  field_access: (node) => member(node, field(node, "object"), node.get("field")?.text ?? ""),
  element_value_array_initializer: (node) => ({ node, is: "list", items: node.children.map(lower) }),
  annotation,
  marker_annotation: annotation,
  class_declaration: declared,
  interface_declaration: declared,
  record_declaration: declared,
  import_declaration: importOf
})

const { field, lower } = java
