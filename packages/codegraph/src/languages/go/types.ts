/** Go's types, signatures and type parameters. A pointer is taken for what it points to. */
import { type Declaration, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { FactsBuilder } from "../../facts/FactsBuilder.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { readEmbedded, readNames, readParameters } from "./spots.ts"

const PREDECLARED = /^(bool|byte|rune|string|error|any|u?int(8|16|32|64|ptr)?|float(32|64)|complex(64|128))$/

/** The prelude spells roles as field names, since "$" is no letter in Go. */
const ROLES = new Map([["ELEMENT", ["$element", "$index"]], ["KEY", ["$key"]]])

/** In a search for references, a function has its results' types as a local of this name, which no code can use. */
export const RESULTS = "return"

export const typeOf = (b: FactsBuilder, node: SyntaxNode | undefined): Ref => {
  if (b.names) readNames(b, node)
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
      return PREDECLARED.test(node.text) ? OUTSIDE : b.add("type", typeName(b, node), [])
    case "qualified_type":
    case "selector_expression":
      return b.add("type", typeName(b, node), [])
    case "generic_type":
      return b.add(
        "type",
        typeName(b, node.get("type")),
        node.get("type_arguments")?.children.map((each) => typeOf(b, each)) ?? []
      )
    case "pointer_type":
    case "parenthesized_type":
    case "type_elem":
    case "type_constraint":
    case "negated_type":
    case "unary_expression":
      return typeOf(b, node.children[0])
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      referToNames(b, node.get("length"))
      return b.builtin("Slice", typeOf(b, node.get("element")))
    case "map_type":
      return b.builtin("Map", typeOf(b, node.get("key")), typeOf(b, node.get("value")))
    case "channel_type":
      return b.builtin("Channel", typeOf(b, node.get("value")))
    case "function_type":
      return b.declaration(withSignature(b, { kind: "function" }, node))
    case "struct_type":
    case "interface_type":
      return b.declaration(withMembers(b, { kind: "object" }, node))
    default:
      return UNKNOWN
  }
}

const typeName = (b: FactsBuilder, node: SyntaxNode | undefined): Ref => {
  const [qualifier, name] = node?.children ?? []
  const named = qualifier && name ? b.member(b.scopes.use(qualifier.text), name.text) : b.scopes.use(node?.text ?? "")
  return b.refer(named, (name ?? node)?.text ?? "", node?.line ?? 0)
}

/** The constants in an array's length. */
const referToNames = (b: FactsBuilder, node: SyntaxNode | undefined): void => {
  if (node?.type === "identifier" || node?.type === "selector_expression") typeName(b, node)
  else for (const child of node?.children ?? []) referToNames(b, child)
}

interface Parameter {
  readonly name: string | undefined
  readonly type: Ref
  readonly variadic: boolean
}

export const parametersOf = (b: FactsBuilder, list: SyntaxNode | undefined): Array<Parameter> => {
  if (list && list.type !== "parameter_list") return [{ name: undefined, type: typeOf(b, list), variadic: false }]
  return (list?.children ?? []).flatMap((group) => {
    const [type, names] = [typeOf(b, group.get("type")), group.all("name")]
    const variadic = group.type === "variadic_parameter_declaration"
    return (names.length > 0 ? names : [undefined]).map((name) => ({ name: name?.text, type, variadic }))
  })
}

export const arityOf = (node: SyntaxNode): number =>
  (node.get("parameters")?.children ?? []).reduce((sum, group) => sum + Math.max(1, group.all("name").length), 0)

/** With `declare`, its parameters and named results become locals. */
export const withSignature = (
  b: FactsBuilder,
  declaration: Declaration,
  node: SyntaxNode,
  declare = false
): Declaration => {
  const [parameters, results] = [parametersOf(b, node.get("parameters")), parametersOf(b, node.get("result"))]
  // Only inference reads parameters, and only a generic function, or a function type in one, needs it. So do flows.
  if (b.names || declaration.typeParameters || node.type === "function_type") {
    declaration.parameters = parameters.map(({ type }) => type)
  }
  if (parameters.at(-1)?.variadic) declaration.variadic = true
  declaration.takes = declaration.variadic ? [parameters.length - 1, -1] : [parameters.length, parameters.length]
  if (results[0]) {
    declaration.value = results.length > 1 ? b.add("tuple", results.map(({ type }) => type)) : results[0].type
  }
  for (const { name, type, variadic } of declare ? [...parameters, ...results] : []) {
    if (name !== undefined) b.scopes.declare(name, variadic ? b.builtin("Slice", type) : type)
  }
  if (b.names && declare) b.scopes.declare(RESULTS, declaration.value ?? UNKNOWN)
  if (b.names && declare) { for (const field of ["parameters", "result"]) readParameters(b, node.get(field)) }
  return declaration
}

export const declareTypeParameters = (b: FactsBuilder, declaration: Declaration, node: SyntaxNode): void => {
  const declared = (node.get("type_parameters")?.children ?? []).flatMap((group) =>
    group.all("name").map((name) => {
      const parameter: Declaration = { kind: "typeParameter" }
      const ref = b.declaration(parameter)
      b.scopes.declare(name.text, ref)
      return { parameter, ref, bound: group.get("type") }
    })
  )
  if (b.names) readNames(b, node.get("type_parameters"))
  for (const { bound, parameter } of declared) parameter.value = typeOf(b, bound)
  if (declared.length > 0) declaration.typeParameters = declared.map(({ ref }) => ref)
}

/** The fields of a struct or the methods of an interface. An embedded type is a base, and a field too. */
export const withMembers = (b: FactsBuilder, owner: Declaration, node: SyntaxNode): Declaration => {
  owner.members ??= []
  const { members } = owner
  for (const entry of node.ofType("field_declaration_list")?.children ?? node.children) {
    const names = entry.all("name")
    if (entry.type === "method_elem" && names[0]) {
      const method = withSignature(b, { kind: "function" }, entry)
      b.symbol(method, { kind: "method", name: names[0].text, node: entry, arity: arityOf(entry) })
      members.push([names[0].text, b.declaration(method)])
      continue
    }
    const written = entry.get("type") ?? entry
    const type = typeOf(b, written)
    if (names.length === 0) {
      owner.bases = [...owner.bases ?? [], type]
      if (b.names && entry.type === "field_declaration") readEmbedded(b, written, owner)
      members.push([/(\w+)(\[[^]*)?$/.exec(written.text.split("[", 1)[0] ?? "")?.[1] ?? "", type])
    }
    for (const name of names) {
      const roles = b.path.startsWith("/") ? ROLES.get(name.text) : undefined
      const field: Declaration = { kind: "variable", value: type }
      if (owner.kind === "class") b.symbol(field, { kind: "field", name: name.text, node: entry, at: name })
      const ref = b.declaration(field)
      b.names?.declare(name, owner, name.text)
      for (const key of roles ?? [name.text]) members.push([key, ref])
    }
  }
  return owner
}
