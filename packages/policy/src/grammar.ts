/** Loads tree-sitter-bash. This module lies at the top of src so that, bundled or not, the grammar is beside it. */
import { createRequire } from "node:module"
import { fileURLToPath } from "node:url"
import type * as V8 from "node:v8"
import type * as TreeSitter from "web-tree-sitter"

let loading: Promise<TreeSitter.Parser> | undefined

export const loadParser = (): Promise<TreeSitter.Parser> => (loading ??= load())

/**
 * The grammar's lexer is one huge function. V8 starts to optimise it during the first parse, which takes over a second
 * and 50 MB to gain nothing on texts this short. Without these flags it compiles a module once, at its baseline tier,
 * and keeps to that. They are for the whole process, so they are put back as soon as the grammar is loaded.
 */
const TIERING = ["wasm-dynamic-tiering", "wasm-tier-up", "wasm-lazy-compilation"]

const load = async () => {
  const modules = createRequire(import.meta.url)
  const { setFlagsFromString } = modules("node:v8") as typeof V8
  const { Language, Parser } = privateRuntime(modules)
  for (const flag of TIERING) setFlagsFromString(`--no-${flag}`)
  // Node 24 does not count this compilation as work, and would exit if nothing else were pending.
  const keepAlive = setInterval(() => {}, 10)
  try {
    await Parser.init()
    const language = await Language.load(fileURLToPath(new URL("./grammars/tree-sitter-bash.wasm", import.meta.url)))
    return new Parser().setLanguage(language)
  } finally {
    clearInterval(keepAlive)
    for (const flag of TIERING) setFlagsFromString(`--${flag}`)
  }
}

/**
 * web-tree-sitter keeps one runtime per copy of its module. It ignores the options of a second `init`, and two at once
 * replace each other's memory, so a copy shared with the code graph would break whichever came second.
 */
const privateRuntime = (modules: NodeJS.Require): typeof TreeSitter => {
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
