/** Parses a folder's files on as many threads as the graph uses, and does nothing with the trees: the floor for a cold index. */
import { readdirSync, readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import { isMainThread, Worker, workerData } from "node:worker_threads"

if (isMainThread) {
  const [root = "", extension = "", grammar = ""] = process.argv.slice(2)
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(extension)).map(
    (path) => join(root, path)
  )
  const next = new Int32Array(new SharedArrayBuffer(4))
  for (let thread = 0; thread < availableParallelism(); thread++) {
    new Worker(import.meta.filename, { workerData: { files, grammar, next } })
  }
} else {
  const { files, grammar, next } = workerData
  const graph = import.meta.resolve("@mortise/codegraph")
  const { Language, Parser } = createRequire(graph)("web-tree-sitter")
  await Parser.init()
  const parser = new Parser().setLanguage(await Language.load(readFileSync(new URL(`grammars/${grammar}.wasm`, graph))))
  for (let at = Atomics.add(next, 0, 1); at < files.length; at = Atomics.add(next, 0, 1)) {
    parser.parse(readFileSync(files[at], "utf8")).delete()
  }
}
