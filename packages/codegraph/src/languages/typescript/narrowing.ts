/** Which names a compiler may see as narrower than they are declared. It errs toward too many. */
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"

const COMPARES = / ([!=]==?|in|instanceof) /

const ASSERTION = /assert|ensure|invariant/i
const TEST = /^!?(typeof |(is|has)[A-Z]\w*\(|[\w.]+ instanceof )/
/** A choice among items by a function that may be a type guard. */
export const PICKS: RegExp = /\.(find|findLast|filter)\(\s*([\w.]+\s*\)|\([^()]*\)\s*:\s*\w+ is )/

export interface Narrowing {
  /** The names, of variables and of properties, that code tests, passes, assigns or gives a second name. */
  readonly narrowable: ReadonlySet<string>
  /** Those that may gain a type in a way that the graph does not follow: by an assertion, a stored test or a choice. */
  readonly refined: ReadonlySet<string>
}

/** Without `isDeep`, only what is outside functions, which holds for the statements that follow. */
export const narrowingIn = (root: SyntaxNode, isDeep: boolean): Narrowing => {
  const [narrowable, refined] = [new Set<string>(), new Set<string>()]
  const into = (names: Set<string>) => {
    const add = (node: SyntaxNode | undefined): void => {
      if (node?.type.includes("identifier")) names.add(node.text)
      else node?.children.forEach(add)
    }
    return add
  }
  const [all, refine] = [into(narrowable), into(refined)]
  /** To ask whether a value is there tells nothing of which object it is. */
  const test = (node: SyntaxNode | undefined): void => {
    if (node?.type === "parenthesized_expression" || / (!|&&|\|\|) /.test(node?.tokens ?? "")) {
      node?.children.forEach(test)
    } else if (node?.type !== "identifier") all(node)
  }
  const visit = (node: SyntaxNode): void => {
    if (!isDeep && /function|^class|^method/.test(node.type)) return
    test(node.get("condition"))
    switch (node.type) {
      case "binary_expression":
        if (COMPARES.test(node.tokens)) all(node)
        else test(node.get("left"))
        break
      case "switch_statement":
      case "switch_case":
      case "pair_pattern":
        all(node.get("value"))
        if (node.get("value")?.text.startsWith("(typeof ")) refine(node.get("value"))
        break
      case "for_in_statement":
        if (PICKS.test(node.get("right")?.text ?? "")) refine(node.get("left"))
        break
      case "assignment_expression":
      case "augmented_assignment_expression":
        all(node.get("left"))
        break
      case "variable_declarator": {
        const value = node.get("value")
        if (node.get("name")?.type === "identifier") all(node.get("name"))
        if (!value || /function|object$|class/.test(value.type)) break
        all(value)
        if (TEST.test(value.text)) refine(value)
        if (PICKS.test(value.text)) refine(node.get("name"))
        break
      }
      case "call_expression": {
        const callee = node.get("function")?.text ?? ""
        if (ASSERTION.test(callee)) {
          all(node)
          refine(node.get("arguments")?.children[0])
        }
        for (const each of node.get("arguments")?.children ?? []) {
          if (!each.type.includes("function")) all(each)
          else if (PICKS.test(callee)) refine(each.get("parameter") ?? each.get("parameters"))
        }
      }
    }
    node.children.forEach(visit)
  }
  visit(root)
  return { narrowable, refined }
}
