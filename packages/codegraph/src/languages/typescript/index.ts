/** TypeScript and JavaScript. Their grammars name things alike, so one extractor reads all three. */
import { grammarFile } from "../../assets.ts"
import type { Language, Semantics } from "../Language.ts"
import { EXPORT, STATIC } from "./context.ts"
import { mend } from "./mend.ts"
import { resolveScriptImport } from "./modules.ts"
import { COMMON_METHODS, PRELUDE } from "./prelude.ts"
import { extractScript } from "./statements.ts"

const semantics: Semantics = {
  version: 1,
  prelude: PRELUDE,
  commonMethods: COMMON_METHODS,
  hoists: true,
  refers: true,
  exportPrefix: EXPORT,
  staticPrefix: STATIC,
  inheritance: "linearized",
  constructorName: "constructor",
  callName: "()",
  configFiles: /^(package|.*[tj]sconfig.*|base)\.json$/,
  resolveImport: resolveScriptImport,
  isTest: (path) => /(^|\/)(__tests__|__mocks__|tests?|spec|e2e)\/|[._-](test|spec)\.\w+$/.test(path)
}

const dialect = (name: "typescript" | "tsx", extensions: Array<string>): Language => ({
  name,
  extensions,
  grammar: { wasm: grammarFile(`tree-sitter-${name}`), package: "tree-sitter-typescript", export: name },
  extract: extractScript,
  mend,
  semantics
})

export const typescript = dialect("typescript", [".ts", ".mts", ".cts"])

export const tsx = dialect("tsx", [".tsx"])

export const javascript: Language = {
  name: "javascript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  grammar: { wasm: grammarFile("tree-sitter-javascript"), package: "tree-sitter-javascript" },
  extract: extractScript,
  semantics
}
