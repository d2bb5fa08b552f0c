/** Loads tree-sitter-bash. This module lies at the top of src so that, bundled or not, the grammar is beside it. */
import { createRequire } from "node:module"
import { fileURLToPath } from "node:url"
import type * as TreeSitter from "web-tree-sitter"

let loading: Promise<TreeSitter.Parser> | undefined

export const loadParser = (): Promise<TreeSitter.Parser> => (loading ??= load())

const load = async () => {
  const { Language, Parser } = privateRuntime()
  await Parser.init()
  const language = await Language.load(fileURLToPath(new URL("./grammars/tree-sitter-bash.wasm", import.meta.url)))
  return new Parser().setLanguage(language)
}

/**
 * web-tree-sitter keeps one runtime per copy of its module. It ignores the options of a second `init`, and two at once
 * replace each other's memory, so a copy shared with the code graph would break whichever came second.
 */
const privateRuntime = (): typeof TreeSitter => {
  const modules = createRequire(import.meta.url)
  const path = modules.resolve("web-tree-sitter")
  const shared = modules.cache[path]
  delete modules.cache[path]
  try {
    return modules(path) as typeof TreeSitter
  } finally {
    if (shared) modules.cache[path] = shared
    else delete modules.cache[path]
  }
}
