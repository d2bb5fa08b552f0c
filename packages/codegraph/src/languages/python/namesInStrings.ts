/** Strings that name code for certain: what a test replaces, and a program that imports what it uses. */
import { escapePattern, qualifierOf, type Spot, textAfter } from "../../facts/Spot.ts"
import type { SyntaxNode } from "../../facts/syntax/SyntaxNode.ts"

/** What has the name as a member: the `steps` from a module, or from a variable that is in scope. */
export interface Holder {
  readonly root: { readonly module: string } | { readonly variable: string }
  readonly steps: ReadonlyArray<string>
}

const TAKES_PATH = /(^|\.)patch(\.(dict|multiple))?$|\.(set|del)attr$/
const TAKES_OBJECT = /(^|\.)patch\.object$|\.((set|del)attr|spy)$/
const STATEMENT_START = String.raw`(?:^|[;\n]|\\n)[ \t]*`

/** As in `patch("shop.Cart.total")` and `patch.object(Cart, "total")`. */
export const patchedHolder = (spot: Spot, string: SyntaxNode, call: SyntaxNode | undefined): Holder | undefined => {
  const callee = call?.get("function")?.text ?? ""
  const [first, second] = call?.get("arguments")?.children ?? []
  const content = string.text.slice(1, -1)
  if (string === first && TAKES_PATH.test(callee) && /^[\w.]+$/.test(content)) {
    const [module, ...steps] = qualifierOf(spot, String.raw`\.`).steps
    return module === undefined ? undefined : { root: { module }, steps }
  }
  if (string !== second || !TAKES_OBJECT.test(callee) || content !== spot.name) return undefined
  const [variable = "", ...steps] = first?.text.split(".") ?? []
  return /^(identifier|attribute)$/.test(first?.type ?? "") && /^[\w.]+$/.test(first?.text ?? "")
    ? { root: { variable }, steps }
    : undefined
}

/** As in `"import shop; shop.total()"`, which a test gives to another interpreter. */
export const importedHolder = (spot: Spot, string: SyntaxNode): Holder | undefined => {
  const program = string.text.replace(/^\w*["']+(\\\r?\n)?/, "")
  if (!program.includes("import ")) return undefined
  const { before, steps: [head, ...steps] } = qualifierOf(spot, String.raw`\.`)
  if (/\.\s*$/.test(before)) return undefined
  const word = escapePattern(head ?? spot.name)
  if (head !== undefined && new RegExp(String.raw`${STATEMENT_START}import ${word}\b(?![\w.]* as )`).test(program)) {
    return { root: { module: head }, steps }
  }

  const names = String.raw`(?:\([\w\s,]*|[\w ,]*)`
  const [, listedFrom] = new RegExp(String.raw`\bfrom (\w[\w.]*) import ${names}(?<! as )$`).exec(before) ?? []
  if (listedFrom !== undefined && head === undefined) return { root: { module: listedFrom }, steps: [] }
  const binding = String.raw`${STATEMENT_START}from (\w[\w.]*) import ${names}(?<! as )\b${word}\b(?! as )`
  const [, module] = new RegExp(binding).exec(program) ?? []
  if (module === undefined) return undefined
  if (head !== undefined) return { root: { module }, steps: [head, ...steps] }
  // Any other word of that name may be a keyword, or in a string of the program's own.
  const isUse = /^[(.]/.test(textAfter(spot)) && !/\b(def|class) $/.test(before)
  return isUse || before.endsWith("@") ? { root: { module }, steps: [] } : undefined
}
