/** What a name means where it stands in Python, for references. Attributes are noted by the walk itself. */
import type { Declaration, Ref } from "../../facts/Facts.ts"
import type { NameLog, Note, Reading } from "../../facts/NameLog.ts"
import { enclosing, qualifierOf, type Spot, textAfter, textBefore } from "../../facts/Spot.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import type { Context } from "./context.ts"
import { importedHolder, patchedHolder } from "./namesInStrings.ts"

export const readNames = (c: Context, node: SyntaxNode | undefined): void => {
  const log = c.b.names
  log?.read(node, (spot) => (spot.place === "string" ? inString(c, log, spot) : inCode(c, log, spot)))
}

/** Call it in the function's scope. An argument can name a parameter, so each is a member of its function too. */
export const readParameters = ({ b }: Context, node: SyntaxNode, owner?: Declaration): void => {
  const log = b.names
  for (const parameter of log ? node.get("parameters")?.children ?? [] : []) {
    let name: SyntaxNode | undefined = parameter
    while (name && name.type !== "identifier") name = name.get("name") ?? name.children[0]
    log?.read(name, (spot) => ({ plain: [log.lexical(spot.name)] }))
    if (owner && name && !parameter.text.startsWith("*")) log?.declare(name, owner, `(${name.text}`)
  }
}

const inCode = (c: Context, log: NameLog, spot: Spot): Reading | undefined => {
  const { name, nodes: [node, parent] } = spot
  if (spot.place === "comment") return /# type: [\w.,[\]| ]*$/.test(textBefore(spot)) ? dotted(c, log, spot) : undefined
  if (!node || !parent || spot.place !== "code") return undefined
  const statement = enclosing(spot, /^(future_)?import(_from)?_statement$/)
  if (statement) return { plain: inImport(c, log, spot, statement) }
  if (parent.type === "keyword_pattern" && node === parent.children[0]) return undefined
  if (parent.type === "keyword_argument" && node.field === "name") return { fallback: [] }
  const isMember = node.field === "attribute" ||
    (/^(dotted_name|member_type)$/.test(parent.type) && node !== parent.children[0])
  if (isMember) return { fallback: dotted(c, log, spot)?.plain }
  const generic = spot.nodes.find((each) =>
    each.get("type_parameters")?.children.some(({ text }) => text.split(/\b/)[0] === name)
  )
  if (generic) return { plain: [{ kind: "local", id: `type ${generic.start}` }] }
  return { plain: plainName(c, log, spot) }
}

const plainName = (c: Context, log: NameLog, spot: Spot): Array<Note> => {
  const { b, owner } = c
  const { name, nodes, start } = spot
  if (b.scopes.kind !== "class" || !owner) {
    // A lambda's defaults, and a comprehension's first source, are evaluated outside it.
    const index = nodes.findIndex(({ type }) => /^lambda$|_comprehension$|^generator_expression$/.test(type))
    const [part, holder] = [nodes[index - 2], nodes[index - 1]]
    const isSource = part?.field === "right" && holder === nodes[index]?.ofType("for_in_clause")
    return [log.lexical(name, { isOutward: isSource || holder?.type === "lambda_parameters" })]
  }
  // A class's body runs from the top, so a name is the class's own only once it has been bound there.
  const binders = bindersIn(enclosing(spot, /^block$/) && bodyOf(spot), name)
  const isOwn = binders.some(({ at, from }) => at.start === start || from <= start)
  if (!isOwn) return [log.lexical(name, { isOutward: binders.length > 0 })]
  return [log.lexical(name), { kind: "member", owner: owner.declaration, key: name }]
}

const bodyOf = ({ nodes }: Spot) =>
  nodes.find((node, index) => node.field === "body" && nodes[index + 1]?.type === "class_definition")

/** Where a class's body binds a name, and the offset from which that holds. */
const bindersIn = (node: SyntaxNode | undefined, name: string): Array<{ at: SyntaxNode; from: number }> => {
  if (!node) return []
  if (node.type.endsWith("_definition") && node.type !== "decorated_definition") {
    const at = node.get("name")
    return at?.text === name ? [{ at, from: node.end }] : []
  }
  const left = node.type === "assignment" ? node.get("left") : undefined
  const targets = left?.type.includes("pattern") ? left.children : [left]
  const from = node.get("right") ? node.end : Infinity
  const own = targets.flatMap((at) => (at?.text === name ? [{ at, from }] : []))
  return [...own, ...node.children.flatMap((child) => bindersIn(child, name))]
}

const inImport = (c: Context, log: NameLog, spot: Spot, statement: SyntaxNode): Array<Note> => {
  const { name, nodes: [node, path, item] } = spot
  if (node?.field === "alias") return [log.lexical(name)]
  const from = statement.get("module_name")?.text.replace(/\s/g, "")
  const isAliased = item?.type === "aliased_import"
  if (from === undefined) {
    const binds = !isAliased && node === path?.children[0]
    return binds ? [log.lexical(name), log.term("module", name)] : []
  }
  if (path?.field !== "name") return []
  const origin = log.term("member", c.b.add("module", from), name)
  // `from a import b as b` marks a name as exported, so its two sides go together.
  const alias = isAliased ? item.get("alias")?.text : name
  return alias === name ? [origin, log.lexical(name)] : [origin]
}

/** A name, or a chain of names, that the walk reads as text. */
const dotted = (c: Context, log: NameLog, spot: Spot): Reading | undefined => {
  const { before, steps: [first, ...rest] } = qualifierOf(spot, String.raw`\.`)
  if (/\.\s*$/.test(before)) return undefined
  if (first === undefined) return { plain: plainName(c, log, spot) }
  return { plain: [log.term("member", membersOf(c, c.b.scopes.use(first), rest), spot.name)] }
}

const membersOf = ({ b }: Context, root: Ref, steps: ReadonlyArray<string>) =>
  steps.reduce((owner, step) => b.member(owner, step), root)

const DECLARING = /^(\w+\.)?(TypeVar|TypeVarTuple|ParamSpec|NewType|NamedTuple|namedtuple|TypedDict|Enum)$/
const GENERIC = /^(\w+\.)?([A-Z][a-z]\w*|list|dict|set|frozenset|tuple|type)$/

const inString = (c: Context, log: NameLog, spot: Spot): Reading | undefined => {
  const { name, nodes } = spot
  const [string, parent] = nodes.slice(nodes.findIndex(({ type }) => type === "string"))
  const statement = enclosing(spot, /^expression_statement$/)
  if (!string || !parent) return undefined
  if (parent === statement) return inDocstring(c, log, spot)
  const isWhole = string.text.slice(1, -1) === name
  const head = statement?.text.slice(0, 20) ?? ""
  if (isWhole && /^__all__\b/.test(head)) return { plain: [log.term("global", name)] }
  if (isWhole && /^__(slots|match_args)__\b/.test(head) && c.owner) {
    return { plain: [{ kind: "member", owner: c.owner.declaration, key: name }] }
  }
  const call = enclosing(spot, /^call$/)
  const callee = call?.get("function")?.text ?? ""
  const isFirst = call?.get("arguments")?.children[0] === string
  if (isWhole && isFirst && DECLARING.test(callee) && statement?.children[0]?.get("left")?.text === name) {
    return { plain: [log.lexical(name)] }
  }
  const holder = patchedHolder(spot, string, call) ?? importedHolder(spot, string)
  if (holder) {
    const { root, steps } = holder
    const start = "module" in root ? c.b.add("module", root.module) : c.b.scopes.use(root.variable)
    return { plain: [log.term("member", membersOf(c, start, steps), name)] }
  }
  const generic = enclosing(spot, /^(subscript|generic_type)$/)
  const genericName = generic?.children[0]?.text ?? ""
  if (/(^|\.)Literal$/.test(genericName)) return undefined
  if (
    genericName.endsWith("Annotated") && !/Annotated\[\s*$/.test(string.source.text.slice(generic?.start, string.start))
  ) {
    return undefined
  }
  const annotation = nodes.slice(0, call ? nodes.indexOf(call) : undefined).some(({ type }) => type === "type")
  const isType = annotation || (isFirst && /(^|\.)cast$/.test(callee)) || /(^|\.)TypeVar$/.test(callee) ||
    (GENERIC.test(genericName) && /^[A-Z_]/.test(name) && !/Enum|Kind|Status/.test(genericName)) ||
    statement?.children[0]?.get("type")?.text.endsWith("TypeAlias")
  return isType ? dotted(c, log, spot) : undefined
}

const ROLE = /:(func|meth|class|attr|data|exc|obj|const|any):`(~?\.?|[^`<]*<)$/

/** The links of Sphinx, and the names of the function's parameters. */
const inDocstring = (c: Context, log: NameLog, spot: Spot): Reading | undefined => {
  const { b } = c
  const { name } = spot
  const { before, steps } = qualifierOf(spot, String.raw`\.`)
  const isListed = /\n\s*\**$/.test(before) && /^( \(.*\))? ?:/.test(textAfter(spot))
  if (steps.length === 0 && c.function && (isListed || /:(param|type) (\S+ )?$/.test(before))) {
    const parameters = log.spotsIn(enclosing(spot, /^function_definition$/)?.get("parameters"))
    return parameters[0] && { plain: [{ kind: "spot", start: parameters[0].start }] }
  }
  if (!ROLE.test(before)) return undefined
  const [first, ...rest] = steps
  const notes: Array<Note> = first === undefined
    ? [...c.owner ? [log.term("member", c.owner.instance, name)] : [], log.term("global", name)]
    : [b.scopes.use(first), b.add("module", first)].map((root) => log.term("member", membersOf(c, root, rest), name))
  return { plain: [{ kind: "first", notes }] }
}
