/** The optional back end: the native `tree-sitter` package, with the grammars' own native builds. The user installs those. */
import { createRequire } from "node:module"
import type NativeParser from "tree-sitter"
import { copyTree, type Grammar, kindOf, type Parse, PARSE_TIMEOUT_MS } from "./Parser.ts"

export const loadNative = (grammar: Grammar): Parse => {
  if (grammar.package === undefined) throw new Error("it names no native package")
  const require = createRequire(import.meta.url)
  const parser = new (require("tree-sitter") as typeof NativeParser)()
  const loaded = require(grammar.package) as NativeParser.Language & Record<string, NativeParser.Language>
  parser.setLanguage(grammar.export === undefined ? loaded : loaded[grammar.export])

  return (text, line = 1) => {
    const deadline = Date.now() + PARSE_TIMEOUT_MS
    const tree: NativeParser.Tree | null = parser.parse(text, null, { progressCallback: () => Date.now() > deadline })
    if (!tree) {
      parser.reset()
      return undefined
    }
    const { hasError } = tree.rootNode
    const cursor = tree.walk()
    return copyTree(
      {
        kind: () => kindOf(grammar, cursor.nodeType, cursor.nodeIsNamed),
        field: () => cursor.currentFieldName ?? "",
        start: () => cursor.startIndex,
        end: () => cursor.endIndex,
        down: () => cursor.gotoFirstChild(),
        next: () => cursor.gotoNextSibling(),
        up: () => void cursor.gotoParent()
      },
      text,
      hasError,
      line
    )
  }
}
