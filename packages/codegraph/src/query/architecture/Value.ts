/** What is known of a value while an application's wiring is traced. Undefined stands for anything else. */
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"
import type { ClassShape, Form, FunctionShape } from "./forms/Form.ts"
import type { Place } from "./model.ts"

export type Value =
  | undefined
  | { readonly is: "text"; readonly text: string }
  /** Something from outside the project, by the way to it: "express.Router()", which has the call's `args`. */
  | { readonly is: "outside"; readonly name: string; readonly args?: ReadonlyArray<Argument> }
  | { readonly is: "list"; readonly items: Array<Argument> }
  | { readonly is: "method"; readonly of: Value; readonly name: string }
  /** An object, or a module, which has a `unit`. */
  | { readonly is: "object"; readonly members: Scope; readonly unit?: string }
  | Closure
  | Class
  | Router

export interface Closure {
  readonly is: "function"
  readonly form: Form & FunctionShape
  readonly scope: Scope
  readonly owner: Class | undefined
  /** Set once it has been run. */
  result?: { readonly value: Value }
  /** Whether a caller has been found that makes needless what was supposed for it. */
  wired?: boolean
}

export interface Router {
  readonly is: "router"
  readonly framework: string
  /** Whether paths start here. Any other router is expected to be mounted. */
  isApplication: boolean
  prefix: string
  /** The function for whose parameter it was supposed, if it was. */
  supposedFor?: Closure
  readonly routes: Array<Place & { readonly method: string; readonly path: string; readonly handler: string }>
  readonly middleware: Array<Place & { readonly name: string; readonly path?: string }>
  /** With `replaces`, the mount's prefix stands in for the router's own. */
  readonly mounts: Array<{ readonly router: Router; readonly prefix: string; readonly replaces?: boolean }>
}

/** A class stands for its instances too. */
export interface Class {
  readonly is: "class"
  readonly form: Form & ClassShape
  readonly members: Scope
}

/** A value, with where it was written. */
export interface Argument {
  readonly value: Value
  readonly node: SyntaxNode
  readonly file: string
  /** Set if it came through a parameter or a loop, so that where it was written says more than its name here. */
  readonly passed?: true
}

export interface Call {
  readonly callee: Value
  readonly args: ReadonlyArray<Argument>
  readonly named: ReadonlyMap<string, Argument>
  readonly place: Place
}

export interface Scope {
  readonly file: string
  readonly parent: Scope | undefined
  readonly names: Map<string, () => Argument>
  /** Modules whose names it has too. */
  readonly opened: Array<() => Value>
}

export const scopeIn = (file: string, parent?: Scope): Scope => ({ file, parent, names: new Map(), opened: [] })

export const placeOf = ({ file, node }: Omit<Argument, "value">): Place => ({ file, line: node.line })

/** A list's items, at any depth, or else the value alone. */
export const flatten = (...all: ReadonlyArray<Argument | undefined>): Array<Argument> =>
  all.flatMap((each) => (each?.value?.is === "list" ? each.value.items : each ?? []))

export const outsideName = (value: Value): string => (value?.is === "outside" ? value.name : "")

/** A property of an object written in the project. */
export const option = (of: Argument | undefined, name: string): Argument | undefined =>
  of?.value?.is === "object" ? of.value.members.names.get(name)?.() : undefined

/** Short enough for a list: a function by its name, and a call without its arguments. */
export const labelOf = (argument: Argument | undefined): string => {
  const { node, value } = argument ?? {}
  if (value?.is === "text") return value.text
  if (value?.is === "function" && value.form.node === node) return value.form.name || "(inline)"
  const text = node?.text.slice(0, 400).replace(/\s+/g, " ").replace(/ \./g, ".").replace(/^\(0, ([\w.$]+)\)/, "$1") ??
    ""
  return text.length <= 48 ? text : text.replace(/([({[]).*/, (_, open) => (open === "(" ? "(…)" : "")).slice(0, 60)
}

/** What is only known at run time is shown as its code, in angle brackets after a "$". */
export const textOf = (argument: Argument | undefined): string => {
  if (argument === undefined) return ""
  return argument.value?.is === "text" ? argument.value.text : `$<${labelOf(argument)}>`
}
