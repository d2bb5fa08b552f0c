import { layerAdvice, type Part } from "@mortise/core"
import { fileTools } from "./fileTools.ts"

const ADVICE = {
  findPath: "Use glob to find the right path.",
  listFolder: "Use glob to see the files in it.",
  readRest: (path: string, line: number) => `For the rest, read_file ${path} with start_line=${line}.`,
  editInstead: "To change the text around it, use edit_file."
}

/** The tools that read, search and change files. Any workspace can serve them. */
export const files = () => ({ name: "files", layer: layerAdvice(ADVICE), tools: fileTools }) satisfies Part
