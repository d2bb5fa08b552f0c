/** Code that never names a type that is gone, but fails for want of what a compiler inferred from it. */
import { TYPE_PREFIX } from "../facts/bindings.ts"
import type { Flow, Ref } from "../facts/Facts.ts"
import { callAt, parameterOf, signaturesOf } from "../resolve/calls.ts"
import type { Evaluator } from "../resolve/Evaluator.ts"
import { alternatives, type Declared, type LoadedFile } from "../resolve/Value.ts"
import { declarationAt, fitsCount, isUnbounded } from "./declaredTypes.ts"
import { namesNothing } from "./unresolvedName.ts"
import { writtenTypesAt } from "./writtenTypes.ts"

const MAX_DEPTH = 12

/** Why a flow fails now that the `lost` names are gone. Undefined if it may hold. */
export const implicitAnyOf = (
  evaluator: Evaluator,
  file: LoadedFile,
  flow: Flow,
  lost: ReadonlySet<string>
): string | undefined => {
  /** The lost type for which a compiler takes a term to be anything at all. */
  const lostIn = (home: LoadedFile, ref: Ref | undefined, depth = 0): string | undefined => {
    const term = ref === undefined || depth > MAX_DEPTH ? undefined : home.terms[ref]
    const inner = (next: Ref | undefined, at = home) => lostIn(at, next, depth + 1)
    /** Every form has to agree, since any may be the one that is meant. */
    const inForms = (forms: ReadonlyArray<Declared | undefined>, part: (form: Declared) => Ref | undefined) => {
      const names = forms.map((form) => form && inner(part(form), form.file))
      return names.includes(undefined) ? undefined : names[0]
    }
    switch (term?.[0]) {
      case "type": {
        const [name, named] = [home.terms[term[1]], evaluator.value(home, term[1])]
        const written = name?.[0] === "global" ? name[1].slice(TYPE_PREFIX.length) : ""
        if (lost.has(written) && namesNothing(evaluator, home, term[1], lost)) return written
        if (named.kind !== "class" || named.generic?.kind !== "alias") return undefined
        if (!named.generic.file.isPrelude) return inner(named.generic.value, named.generic.file)
        return home.semantics.wrapperTypes?.get(TYPE_PREFIX + written) === "optional" ? inner(term[2][0]) : undefined
      }
      case "union":
        return term[1].map((each) => inner(each)).find(Boolean)
      case "first":
        return inner(term[1][0])
      case "member":
        return inner(term[1])
      case "call":
        return inner(term[1]) ?? inForms(formsOf(home, term[1], term[2].length), (form) => form.value)
      case "parameter":
        return inForms(formsOf(home, term[1]), (form) => form.parameters?.[Number(term[2])])
      case "argument": {
        const call = callAt(home, term[1])
        if (!call) return undefined
        const forms = formsOf(home, call.callee, call.args.length, call.isNew)
        // A lone argument fits the first form that takes anything at all.
        return inner(call.callee) ??
          inForms(call.args.length === 1 ? forms.slice(0, 1) : forms, (form) => form.parameters?.[Number(term[2])])
      }
      default:
        return undefined
    }
  }

  const signatures = (home: LoadedFile, callee: Ref, count?: number, isNew = false) =>
    signaturesOf(evaluator, home, evaluator.value(home, callee), isNew).filter(({ declared }) =>
      count === undefined || !declared?.takes || fitsCount(count, declared.takes)
    )
  const formsOf = (...call: Parameters<typeof signatures>) => signatures(...call).map(({ declared }) => declared)

  /** For a callback's parameter: the lost type that was all that its type parameter could be inferred from. */
  const uninferredBy = (ref: Ref): string | undefined => {
    const parameter = file.terms[ref]
    const argument = parameter?.[0] === "parameter" ? file.terms[parameter[1]] : undefined
    const call = argument?.[0] === "argument" ? callAt(file, argument[1]) : undefined
    if (!call || call.isNew || call.typeArgs.length > 0) return undefined
    const [form, ...others] = formsOf(file, call.callee, call.args.length)
    if (!form || form.variadic || others.length > 0) return undefined
    const { file: home, parameters = [], typeParameters = [] } = form
    const position = Number(argument?.[2])
    const [callback, ...more] = writtenTypesAt(evaluator, { home, type: parameters[position] ?? 0 })
    if (callback?.value.kind !== "function" || more.length > 0) return undefined
    const taken = parameterOf(evaluator, callback.value, String(parameter?.[2]))
    const open = typeParameters.find((each) =>
      taken.kind === "parameter" && declarationAt(home, each) === taken.declared
    )
    // One with a bound or a default falls back on that.
    if (open === undefined || !isUnbounded(declarationAt(home, open))) return undefined

    const causes = call.args.flatMap((given, at) => {
      const type = parameters[at] ?? 0
      if (at === position || !mentions(home, type, open)) return []
      // As a whole parameter's type it would become anything at all, which fits everywhere.
      const isWhole = writtenTypesAt(evaluator, { home, type }).some((shape) => shape?.value.kind === "parameter")
      return [isWhole ? undefined : lostIn(home, type) ?? lostIn(file, given)]
    })
    if (file.terms[call.expected]?.[0] !== "unknown" && mentions(home, form.value ?? 0, open)) {
      causes.push(lostIn(file, call.expected))
    }
    return causes.includes(undefined) ? undefined : causes[0]
  }

  /** Whether the place takes only some values, and does not adapt to what it is given. */
  const isTyped = ({ argument, to }: Flow) => {
    const forms = argument && signatures(file, to, argument.count, argument.isNew)
    const types = forms?.map((form) => parameterOf(evaluator, form, String(argument?.position))) ??
      [evaluator.value(file, to)]
    const adapting = (forms ?? []).flatMap(({ generic }) =>
      generic?.typeParameters?.map((each) => declarationAt(generic.file, each))
    )
    if (!argument && (file.terms[to]?.[0] === "parameter" || lostIn(file, to))) return false
    if (
      forms?.some(({ declared }) => declared && lostIn(declared.file, declared.parameters?.[argument?.position ?? 0]))
    ) {
      return false
    }
    return types.length > 0 && types.flatMap(alternatives).every((type) =>
      type.kind === "parameter"
        ? type.declared.file === file && !adapting.includes(type.declared)
        : type.kind === "instance" || type.kind === "function"
    )
  }

  if (flow.form === "callback" && !flow.argument) {
    const name = lostIn(file, flow.to)
    return name && file.semantics.needsTypes?.(file.path, evaluator.project)
      ? `has a callback whose parameters got their types from ${name}, which is no longer there`
      : undefined
  }
  const name = uninferredBy(flow.value)
  return name && isTyped(flow)
    ? `uses a callback's parameter whose type was inferred from ${name}, which is no longer there`
    : undefined
}

/** Whether a written type has a type parameter in it. What is not looked into may. */
const mentions = (home: LoadedFile, type: Ref, parameter: Ref, depth = 0): boolean => {
  const term = home.terms[type]
  if (type === parameter || depth > MAX_DEPTH) return true
  const inner = (part: Ref) => mentions(home, part, parameter, depth + 1)
  if (term?.[0] !== "declaration") return term?.flat().filter((part) => typeof part === "number").some(inner) ?? false
  const [, { kind, members = [], parameters = [], value }] = term
  if (kind === "typeParameter") return false
  return parameters.some(inner) || members.some(([, ref]) => inner(ref)) || (value !== undefined && inner(value))
}
