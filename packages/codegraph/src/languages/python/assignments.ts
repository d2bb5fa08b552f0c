/** What an assignment binds in Python: a local, a module's variable, or an attribute of a class. */
import { type Declaration, NOTHING, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { annotationType, typeParameterNames } from "./annotations.ts"
import { type ClassContext, type Context, entryKey } from "./context.ts"
import { elementOf, expression, isPath, walkMetadata } from "./expressions.ts"
import { frameworkAttribute } from "./frameworks/hooks.ts"
import { readNames } from "./spots.ts"

const ROLES = new Map([["ELEMENT", "$element"], ["INDEX", "$index"], ["AWAITED", "$awaited"], ["TUPLE", "$Tuple"]])

/** The prelude spells roles as plain names, since "$" is no letter in Python. */
const nameOf = ({ b }: Context, node: SyntaxNode) => (b.path.startsWith("/") && ROLES.get(node.text)) || node.text

const TYPE_EXPRESSION =
  /^(\w+\.)?(Annotated|Union|Optional|Callable|List|Dict|Tuple|Type|Sequence|Iterable|Mapping|list|dict|tuple|type)\[|^[A-Z]\w*(\[.*\])?\s*\|\s*[A-Z]/

export const assignment = (c: Context, node: SyntaxNode): Ref => {
  const { b } = c
  const [left, annotation, right] = [node.get("left"), node.get("type")?.text ?? typeComment(node), node.get("right")]
  const special = left?.type === "identifier" && right && !c.function
    ? typeDeclaration(c, right, annotation)
    : undefined
  if (left && special) {
    b.symbol(special, { kind: "type", name: left.text, node }, () => walkMetadata(c, right))
    b.scopes.declare(left.text, b.declaration(special))
    return UNKNOWN
  }
  const type = annotation === undefined || annotation === "Final"
    ? undefined
    : annotationType(b, annotation, c.owner?.instance)
  walkMetadata(c, node.get("type"))
  const evaluate = () => {
    const given = right?.type === "assignment" ? assignment(c, right) : right && expression(c, right, type)
    if (given !== undefined && type !== undefined) b.names?.flow(given, type)
    return given
  }
  if (left?.type === "identifier" && b.scopes.kind === "top") {
    return declareVariable(c, left, node, type, evaluate, isPath(right) || right?.type === "assignment")
  }
  // In a class body, `name = name` takes the module's.
  const isCopied = b.scopes.kind === "class" && right?.type === "identifier" && right.text === left?.text &&
    !b.scopes.declaredHere(right.text)
  const value = isCopied ? b.refer(b.add("global", right.text), right.text, right.line) : evaluate()
  assignTo(c, left, frameworkAttribute(c, node, value), node, type)
  return value ?? UNKNOWN
}

const TYPE_COMMENT = /[ \t]+# type: *(?!ignore\b)([^#\r\n]{1,200})/y

/** The `Cart` of `cart = load()  # type: Cart`. */
const typeComment = (node: SyntaxNode): string | undefined => {
  TYPE_COMMENT.lastIndex = node.end
  const text = TYPE_COMMENT.exec(node.source.text)?.[1]?.trim()
  return text !== undefined && /^(identifier|attribute)$/.test(node.get("left")?.type ?? "") ? text : undefined
}

const typeDeclaration = (
  { b }: Context,
  right: SyntaxNode,
  annotation: string | undefined
): Declaration | undefined => {
  const text = right.end - right.start < 2000 ? right.text : ""
  if (/^(\w+\.)?TypeVar\(/.test(text)) {
    const bound = right.get("arguments")?.children.find((each) => each.get("name")?.text === "bound")?.get("value")
    return { kind: "typeParameter", value: bound ? annotationType(b, bound.text, undefined) : UNKNOWN }
  }
  const wrapped = /^(?:\w+\.)?NewType\(\s*["']\w+["'],\s*([A-Z]\w*[a-z]\w*)\s*\)$/.exec(text)?.[1]
  if (wrapped !== undefined) return { kind: "alias", value: annotationType(b, wrapped, undefined) }
  const isAlias = annotation?.endsWith("TypeAlias") ||
    (annotation === undefined && right.type !== "call" && TYPE_EXPRESSION.test(text))
  if (!isAlias) return undefined
  const isParameter = (name: string) => b.declarationAt(b.scopes.bindings.get(name)?.at(-1))?.kind === "typeParameter"
  const typeParameters = typeParameterNames([text]).filter(isParameter).map((name) => b.scopes.use(name))
  return {
    kind: "alias",
    value: annotationType(b, text, undefined),
    ...(typeParameters.length > 0 && { typeParameters })
  }
}

const declareVariable = (
  c: Context,
  name: SyntaxNode,
  node: SyntaxNode,
  type: Ref | undefined,
  evaluate: () => Ref | undefined,
  forwards = false
): Ref => {
  const variable: Declaration = { kind: "variable", name: name.text, ...(forwards && { forwards }) }
  let value: Ref | undefined
  c.b.symbol(variable, { kind: "variable", name: name.text, node, at: name }, () => {
    value = evaluate()
  })
  variable.value = type ?? value ?? UNKNOWN
  c.b.scopes.declare(nameOf(c, name), c.b.declaration(variable))
  // `x = None` at the top waits for a function to set it through `global`.
  if (variable.value === NOTHING) c.b.scopes.gather(name.text)
  return value ?? UNKNOWN
}

/** `value` is undefined for a bare annotation. */
export const assignTo = (
  c: Context,
  target: SyntaxNode | undefined,
  value: Ref | undefined,
  node: SyntaxNode,
  type?: Ref
): void => {
  const { b } = c
  const narrow = (path: string, declared: Ref | undefined) =>
    b.scopes.narrow(
      path,
      declared !== undefined && value !== undefined ? b.add("assigned", declared, value) : declared ?? value ?? UNKNOWN
    )
  if (b.names) readNames(c, target)
  switch (target?.type) {
    case "identifier": {
      const name = target.text
      if (b.scopes.kind === "top") return void declareVariable(c, target, node, type, () => value)
      if (!c.function && c.owner) {
        const isEnumMember = c.owner.flavour === "enum" && type === undefined
        setField(c, c.owner, target, node, type, isEnumMember ? c.owner.instance : value)
        if (value !== undefined && node.get("right")?.type !== "call") {
          b.values.store(b.member(c.owner.instance, name), value)
        }
        return b.scopes.declare(name, type ?? value ?? UNKNOWN)
      }
      if (type !== undefined) c.function?.declaredTypes.set(name, type)
      const declared = c.function?.declaredTypes.get(name)
      if (declared !== undefined && value !== undefined) b.names?.flow(value, declared)
      const held = b.values.local(name, value ?? UNKNOWN)
      if (c.function?.outer.has(name)) {
        b.refer(b.scopes.use(name), name, target.line)
        b.scopes.assign(name, held)
      } else b.scopes.declare(name, declared ?? held)
      return declared === undefined ? b.scopes.narrow(name, held) : narrow(name, declared)
    }
    case "attribute": {
      const [object, name] = [target.get("object"), target.get("attribute")]
      const owner = expression(c, object)
      if (name && c.owner && c.function && object?.text === (c.function.self ?? "cls")) {
        setField(c, c.owner, name, node, type, value)
      }
      if (name && value !== undefined) b.names?.flow(value, b.member(owner, name.text))
      if (name) b.values.store(b.touch(owner, name.text, name), value ?? UNKNOWN)
      return name && isPath(target) ? narrow(target.text, type ?? b.member(owner, name.text)) : undefined
    }
    case "subscript": {
      const container = expression(c, target.get("value"))
      for (const index of target.all("subscript")) expression(c, index)
      return b.values.store(b.values.element(container), value ?? UNKNOWN)
    }
    case "pattern_list":
    case "tuple_pattern":
    case "list_pattern":
    case "tuple":
    case "list":
      return target.children.forEach((each, index) => {
        const whole = value ?? UNKNOWN
        if (each.type.includes("splat")) assignTo(c, each.children[0], whole, node)
        else if (b.values.isUnknown(whole)) assignTo(c, each, b.values.element(whole), node)
        else assignTo(c, each, b.add("first", [b.member(whole, String(index)), elementOf(c, whole)]), node)
      })
    case "as_pattern_target":
    case "parenthesized_expression":
      return assignTo(c, target.children[0], value, node)
    default:
      expression(c, target)
  }
}

const setField = (
  c: Context,
  owner: ClassContext,
  name: SyntaxNode,
  node: SyntaxNode,
  type: Ref | undefined,
  value: Ref | undefined
) => {
  const { b } = c
  const key = nameOf(c, name)
  if (owner.defined.has(key)) return
  let known = owner.fields.get(key)
  if (!known) {
    const values: Array<Ref> = []
    // In a class body, `alias = method` is a second name for it.
    const forwards = !c.function && owner.defined.has(node.get("right")?.text ?? "")
    const field: Declaration = { kind: "variable", value: b.add("union", values), ...(forwards && { forwards }) }
    b.symbol(field, { kind: "field", name: name.text, node, at: name, owner: owner.label })
    const ref = b.declaration(field)
    if (owner.flavour === "tuple" && type !== undefined) {
      owner.declaration.members?.push([String(owner.fields.size), ref])
    }
    if (owner.flavour === "dict" && type !== undefined) owner.declaration.members?.push([entryKey(key), type])
    owner.declaration.members?.push([key, ref])
    known = { field, values }
    owner.fields.set(key, known)
  }
  if (type !== undefined && known.values) {
    known.field.value = type
    owner.fields.set(key, { field: known.field, values: undefined })
  } else if (value !== undefined && known.values && known.values.length < 8) known.values.push(value)
}
