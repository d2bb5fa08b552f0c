import type { ReadTracker, Tool, Workspace } from "@mortise/core"
import { fileInfo } from "./browse/fileInfo.ts"
import { ls } from "./browse/ls.ts"
import { tree } from "./browse/tree.ts"
import { applyPatch } from "./patch/applyPatch.ts"
import { readAll } from "./read/readAll.ts"
import { readFile } from "./read/readFile.ts"
import { glob } from "./search/glob.ts"
import { grep } from "./search/grep.ts"
import { search } from "./search/search.ts"
import { composeFiles } from "./write/composeFiles.ts"
import { deleteFile } from "./write/deleteFile.ts"
import { editFile } from "./write/editFile.ts"
import { mkdir } from "./write/mkdir.ts"
import { moveFile } from "./write/moveFile.ts"
import { writeFile } from "./write/writeFile.ts"

export const fileTools: ReadonlyArray<Tool.Tool<Workspace | ReadTracker>> = [
  applyPatch,
  composeFiles,
  deleteFile,
  editFile,
  fileInfo,
  glob,
  grep,
  ls,
  mkdir,
  moveFile,
  readAll,
  readFile,
  search,
  tree,
  writeFile
]
