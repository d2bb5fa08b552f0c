/** Copies the shell grammar into dist, so that users do not install its package and that one's native build. */
import { copyFileSync, mkdirSync } from "node:fs"

const from = new URL(".", import.meta.resolve("tree-sitter-bash/package.json"))
const to = new URL("../dist/grammars/", import.meta.url)
mkdirSync(to, { recursive: true })
copyFileSync(new URL("tree-sitter-bash.wasm", from), new URL("tree-sitter-bash.wasm", to))
copyFileSync(new URL("LICENSE", from), new URL("tree-sitter-bash.LICENSE", to))
