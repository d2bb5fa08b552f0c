/**
 * Follows values through forms without running anything. Every branch is taken. A function is gone through once, and
 * once more for each call that hands it a router, so the work stays near the size of the code.
 */
import type { ClassShape, Form, FunctionShape } from "./forms/Form.ts"
import type { Modules } from "./Modules.ts"
import { makeNames } from "./names.ts"
import {
  type Argument,
  type Call,
  type Class,
  type Closure,
  flatten,
  placeOf,
  type Scope,
  scopeIn,
  textOf,
  type Value
} from "./Value.ts"

export interface Host {
  /** A call of anything but the project's own functions and classes. */
  readonly call: (call: Call, decorated?: Argument) => Value
  /** A router to stand for a parameter or a field that nothing is known to fill. */
  readonly suppose: (type: Value, name: string, closure: Closure | undefined, file: string) => Value
  /** Throws when time is up. */
  readonly tick: () => void
}

const MAX_DEPTH = 30
const MAX_ITEMS = 2000
const MAX_TEXT_LENGTH = 500
const RESULT = "<result>"
const CONSTRUCTORS = ["constructor", "__init__"]

export const makeEvaluator = (modules: Modules, host: Host) => {
  const closures: Array<Closure> = []
  const classes: Array<Class> = []
  const running = new Set<Form>()

  const argument = (form: Form, scope: Scope): Argument => {
    const local = form.is === "name" ? scope.names.get(form.name)?.() : undefined
    if (local?.passed) return local
    return {
      value: evaluate(form, scope),
      node: form.is === "call" ? form.whole ?? form.node : form.node,
      file: scope.file
    }
  }

  /** While it is being worked out, it is unknown to itself. */
  const lazily = (form: Form, scope: Scope, compute = () => evaluate(form, scope)) => {
    let known: Argument | undefined
    return (): Argument => {
      if (known) return known
      known = { value: undefined, node: form.node, file: scope.file }
      known = { ...known, value: compute() }
      return known
    }
  }

  /** Declares what a block defines, ahead of its statements. */
  const hoist = (form: Form, scope: Scope): void => {
    if (form.is === "block") { for (const item of form.items) hoist(item, scope) }
    if (form.is === "open") scope.opened.push(() => evaluate(form.value, scope))
    if (form.is !== "define") return
    const into = form.shared ? scope.parent ?? scope : scope
    // A Go package may have many of these two.
    into.names.set(
      /^(init|_)$/.test(form.name) && form.shared ? nameless(form, scope) : form.name,
      lazily(form.value, scope)
    )
  }
  const nameless = ({ node }: Form, { file }: Scope) => `${file}:${node.start}`

  const names = makeNames(modules, (form, scope) => void evaluate(form, scope), hoist)

  const callOf = (form: Form, scope: Scope): Call => {
    const callee = evaluate(form.is === "call" ? form.callee : form, scope)
    const args = form.is === "call" ? form.args.map((each) => argument(each, scope)) : []
    const named = new Map(form.is === "call" ? form.named.map(([name, each]) => [name, argument(each, scope)]) : [])
    // A route that a helper adds is placed where its path was written.
    const isPassedPath = args[0]?.passed && args[0].value?.is === "text"
    return { callee, args, named, place: placeOf((isPassedPath && args[0]) || { file: scope.file, node: form.node }) }
  }

  /** A module is no table, and to look into one would run its imports. */
  const holdsRouter = ({ value }: Argument): boolean =>
    value?.is === "router" || (value?.is === "list" && value.items.some((each) => each.value?.is === "router")) ||
    (value?.is === "object" && value.unit === undefined &&
      [...value.members.names.values()].some((each) => each().value?.is === "router"))

  const invoke = (callee: Value, args: ReadonlyArray<Argument>, named: Call["named"] = new Map()): Value => {
    if (callee?.is === "class") {
      for (const name of CONSTRUCTORS) invoke(callee.members.names.get(name)?.().value, args, named)
      return callee
    }
    if (callee?.is !== "function" || running.has(callee.form) || running.size >= MAX_DEPTH) return undefined
    const { form, owner, result } = callee
    const isWiring = [...args, ...named.values()].some(holdsRouter)
    // A function that returns what it is given, or makes a router, has a new result for each call.
    const isFactory = result?.value?.is === "router" || result?.value?.is === "function"
    if (result && !isWiring && !isFactory) {
      return result.value?.is === "text" && args.length > 0 ? undefined : result.value
    }
    host.tick()
    callee.wired ||= isWiring || isFactory
    const scope = scopeIn(callee.scope.file, callee.scope)
    const bind = (name: string, value: Value) =>
      scope.names.set(name, () => ({ value, node: form.node, file: scope.file }))
    running.add(form)
    try {
      const type = form.receiver?.type
      if (owner || type) bind(form.receiver?.name ?? "this", type ? evaluate(type, callee.scope) : owner)
      for (const [index, { name, type: declared, value }] of form.parameters.entries()) {
        const given = named.get(name) ?? args[index] ?? (value && argument(value, scope))
        if (given?.value) {
          scope.names.set(name, () => ({ ...given, passed: true }))
          continue
        }
        const its = declared ? evaluate(declared, callee.scope) : undefined
        bind(
          name,
          its?.is === "class" ? its : host.suppose(its, name, isWiring ? undefined : callee, scope.file)
        )
      }
      hoist(form.body, scope)
      evaluate(form.body, scope)
    } finally {
      running.delete(form)
    }
    callee.result = { value: scope.names.get(RESULT)?.().value }
    return callee.result.value
  }

  const closure = (form: Form & FunctionShape, scope: Scope, owner?: Class): Closure => {
    const value: Closure = { is: "function", form, scope, owner }
    closures.push(value)
    for (const each of form.decorators) host.call(callOf(each, scope), { value, node: form.node, file: scope.file })
    return value
  }

  const classOf = (form: Form & ClassShape, scope: Scope): Class => {
    const members = scopeIn(scope.file, scope)
    const value: Class = { is: "class", form, members }
    classes.push(value)
    for (const base of form.bases) members.opened.push(() => evaluate(base, scope))
    for (const { name, node, type, value: initial } of form.members) {
      if (initial?.is === "function") {
        const method = { value: closure(initial, scope, value), node, file: scope.file }
        members.names.set(name, () => method)
        continue
      }
      const declared = () => {
        const its = type && evaluate(type, scope)
        return its?.is === "class" ? its : host.suppose(its, "", undefined, scope.file)
      }
      const source = initial ?? type
      if (source) {
        members.names.set(name, lazily(source, scope, () => (initial && evaluate(initial, members)) ?? declared()))
      }
      if (initial?.is === "class") members.names.get(name)?.()
    }
    return value
  }

  const store = (target: Form, given: Argument, scope: Scope, declares: boolean) => {
    if (target.is !== "name" && target.is !== "member") return
    const of = target.is === "member" ? evaluate(target.of, scope) : undefined
    const members = of && "members" in of ? of.members : undefined
    let into = target.is === "name" ? scope : members
    if (target.is === "name" && !declares) { while (into?.parent && !into.names.has(target.name)) into = into.parent }
    // What is known outlasts a reset, and a branch that yields something unknown.
    if (given.value !== undefined || !into?.names.has(target.name)) into?.names.set(target.name, () => given)
  }

  const join = (parts: ReadonlyArray<Argument>): Value => {
    if (parts.some(({ value }) => value?.is === "list")) {
      return { is: "list", items: flatten(...parts).slice(0, MAX_ITEMS) }
    }
    const isText = parts.length === 0 || parts.some(({ value }) => value?.is === "text")
    return isText ? { is: "text", text: parts.map(textOf).join("").slice(0, MAX_TEXT_LENGTH) } : undefined
  }

  const evaluate = (form: Form, scope: Scope): Value => {
    const all = (forms: ReadonlyArray<Form>) => forms.map((each) => argument(each, scope))
    switch (form.is) {
      case "text":
        return { is: "text", text: form.text }
      case "name":
        return names.lookUp(scope, form.name)
      case "import":
        return names.importOf(form.from, scope.file)
      case "member":
        return names.memberOf(evaluate(form.of, scope), form.name, scope.file)
      case "call": {
        const call = callOf(form, scope)
        const isOwn = call.callee?.is === "function" || call.callee?.is === "class"
        return (call.callee?.is === "function" ? undefined : host.call(call)) ??
          (isOwn ? invoke(call.callee, call.args, call.named) : undefined)
      }
      case "list":
        return { is: "list", items: flatten(...all(form.items)).slice(0, MAX_ITEMS) }
      case "join":
        return join(all(form.items))
      case "either": {
        const values = all(form.items).map(({ value }) => value).filter(Boolean)
        return values.find((value) => value?.is !== "outside") ?? values[0]
      }
      case "object": {
        const type = form.type && evaluate(form.type, scope)
        const value = type?.is === "class" ? type : { is: "object", members: scopeIn(scope.file) } as const
        for (const [name, each] of form.entries) {
          const given = argument(each, scope)
          if (given.value !== undefined || value.is === "object") value.members.names.set(name, () => given)
        }
        return value
      }
      case "assign": {
        const given = argument(form.value, scope)
        store(form.target, given, scope, form.declares)
        return given.value
      }
      case "function":
        return closure(form, scope)
      case "class":
        return classOf(form, scope)
      case "block":
        for (const item of form.items) evaluate(item, scope)
        break
      case "define":
        // An import is followed only if its name is used.
        if (form.shared || (form.value.is !== "import" && form.value.is !== "member")) {
          ;(scope.parent?.names.get(nameless(form, scope)) ?? (() => names.lookUp(scope, form.name)))()
        }
        break
      case "return":
        store({ is: "name", name: RESULT, node: form.node }, argument(form.value, scope), scope, true)
        break
      case "each": {
        const of = argument(form.of, scope)
        const items = of.value?.is === "list" && of.value.items.length > 0
          ? of.value.items
          : [{ ...of, value: undefined }]
        const given: Array<Argument> = []
        for (const item of items.slice(0, MAX_ITEMS)) {
          host.tick()
          scope.names.set(form.name, () => (item.value ? { ...item, passed: true } : item))
          evaluate(form.body, scope)
          if (form.gives) given.push(argument(form.gives, scope))
        }
        return form.gives && { is: "list", items: flatten(...given).slice(0, MAX_ITEMS) }
      }
      case "open":
    }
    return undefined
  }

  return { ...names, argument, callOf, classes, closures, invoke }
}
