/** Python's `def` and `class`. */
import { type Declaration, NOTHING, OUTSIDE, type Ref, UNKNOWN } from "../../facts/Facts.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import { functionKind } from "../expressions.ts"
import { annotationType, guardText, typeParameterNames } from "./annotations.ts"
import type { ClassContext, Context, FunctionContext } from "./context.ts"
import { expression, isPath, parameterName, walkMetadata } from "./expressions.ts"
import { declareFixture, fixtureParameters } from "./frameworks/pytest.ts"
import { readParameters } from "./spots.ts"

/** The `@overload` forms that wait for their implementation, by the scope's owner and name. */
const overloads = new WeakMap<object, Map<string, Array<Ref>>>()

export const definition = (c: Context, outer: SyntaxNode): void => {
  const node = outer.get("definition") ?? outer
  const name = node.get("name")
  const decorators = outer.children.filter(({ type }) => type === "decorator").flatMap(({ children }) => children)
  if (name && node.type === "class_definition") defineClass(c, node, name, outer, decorators)
  else if (name) defineFunction(c, node, name, outer, decorators)
}

/** A decorator is called with what it decorates, though no brackets say so. */
const decorate = (c: Context, decorators: ReadonlyArray<SyntaxNode>, decorated: Ref) => {
  for (const decorator of decorators) {
    const value = expression(c, decorator)
    c.b.values.pass(value, [decorated])
    if (decorator.type === "call") c.b.values.call(value, decorator.line)
    if (isPath(decorator) && !/\.(setter|getter|deleter)$/.test(decorator.text)) {
      c.b.call(value, decorator.get("attribute") ?? decorator)
    }
  }
}

/** The type parameters that are written in brackets after the name. */
const declareTypeParameters = ({ b }: Context, node: SyntaxNode): Array<Ref> =>
  (node.get("type_parameters")?.children ?? []).map((parameter) => {
    const [name = "", bound] = parameter.text.split(":")
    const ref = b.declaration({
      kind: "typeParameter",
      value: bound === undefined ? UNKNOWN : annotationType(b, bound, undefined)
    })
    b.scopes.declare(name.replace(/=.*|[\s*]/g, ""), ref)
    return ref
  })

const defineClass = (
  c: Context,
  node: SyntaxNode,
  name: SyntaxNode,
  outer: SyntaxNode,
  decorators: ReadonlyArray<SyntaxNode>
) => {
  const { b } = c
  const declaration: Declaration = { kind: "class", members: [] }
  const ref = b.declaration(declaration)
  bind(c, name.text, ref)
  const body = node.get("body")
  const written = (node.get("superclasses")?.children ?? []).filter(({ type }) => type !== "keyword_argument")
  const texts = written.map(({ text }) => text)
  const kind = texts.some((text) => /\bProtocol\b/.test(text)) ? "interface" : "class"

  b.symbol(
    declaration,
    { kind, name: name.text, node, at: name, body, from: outer },
    () =>
      b.scopes.within("block", () => {
        const label = b.symbols.at(-1)?.label ?? ""
        decorate(c, decorators, ref)
        const parameters = [
          ...declareTypeParameters(c, node),
          ...typeParameterNames(texts).map((each) => b.scopes.use(each))
        ]
        if (parameters.length > 0) declaration.typeParameters = parameters
        const bases = written.filter(({ text }) => !/^(\w+\.)?(object|ABC|Generic|Protocol)\b/.test(text)).map((base) =>
          base.type === "call" ? b.add("type", expression(c, base), []) : annotationType(b, base.text, undefined)
        )
        if (bases.length > 0) declaration.bases = bases
        let flavour: ClassContext["flavour"] = "plain"
        if (texts.some((text) => /(Enum|Flag)$/.test(text))) flavour = "enum"
        else if (texts.some((text) => text.endsWith("NamedTuple"))) flavour = "tuple"
        else if (texts.some((text) => text.endsWith("TypedDict"))) flavour = "dict"
        // Methods are known first, so that assigning to one in `__init__` does not make it a field.
        const defined = new Set(
          body?.children.flatMap((each) => (each.get("definition") ?? each).get("name")?.text ?? [])
        )
        const owner: ClassContext = {
          declaration,
          instance: b.add("type", ref, []),
          fields: new Map(),
          defined,
          flavour,
          label
        }
        b.scopes.within("class", () => c.statement({ ...c, owner, function: undefined }, body))
      })
  )
}

const bind = ({ b, function: inFunction, owner }: Context, name: string, ref: Ref) => {
  if (owner && !inFunction) owner.declaration.members?.push([name, ref])
  b.scopes.declare(name, ref)
  if (inFunction) b.scopes.narrow(name, ref)
}

const defineFunction = (
  c: Context,
  node: SyntaxNode,
  name: SyntaxNode,
  outer: SyntaxNode,
  decorators: ReadonlyArray<SyntaxNode>
) => {
  const { b } = c
  const marks = decorators.map((each) => (each.get("function") ?? each).text.replace(/^.*\./, ""))
  const isMethod = c.owner !== undefined && !c.function
  const declaration: Declaration = { kind: "function" }
  const ref = b.declaration(declaration)
  const walk = () => {
    decorate(c, decorators, ref)
    // Defaults are evaluated outside, where no parameter hides a name.
    const written = node.get("parameters")?.children.filter((parameter) => parameter.get("value")) ?? []
    const defaults = new Map(written.map((parameter) => [parameter, expression(c, parameter.get("value"))]))
    for (const [parameter, value] of fixtureParameters(c, node, decorators)) defaults.set(parameter, value)
    for (const parameter of node.get("parameters")?.children ?? []) walkMetadata(c, parameter.get("type"))
    b.scopes.within(
      "function",
      () => fillFunction(c, declaration, node, isMethod && !marks.includes("staticmethod"), marks, defaults)
    )
  }

  const waiting = overloads.get(c.owner ?? b) ?? new Map<string, Array<Ref>>()
  overloads.set(c.owner ?? b, waiting)
  const forms = waiting.get(name.text)
  // In a stub file no implementation follows, so the first form stands for all.
  if (marks.includes("overload") && (forms || !b.path.endsWith(".pyi"))) {
    if (forms) forms.push(ref)
    else waiting.set(name.text, [ref])
    return walk()
  }
  if (marks.includes("overload")) {
    declaration.overloads = [ref]
    waiting.set(name.text, declaration.overloads)
  } else if (forms) {
    declaration.overloads = forms
    waiting.delete(name.text)
  }

  const kind = functionKind(isMethod, name.text === "__init__")
  b.symbol(declaration, { kind, name: name.text, node, at: name, body: node.get("body"), from: outer }, walk)
  declareFixture(c, node, decorators, declaration, ref)
  if (marks.some((mark) => mark === "setter" || mark === "deleter")) return
  bind(c, name.text, marks.some((mark) => mark.endsWith("property")) ? b.result(ref) : ref)
}

const fillFunction = (
  c: Context,
  declaration: Declaration,
  node: SyntaxNode,
  hasReceiver: boolean,
  marks: ReadonlyArray<string>,
  defaultOf: ReadonlyMap<SyntaxNode, Ref>
) => {
  const { b } = c
  const instance = c.owner?.instance
  const typeOf = (annotation: SyntaxNode | undefined) => annotation && annotationType(b, annotation.text, instance)
  declareTypeParameters(c, node)
  const all = node.get("parameters")?.children.filter(({ type }) => !type.endsWith("_separator")) ?? []
  const receiver = hasReceiver && all[0] && !all[0].text.startsWith("*") ? all.shift() : undefined
  const takesClass = marks.includes("classmethod") ||
    /^__(new|init_subclass|class_getitem)__$/.test(node.get("name")?.text ?? "")
  const ownSelf = receiver && !takesClass ? parameterName(receiver) : undefined
  const own: FunctionContext = {
    self: receiver ? ownSelf : c.function?.self,
    returns: [],
    yields: [],
    declaredTypes: new Map(),
    outer: new Set()
  }
  const defaults = all.map((parameter) => defaultOf.get(parameter))
  const declare = (name: string, value: Ref) => {
    b.scopes.declare(name, value)
    b.scopes.narrow(name, value)
  }

  const self = instance === undefined ? UNKNOWN : b.add("self", instance)
  if (receiver) declare(parameterName(receiver), takesClass ? b.add("classOf", self) : self)
  if (b.names) readParameters(c, node, declaration)
  declaration.parameterNames = all.map(parameterName)
  declaration.parameters = all.map((parameter, index) => {
    const [name, type] = [parameterName(parameter), typeOf(parameter.get("type"))]
    const stars = /^\**/.exec(parameter.text)?.[0].length
    let value = type
    if (stars === 1) value = b.builtin("list", type ?? UNKNOWN)
    if (stars === 2) value = b.builtin("dict", UNKNOWN, type ?? UNKNOWN)
    if (value !== undefined) own.declaredTypes.set(name, value)
    if (stars === 1) declaration.variadic = true
    const known = value ?? (defaults[index] === NOTHING ? UNKNOWN : defaults[index]) ?? UNKNOWN
    declare(name, stars || known === OUTSIDE ? known : b.values.parameter(declaration, index, name, known))
    return type ?? UNKNOWN
  })
  declaration.required =
    all.filter((parameter, index) => defaults[index] === undefined && !parameter.text.startsWith("*")).length

  // Any other decorator may put a function with other parameters in its place.
  if (marks.every((mark) => /^(staticmethod|classmethod|abstractmethod|override|final)$/.test(mark))) {
    declaration.takes = [declaration.required, all.some(({ text }) => text.startsWith("*")) ? -1 : all.length]
  }

  const result = node.get("return_type")
  const guard = result && guardText(result.text)
  if (guard !== undefined) declaration.guards = annotationType(b, guard, instance)
  // `def copy(self: T) -> T` is the older way to write `Self`.
  const receiverType = receiver?.get("type")?.text.replace(/^["']?(?:[Tt]ype\[(\w+)\]|(\w+))["']?$/, "$1$2")
  const declared = result && receiverType === result.text.replace(/["']/g, "") ? self : typeOf(result)
  if (b.withBodies) c.statement({ ...c, function: own }, node.get("body"))
  if (declared !== undefined) { for (const returned of own.returns) b.names?.flow(returned, declared) }
  const inferred = own.yields.length > 0 ? b.builtin("Iterable", b.union(own.yields)) : b.union(own.returns)
  // A type of functions does not say which of them is returned.
  const isVague = declared !== undefined && /Callable/.test(result?.text ?? "")
  const value = isVague ? b.values.derived(declared, inferred, "") : declared ?? inferred
  declaration.value = marks.some((mark) => mark.endsWith("contextmanager"))
    ? b.builtin("ContextManager", b.member(value, "$element"))
    : value
}
