/** The terms that some roots lead to, renumbered in the order found. */
import type { Declaration, Ref, Term } from "./Facts.ts"

const LISTS = ["typeParameters", "parameters", "overloads", "bases", "implements"] as const

/** Call `keep` for each root, and then `terms`; more roots may follow. Equal structures give equal lists, wherever they lay before. */
export const reachable = (all: ReadonlyArray<Term>) => {
  const order: Array<Ref> = []
  const renumbered = new Map<Ref, Ref>()

  const keep = (start: Ref): Ref => {
    let ref = start
    // A choice among one is that one. The bound stops at a name that is defined as itself.
    for (let hops = 0; hops < 50; hops++) {
      const term = all[ref]
      if (term?.[0] !== "union" || term[1].length !== 1) break
      ref = term[1][0] ?? ref
    }
    const known = renumbered.get(ref)
    if (known !== undefined) return known
    renumbered.set(ref, order.length)
    order.push(ref)
    return order.length - 1
  }

  const copyDeclaration = (declaration: Declaration): Declaration => {
    const copy = { ...declaration }
    if (copy.value !== undefined) copy.value = keep(copy.value)
    if (copy.extends !== undefined) copy.extends = keep(copy.extends)
    if (copy.receiver !== undefined) copy.receiver = keep(copy.receiver)
    if (copy.guards !== undefined) copy.guards = keep(copy.guards)
    if (copy.members) copy.members = copy.members.map(([name, ref]) => [name, keep(ref)])
    for (const field of LISTS) if (copy[field]) copy[field] = copy[field].map(keep)
    return copy
  }

  const copyPart = (part: string | Ref | ReadonlyArray<Ref>) => {
    if (typeof part === "string") return part
    return typeof part === "number" ? keep(part) : part.map(keep)
  }

  const copy = (term: Term): Term =>
    term[0] === "declaration" ? [term[0], copyDeclaration(term[1])] : term.map(copyPart) as unknown as Term

  const out: Array<Term> = []
  const terms = (): Array<Term> => {
    // The list grows as it is read, so no chain of terms can exhaust the stack.
    while (out.length < order.length) out.push(copy(all[order[out.length] ?? 0] ?? ["unknown"]))
    return out
  }

  return { keep, terms }
}
