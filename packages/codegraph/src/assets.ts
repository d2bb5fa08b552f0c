/** Files that lie beside the built code. A bundler must put them beside its output in the same way. */
import { notInstalled } from "./model/GraphError.ts"

const beside = (path: string): URL => {
  // A CommonJS bundle has none, unless its build defines it.
  if (!import.meta.url) throw notInstalled("its files", "import.meta.url is not defined")
  return new URL(path, import.meta.url)
}

export const grammarFile = (name: string): URL => beside(`./grammars/${name}.wasm`)

export const workerFile = (): URL => beside("./graphWorker.js")

export const isOwnGrammar = (file: URL | string): boolean => String(file).startsWith(beside("./grammars/").href)
