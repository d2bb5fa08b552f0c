/** From a pattern's text to its syntax tree. A fragment is parsed inside whatever surroundings make it whole. */
import type { Parse } from "../syntax/Parser.ts"
import type { SyntaxNode } from "../syntax/SyntaxNode.ts"
import { descendants } from "./trees.ts"

export interface Hole {
  /** Empty if what it stands for is not remembered. */
  readonly name: string
  readonly many: boolean
}

/** Few grammars allow "$" in a name, and all allow this letter. */
const MARK = "µ"
/** A hole may have to pass for a constant, as in Ruby, or for a variable, as in PHP. */
const DISGUISES = ["", "H", "$"]
const WRITTEN = /(?<![\w$])\$(\$\$(?:[A-Z_][A-Z\d_]*)?|[A-Z_][A-Z\d_]*)(?![\w$])/g
const MARKED = /^[H$]?µ(µµ)?([A-Z_][A-Z\d_]*)?;?$/

export const holeOf = (node: SyntaxNode): Hole | undefined => {
  const [whole, many, name = ""] = MARKED.exec(node.text.trim()) ?? []
  // `return $X` in Go is a list of one value, and not any list.
  if (whole === undefined || (!many && node.type === "expression_list")) return undefined
  return { name: name.startsWith("_") ? "" : `${name && (many ? "$$$" : "$")}${name}`, many: many !== undefined }
}

/** The words that any match must contain. */
export const wordsOf = (pattern: SyntaxNode): Array<string> =>
  descendants(pattern).filter((node) => node.type.endsWith("identifier") && !node.text.includes(MARK))
    .map((node) => node.text)

/** "…" is where the pattern goes. */
const BRACED = [
  "…",
  "…;",
  "class C { … }",
  "class C { …; }",
  "class C { … m() {} }",
  "class C { … void m() {} }",
  "class C { void m() { …; } }",
  "switch (x) { … }"
]
/** These would otherwise pass for a block, a method or a local variable. */
const OPENINGS: ReadonlyArray<readonly [RegExp, ReadonlyArray<string>]> = [
  [/^\{/, ["x = …", ...BRACED]],
  [/^(catch|finally)\b/, ["try {} …"]],
  [/^(private|protected|public|static)\b/, ["class C { … }", "class C { …; }", ...BRACED]]
]
const IN_FUNCTION = ["void f() { …; }", "void f() { … }", "…", "…;", "class C { … };", "void f() { try {} … }"]
const SURROUNDINGS: Readonly<Record<string, ReadonlyArray<string>>> = {
  python: ["…", "…\ndef f(): pass", "try: pass\n…", "{…}"],
  go: ["func f() {\n…\n}", "…\n", "func f() { switch {\n…\n} }"],
  rust: ["fn f() { … }", "fn f() { …; }", "…\nfn f() {}", "fn f() { match x { … } }", "type T = …;"],
  c: IN_FUNCTION,
  cpp: IN_FUNCTION,
  php: ["<?php …", "<?php …;", "<?php class C { … }", "<?php try {} …"]
}

const isBalanced = (text: string) =>
  ["()", "[]", "{}"].every(([open = "", close = ""]) => text.split(open).length === text.split(close).length)

/** Undefined unless the pattern is one whole expression, statement, declaration or clause. */
export const parsePattern = (written: string, language: string, parse: Parse): SyntaxNode | undefined => {
  const opening = OPENINGS.find(([start]) => start.test(written))?.[1]
  const surroundings = SURROUNDINGS[language] ?? opening ?? BRACED
  let nearly: SyntaxNode | undefined
  for (const disguise of DISGUISES) {
    const code = written.replace(WRITTEN, (hole) => disguise + hole.replaceAll("$", MARK))
    for (const around of surroundings) {
      const start = around.indexOf("…")
      const tree = parse(around.replace("…", () => code))
      const nodes = tree ? descendants(tree.root).slice(1) : []
      const spans = (length: number) => nodes.findLast((node) => node.start === start && node.end === start + length)
      const node = spans(code.length) ?? spans(code.length + 1)
      if (!node || /^(statement_list|ERROR)$/.test(node.type)) continue
      if (tree?.errors === 0) return node
      // A hole may stand where the grammar has no use for a bare name, as among Java's parameters or statements.
      const isSound = (each: SyntaxNode) => (each.type === "ERROR" ? holeOf(each) : each.end > each.start)
      if (code !== written && isBalanced(code) && nodes.every(isSound)) nearly ??= node
    }
  }
  return nearly
}
