/** Kotlin's packages, imports, classes, functions and properties. */
import { type Declaration, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { FactsBuilder } from "../../facts/FactsBuilder.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { construct } from "./calls.ts"
import {
  childrenOf,
  CONSTRUCTOR,
  type Context,
  declareLocal,
  declareTypeParameters,
  doubtOf,
  holderOf,
  isType,
  nameOf,
  TRAILING,
  typeOf
} from "./names.ts"

type Bind = (key: string, ref: Ref) => void

const hasModifier = (node: SyntaxNode, word: string) =>
  node.ofType("modifiers")?.children.some(({ text }) => text === word) === true

/** A type as far as the engine compares it. */
const nameIn = (node: SyntaxNode) => node.get("name") ?? node.ofType("variable_declaration")?.ofType("identifier")

/** The type that stands before the name of an extension. */
const receiverOf = (node: SyntaxNode) =>
  node.children.find((each) => isType(each) && each.start < (nameIn(node)?.start ?? 0))

const extensionsIn = (node: SyntaxNode, found: Set<string>): Set<string> => {
  if (/^(function|property)_declaration$/.test(node.type) && receiverOf(node)) found.add(nameOf(nameIn(node)))
  for (const each of node.children) extensionsIn(each, found)
  return found
}

export const extractKotlin = (root: SyntaxNode, b: FactsBuilder, walk: Context["walk"]): void => {
  const partsOf = (node: SyntaxNode | undefined) => node?.ofType("qualified_identifier")?.children.map(nameOf) ?? []
  const own = partsOf(root.ofType("package_header")).join(".")
  const [packages, opened, imports] = [[own], [b.add("namespace", own)], new Map<string, Array<string>>()]
  for (const node of childrenOf(root, "import")) {
    const parts = partsOf(node)
    if (node.has("*")) {
      packages.push(parts.join("."))
      opened.push(holderOf(b, [...parts, ""]))
    } else imports.set(nameOf(node.ofType("identifier")) || (parts.at(-1) ?? ""), parts)
  }
  const cx: Context = {
    b,
    walk,
    packages,
    opened,
    imports,
    extensions: extensionsIn(root, new Set()),
    receivers: []
  }
  b.scopes.within("block", () => {
    for (const node of root.children) declare(cx, node, (key, ref) => b.declareIn(own, key, ref))
  })
}

const declare = (cx: Context, node: SyntaxNode, bind: Bind): void => {
  const { b } = cx
  if (/^(class|object)_declaration$|^companion_object$/.test(node.type)) declareClass(cx, node, bind)
  else if (node.type === "function_declaration") declareFunction(cx, node, bind)
  else if (node.type === "property_declaration") declareProperty(cx, node, bind)
  else if (node.type === "ERROR") node.children.forEach((each) => declare(cx, each, bind))
  else if (node.type === "type_alias") {
    const alias: Declaration = { kind: "alias" }
    const at = node.ofType("identifier")
    bind(`:${nameOf(at)}`, b.declaration(alias))
    b.symbol(alias, { kind: "type", name: nameOf(at), node, at }, () =>
      b.scopes.within("block", () => {
        declareTypeParameters(cx, alias, node)
        alias.value = typeOf(cx, node)
      }))
  } else if (node.type !== "import" && node.type !== "package_header") cx.walk(cx, node)
}

/** Binds a function or property, to its type if it is an extension, and returns the context of its body. */
const bindCallable = (cx: Context, node: SyntaxNode, key: string, ref: Ref): Context => {
  const written = receiverOf(node)
  if (!written) return cx
  const self = typeOf(cx, written)
  const last = childrenOf(written.ofType("user_type") ?? written, "identifier").map(nameOf).at(-1) ?? ""
  const name = cx.imports.get(last)?.at(-1) ?? last
  const isForAll = name === "Any" ||
    childrenOf(node.ofType("type_parameters"), "type_parameter").some((each) =>
      each.ofType("identifier")?.text === name
    )
  const home = hasModifier(node, "private") || cx.receivers.length > 0 ? cx.b.path : cx.packages[0]
  cx.b.extend(self, isForAll ? "" : `:${name}`, { kind: "object", members: [[`${key} ${home}`, ref]] })
  return { ...cx, receivers: [{ label: nameOf(nameIn(node)), self, doubt: doubtOf(cx.b, self) }, ...cx.receivers] }
}

/** Declares them as locals, and returns what a function that takes them says of them. */
const declareParameters = (cx: Context, list: SyntaxNode | undefined) => {
  const { b } = cx
  const all = list?.children ?? []
  const isParameter = ({ type }: SyntaxNode) => type.endsWith("parameter")
  const given = all.flatMap((node, index) => {
    if (!isParameter(node)) return []
    const next = all[index + 1]
    const following = next && !isParameter(next) && next.type !== "parameter_modifiers" ? next : undefined
    const fallback = node.has("=") ? node.children.at(-1) : following
    const isRest = hasModifier(node, "vararg") ||
      (all[index - 1]?.type === "parameter_modifiers" && /\bvararg\b/.test(all[index - 1]?.text ?? ""))
    const [name, type] = [nameOf(node.ofType("identifier")), typeOf(cx, node)]
    cx.walk(cx, fallback, type)
    const value = isRest ? b.builtin(":Array", type) : type
    declareLocal(cx, name, value)
    return [{ node, name, type, value, isRest, isRequired: !fallback && !isRest }]
  })
  const [required, isVariadic] = [given.filter((each) => each.isRequired).length, given.some((each) => each.isRest)]
  const signature = {
    parameters: given.map(({ type }) => type),
    parameterNames: given.map((
      { name, node },
      index
    ) => (index === given.length - 1 && node.text.includes("->") ? TRAILING : name)),
    required,
    takes: [required, isVariadic ? -1 : given.length],
    ...(isVariadic && { variadic: true })
  } satisfies Partial<Declaration>
  return { given, signature }
}

export const declareFunction = (outer: Context, node: SyntaxNode, bind: Bind): Ref => {
  const { b } = outer
  const [at, body, list] = [node.get("name"), node.ofType("function_body"), node.ofType("function_value_parameters")]
  const declaration: Declaration = { kind: "function" }
  const [ref, name] = [b.declaration(declaration), nameOf(at)]
  if (at && !receiverOf(node)) bind(`${name}()`, ref)
  const inside = () =>
    b.scopes.within("function", () => {
      declareTypeParameters(outer, declaration, node)
      const cx = bindCallable(outer, node, `${name}()`, ref)
      Object.assign(declaration, declareParameters(cx, list).signature)
      // An override has the defaults of what it overrides.
      if (hasModifier(node, "override")) delete declaration.takes
      const written = node.children.find((each) => isType(each) && each.start > (list?.start ?? 0))
      const value = cx.walk(cx, body, typeOf(cx, written))
      declaration.value = written ? typeOf(cx, written) : value
    })
  const kind = outer.receivers.length > 0 && b.scopes.kind !== "function" ? "method" : "function"
  if (at) b.symbol(declaration, { kind, name, node, at, body, arity: childrenOf(list, "parameter").length }, inside)
  else inside()
  return ref
}

const declareProperty = (outer: Context, node: SyntaxNode, bind: Bind): void => {
  const { b } = outer
  const [variable, at] = [node.ofType("variable_declaration"), nameIn(node)]
  if (!variable) return
  const declaration: Declaration = { kind: "variable" }
  const [ref, name] = [b.declaration(declaration), nameOf(at)]
  if (!receiverOf(node)) bind(name, ref)
  b.symbol(
    declaration,
    { kind: outer.receivers.length > 0 ? "field" : "variable", name, node, at },
    () =>
      b.scopes.within("function", () => {
        declareTypeParameters(outer, declaration, node)
        const cx = bindCallable(outer, node, name, ref)
        const written = typeOf(cx, variable)
        const values = node.children.filter((each) => each.start >= variable.end).map((each) => {
          if (each.type !== "getter" && each.type !== "setter") return cx.walk(cx, each, written)
          for (const key of ["field", nameOf(each.ofType("identifier"))]) declareLocal(cx, key, written)
          return cx.walk(cx, each.ofType("function_body"))
        })
        declaration.value = variable.children.some(isType) ? written : values[0] ?? UNKNOWN
      })
  )
}

/** A class or an object. Returns an instance. Its constructors are functions of its name, beside it. */
export const declareClass = (outer: Context, node: SyntaxNode, bindOuter: Bind): Ref => {
  const { b } = outer
  const [at, body] = [node.get("name"), node.ofType("class_body") ?? node.ofType("enum_class_body")]
  const [isCompanion, isClass] = [node.type === "companion_object", node.type === "class_declaration"]
  const defaultName = isCompanion ? "Companion" : ""
  const name = at ? nameOf(at) : defaultName
  const members: Array<[string, Ref]> = []
  const declaration: Declaration = { kind: "class", name: `:${name}`, members }
  const [ref, self] = [b.declaration(declaration), b.reserve()]
  if (name !== "") bindOuter(`:${name}`, ref)
  if (name !== "") bindOuter(name, self)
  const add: Bind = (key, member) => {
    members.push([key, member])
    if (isCompanion) bindOuter(key, member)
  }
  // A member hides a local of the function that its class stands in.
  const bind: Bind = (key, member) => {
    add(key, member)
    if (b.scopes.local(key) !== undefined) declareLocal(outer, key, b.add("either", [member]))
  }
  const constructors: Array<Ref> = []
  const addConstructor = (own: Declaration) => {
    constructors.push(
      b.declaration(Object.assign(own, { value: self, typeParameters: declaration.typeParameters ?? [] }))
    )
  }
  const inside = () =>
    b.scopes.within("block", () => {
      declareTypeParameters(outer, declaration, node)
      b.set(self, "type", ref, declaration.typeParameters?.map((each) => b.add("type", each, [])) ?? [])
      const cx: Context = { ...outer, receivers: [{ label: name || "object", self }, ...outer.receivers] }
      const nodes = body?.children ?? []
      const primary = node.ofType("primary_constructor")
      const isInitial = ({ type }: SyntaxNode) => type === "property_declaration" || type === "anonymous_initializer"
      // Only initializers see the parameters of the primary constructor.
      b.scopes.within("block", () => {
        const { given, signature } = declareParameters(outer, primary?.ofType("class_parameters"))
        if (isClass && !node.has("interface") && (primary || !body?.ofType("secondary_constructor"))) {
          addConstructor({ kind: "function", key: declaration.key ?? 0, ...signature })
        }
        for (const [index, each] of given.entries()) {
          if (each.node.has("val") || each.node.has("var")) {
            members.push([each.name, declareField(b, each.node, each.value)], [`<${index}`, each.value])
          }
        }
        declaration.bases = node.ofType("delegation_specifiers")?.children.map((each) => baseOf(outer, each)) ?? []
        for (const each of nodes.filter(isInitial)) declare(cx, each, add)
      })
      for (const [key, member] of members) if (b.scopes.local(key) !== undefined) declareLocal(cx, key, member)
      for (const each of nodes.filter((child) => !isInitial(child))) {
        if (each.type === "secondary_constructor") addConstructor(secondary(cx, each, name))
        else if (each.type === "enum_entry") {
          bind(nameOf(each.ofType("identifier")), declareField(b, each, self))
          construct(cx, self, each.ofType("identifier"), each.ofType("value_arguments"))
          if (each.ofType("class_body")) declareClass(cx, each, bind)
        } else declare(cx, each, bind)
      }
    })
  const concreteKind = hasModifier(node, "enum") ? "enum" : "class"
  const kind = node.has("interface") ? "interface" : concreteKind
  if (name === "") inside()
  else b.symbol(declaration, { kind, name, node, at, body }, inside)
  for (const each of constructors) {
    members.push([CONSTRUCTOR, each])
    bindOuter(`${name}()`, each)
  }
  return self
}

/** A property that a constructor's parameter declares, or an enum's entry. */
const declareField = (b: FactsBuilder, node: SyntaxNode, value: Ref): Ref => {
  const [at, field]: [SyntaxNode | undefined, Declaration] = [node.ofType("identifier"), { kind: "variable", value }]
  b.symbol(field, { kind: "field", name: nameOf(at), node, at })
  return b.declaration(field)
}

const baseOf = (cx: Context, specifier: SyntaxNode): Ref => {
  const node = specifier.children.some(isType) ? specifier : specifier.children.at(-1) ?? specifier
  const type = typeOf(cx, node)
  if (node.type === "explicit_delegation") cx.walk(cx, node.children.at(-1))
  else if (node.type === "constructor_invocation") {
    construct(cx, type, childrenOf(node.children[0], "identifier").at(-1), node.ofType("value_arguments"))
  }
  return type
}

const secondary = (cx: Context, node: SyntaxNode, name: string): Declaration => {
  const { b } = cx
  const declaration: Declaration = { kind: "function" }
  const [body, chained, list] = [
    node.ofType("block"),
    node.ofType("constructor_delegation_call"),
    node.ofType("function_value_parameters")
  ]
  b.symbol(declaration, { kind: "constructor", name, node, at: list, body }, () =>
    b.scopes.within("function", () => {
      Object.assign(declaration, declareParameters(cx, list).signature)
      construct(cx, OUTSIDE, undefined, chained?.ofType("value_arguments"))
      cx.walk(cx, body)
    }))
  return declaration
}
