/** Overloads share a name, so a method of the project may have the name of one that a library's base declares. */
import type { Spot } from "../../facts/Spot.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"

export const isMarked = (method: SyntaxNode | undefined): boolean =>
  /@Override\b/.test(method?.ofType("modifiers")?.text ?? "")

const parametersOf = (method: SyntaxNode | undefined) =>
  method?.get("parameters")?.children.filter(({ type }) => type !== "receiver_parameter") ?? []

const plainTypeOf = (parameter: SyntaxNode) => {
  const type = parameter.get("type") ?? parameter.children.find((each) => each.type !== "modifiers")
  return /(\w+)\s*(<|\[|$)/.exec(type?.text ?? "")?.[1] ?? ""
}

const declarationsIn = (family: ReadonlyArray<Spot>) =>
  family.filter(({ nodes: [node, parent] }) => node?.field === "name" && parent?.type === "method_declaration")

/** Whether a method with no mark has this one's parameters, and so can be what it overrides. */
export const hasOwnOriginal = ({ nodes: [, method] }: Spot, family: ReadonlyArray<Spot>): boolean => {
  const types = parametersOf(method).map(plainTypeOf)
  return declarationsIn(family).some(({ nodes }) => {
    const variables = nodes.flatMap((node) => node.get("type_parameters")?.text.split(/\W+/) ?? [])
    const others = parametersOf(nodes[1]).map(plainTypeOf)
    return !isMarked(nodes[1]) && others.length === types.length &&
      others.every((type, index) => type === types[index] || variables.includes(type))
  })
}
