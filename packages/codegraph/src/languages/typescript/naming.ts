/** The rules of TypeScript and JavaScript for references and renames. */
import { enclosing, escapePattern, type Spot } from "../../facts/Spot.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { type Naming, OVERRIDES_OUTSIDE, wordSet } from "../Naming.ts"
import { exposure } from "./exposure.ts"
import { COMMON_METHODS } from "./prelude.ts"
import { optionObjection, respelledAt } from "./vueNaming.ts"

/** The language calls these on any object. */
const PROTOCOL = wordSet("constructor prototype toString toJSON toLocaleString valueOf then")

/** Widely used libraries call these on a subclass or an implementation. */
const HOOKS =
  /^(render|state|props|context|message|name|stack|cause|componentDid\w+|componentWill\w+|shouldComponentUpdate|getDerived\w+|getSnapshotBeforeUpdate|defaultProps|\w+Callback|observedAttributes|handleEvent|ng[A-Z]\w+|on(Module|Application)\w+|canActivate|intercept|transform|_(read|write|writev|transform|flush|final|destroy|construct))$/

/** A key of `module.exports`, or of what is required, is an export or an import, whose two sides are renamed together. */
const isShorthand = ({ nodes: [node, ...outer] }: Spot): boolean => {
  if (node?.type === "markup_shorthand") return true
  if (!node?.type.startsWith("shorthand_property_identifier")) return false
  const [, holder] = outer.filter(({ type }) => type !== "object_assignment_pattern")
  const isExport = /^(module\.)?exports$/.test(holder?.get("left")?.text ?? "")
  const isImport = node.type.endsWith("_pattern") &&
    /^(require|await import)\([^()]*\)$/.test(holder?.get("value")?.text ?? "")
  return !isExport && !isImport
}

const UNTYPED = /\bany\b/

/** Whether the chain of members that ends here starts from a value that is declared as `any`, or with no type. */
const isUntyped = (spot: Spot): boolean => {
  const { nodes } = spot
  // A matcher takes anything.
  const matcher = enclosing(spot, /^call_expression$/)?.get("function")?.get("property")?.text ?? ""
  if (nodes[2]?.type === "object" || nodes[1]?.type === "object") return /^to[A-Z]|[eE]qual|Containing$/.test(matcher)
  if (nodes[2]?.has("in")) return startsUntyped(nodes[2].get("right"), nodes, 0)
  const access = nodes.slice(1, 4).find(({ type }) =>
    /^(member|subscript)_expression$|^variable_declarator$/.test(type)
  )
  return startsUntyped(access?.get("object") ?? access?.get("value"), nodes, 0)
}

const startsUntyped = (node: SyntaxNode | undefined, around: ReadonlyArray<SyntaxNode>, depth: number): boolean => {
  if (!node || depth > 20) return false
  const inner = (next: SyntaxNode | undefined) => startsUntyped(next, around, depth + 1)
  if (node.type === "as_expression") return UNTYPED.test(node.children[1]?.text ?? "")
  if (node.type === "type_assertion") return UNTYPED.test(node.children[0]?.text ?? "")
  const isField = node.get("object")?.type === "this"
  if (node.type !== "identifier" && node.type !== "this" && !isField) {
    return inner(node.get("object") ?? node.get("function") ?? node.children[0])
  }

  const name = (node.get("property") ?? node).text
  for (const scope of around) {
    const candidates = [...scope.get("parameters")?.children ?? [], ...scope.children.flatMap(declaratorsOf)]
    const declared = candidates.find((each) => (each.get("pattern") ?? each.get("name"))?.text === name)
    if (scope.type === "catch_clause" && scope.get("parameter")?.text === name) return true
    if (scope.type === "for_in_statement" && scope.get("left")?.text === name) return inner(scope.get("right"))
    if (!declared && name === "this" && /^(method_definition|function_\w+)$/.test(scope.type)) return false
    if (!declared) continue
    const type = declared.get("type") ?? declared.get("return_type")
    if (type) return UNTYPED.test(type.text)
    if (declared.get("value")) return inner(declared.get("value"))
    return declared.type.endsWith("_parameter") && /^(function_declaration|method_definition)$/.test(scope.type)
  }
  return isField && inner(node.get("object"))
}

const declaratorsOf = (node: SyntaxNode): ReadonlyArray<SyntaxNode> => {
  if (/^((lexical|variable|ambient)_declaration|export_statement)$/.test(node.type)) {
    return node.children.flatMap(declaratorsOf)
  }
  const parameters = node.get("name")?.text === "constructor" ? node.get("parameters")?.children ?? [] : []
  return [node, ...parameters]
}

const isCheckedString = (spot: Spot, signature: (name: string) => string): boolean => {
  const [, string, parent] = spot.nodes
  if (string?.text.slice(1, -1) !== spot.name) return false
  const callee = enclosing(spot, /^call_expression$/)?.get("function")
  const called = (callee?.get("property") ?? callee)?.text ?? ""
  const isArgument = parent?.type === "arguments" || (parent?.type === "array" && spot.nodes[3]?.type === "arguments")
  if (isArgument) return called === "spyOn" || /\bkeyof\b/.test(signature(called))
  const holder = enclosing(spot, /^(variable_declarator|public_field_definition|type_alias_declaration|\w+_parameter)$/)
  return holder !== undefined && holder.end - holder.start < 1000 && /\bkeyof\b/.test(holder.text)
}

export const naming: Naming = {
  identifier: /^#?[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  keywords: wordSet(
    `arguments await break case catch class const continue debugger default delete do else enum eval export
    extends false finally for function if implements import in instanceof interface let new null package private protected
    public return static super switch this throw true try typeof undefined var void while with yield`
  ),
  membersMayBeKeywords: true,
  hasUntypedValues: true,
  standardMembers: wordSet(`
    body byteLength childNodes children className clientX clientY code createElement currentTarget data getElementById
    getItem headers href id innerHTML innerText isConnected length message method name nodeName nodeType parentNode
    readyState removeItem searchParams setHeader setItem setTimeout size stack status statusCode statusText style tagName
    target textContent timeStamp type url value
  `),
  hasShapes: true,
  isShorthand,
  isUntyped,
  isCheckedString,
  isHandedOver: ({ nodes }) =>
    nodes.slice(1, 3).some(({ type }) => type === "object") &&
    nodes.slice(2).find(({ type }) => !/^(object|pair|arrow_function|parenthesized_expression)$/.test(type))?.type ===
      "arguments",
  isStandIn: ({ nodes }) =>
    nodes.some((node) => /^(vi|jest)\.(mock|doMock|unstable_mockModule)$/.test(node.get("function")?.text ?? "")),
  isPrivateToUnit: (name) => name.startsWith("#"),
  isVisible: ({ name }, path, from) => path === from || !name.startsWith("#"),
  isInseparable: ({ nodes }) => nodes[0]?.type === "markup_shorthand",
  // Templates spell the names of components, and of their properties, with hyphens.
  derivedName(name) {
    const part = name.replace(/\B[A-Z]/g, "-$&").toLowerCase()
    const pattern = new RegExp(String.raw`(?<=<\/?|\s[:@]?)${escapePattern(part)}(?![\w-])`, "g")
    return part.includes("-") ? { part, pattern } : undefined
  },
  respelledAt,
  twinsOf: (path) => [path.replace(/\.d\.([cm]?)ts$/, ".$1js"), path.replace(/\.([cm]?)js$/, ".d.$1ts")],
  exposure,
  objection(spot, { isUsed, newName, outsideBases, overridesOwn }) {
    const { name, nodes: [node, member, body] } = spot
    if (name.startsWith("#") !== newName.startsWith("#")) return "cannot become private, or public, by a rename"
    if (
      node?.type === "type_identifier" &&
      /^(any|bigint|boolean|never|number|object|string|symbol|unknown)$/.test(newName)
    ) {
      return `is a type, and ${newName} is one of the language's own`
    }
    if (body?.type !== "class_body" && body?.type !== "object") return undefined
    const ofVue = optionObjection(spot)
    if (ofVue !== undefined) return ofVue
    if (PROTOCOL.has(name)) return "is called by the language itself"
    if (PROTOCOL.has(newName)) return `would be called by the language itself, as ${newName}`
    if (body.type === "object" || outsideBases.length === 0 || overridesOwn) return undefined
    const isPrivate = name.startsWith("#") || member?.ofType("accessibility_modifier")?.text === "private"
    if (member?.ofType("override_modifier")) return OVERRIDES_OUTSIDE
    if (HOOKS.test(newName)) return `would override ${newName} of a base from outside the project`
    const implementsOutside = enclosing(spot, /class(_declaration)?$/)?.ofType("class_heritage")?.ofType(
      "implements_clause"
    )
    const isLikely = HOOKS.test(name) || COMMON_METHODS.has(name) || !isUsed || implementsOutside !== undefined
    return isLikely && !isPrivate
      ? "may override or implement a member that is declared outside the project"
      : undefined
  }
}
