/** Loads tree-sitter-bash. This module lies at the top of src so that, bundled or not, the grammar is beside it. */
import { channel } from "node:diagnostics_channel"
import { createRequire } from "node:module"
import { fileURLToPath } from "node:url"
import type * as TreeSitter from "web-tree-sitter"

let loading: Promise<TreeSitter.Parser> | undefined

export const loadParser = (): Promise<TreeSitter.Parser> => (loading ??= load())

/**
 * The grammar's lexer is one huge function, which V8 starts to optimise during the first parse, to no gain on texts this
 * short. Only flags of the whole process prevent that, so the program that owns the process is told when to set them.
 */
const compiling = channel("mortise:shell-grammar")

const load = async () => {
  const { Language, Parser } = privateRuntime(createRequire(import.meta.url))
  // Node 24 does not count this compilation as work, and would exit if nothing else were pending.
  const keepAlive = setInterval(() => {}, 10)
  compiling.publish("start")
  try {
    await Parser.init()
    const language = await Language.load(fileURLToPath(new URL("./grammars/tree-sitter-bash.wasm", import.meta.url)))
    return new Parser().setLanguage(language)
  } finally {
    compiling.publish("end")
    clearInterval(keepAlive)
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
