/** Files that lie beside the built code. A bundler must put them beside its output in the same way. */

export const grammarFile = (name: string): URL => new URL(`./grammars/${name}.wasm`, import.meta.url)

export const workerFile = (): URL => new URL("./graphWorker.js", import.meta.url)
