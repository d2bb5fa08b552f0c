export { codeTools } from "./codeTools.ts"
export { Graphs } from "./Graphs.ts"
export { layerSymbols } from "./symbols.ts"
