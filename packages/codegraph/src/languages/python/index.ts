import { grammarFile } from "../../assets.ts"
import type { Language } from "../Language.ts"
import { resolvePythonImport, submoduleOf } from "./modules.ts"
import { COMMON_METHODS, PRELUDE } from "./prelude.ts"
import { extractPython } from "./statements.ts"

export const python: Language = {
  name: "python",
  extensions: [".py", ".pyi", ".pyw"],
  grammar: {
    wasm: grammarFile("tree-sitter-python"),
    package: "tree-sitter-python",
    unread: ["string_start", "string_content", "string_end"]
  },
  extract: extractPython,
  semantics: {
    version: 1,
    prelude: PRELUDE,
    commonMethods: COMMON_METHODS,
    hoists: true,
    refers: true,
    inheritance: "linearized",
    callingClass: "constructs",
    constructorName: "__init__",
    callName: "__call__",
    assignmentNarrows: true,
    configFiles: /^(pyproject\.toml|setup\.cfg)$/,
    resolveImport: resolvePythonImport,
    submodule: submoduleOf,
    isTest: (path) => /(^|\/)(tests?\/|test_[^/]*$|tests\.py$|conftest\.py$)|_test\.py$/.test(path)
  }
}
