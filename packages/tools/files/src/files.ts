import type { Part } from "@mortise/core"
import { fileTools } from "./fileTools.ts"

/** The tools that read, search and change files. Any workspace can serve them. */
export const files = () => ({ name: "files", tools: fileTools }) satisfies Part
