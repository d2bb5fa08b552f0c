import { grammarFile } from "../../assets.ts"
import type { Language } from "../Language.ts"
import { extractGo } from "./declarations.ts"
import { resolveGoImport } from "./modules.ts"

const PRELUDE = `package prelude

type Slice[T any] struct { ELEMENT T }
type Map[K any, V any] struct { KEY K; ELEMENT V }
type Channel[T any] struct { KEY T; ELEMENT T }
`

export const go: Language = {
  name: "go",
  extensions: [".go"],
  grammar: { wasm: grammarFile("tree-sitter-go"), package: "tree-sitter-go" },
  extract: extractGo,
  semantics: {
    version: 1,
    prelude: PRELUDE,
    hoists: false,
    inheritance: "nearest",
    structural: true,
    callingClass: "converts",
    configFiles: /^go\.mod$/,
    resolveImport: resolveGoImport,
    isTest: (path) => /_test\.go$|(^|\/)testdata\//.test(path)
  }
}
