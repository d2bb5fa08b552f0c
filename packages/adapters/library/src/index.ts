export { type Library, type LibraryOptions, loadLibrary } from "./loadLibrary.ts"
