/** The listing of a folder's files that the graph makes before each query. It loads nothing of the index or the parser. */
export { diskSource } from "./index/sources/disk.ts"
