/** The expressions that Java and C# write and type alike. */
import { type Ref, UNKNOWN } from "../facts/Facts.ts"
import type { FactsBuilder } from "../facts/FactsBuilder.ts"
import type { SyntaxNode } from "../facts/syntax/SyntaxNode.ts"

/** The value of a conditional or an assignment, once its parts are walked. */
export const choiceOrAssignment = <Context extends { readonly b: FactsBuilder }>(
  cx: Context,
  walk: (cx: Context, node: SyntaxNode | undefined, expected?: Ref) => Ref,
  node: SyntaxNode,
  expected: Ref
): Ref => {
  const part = (field: string, type = UNKNOWN) => walk(cx, node.get(field), type)
  if (node.type === "assignment_expression") {
    const left = part("left")
    part("right", left)
    return left
  }
  part("condition")
  return cx.b.union([part("consequence", expected), part("alternative", expected)])
}

/** Whether a binary expression compares, or joins conditions. */
export const isCondition = ({ tokens }: SyntaxNode): boolean => /[=<>!]=| [<>] |&&|\|\|/.test(tokens)
