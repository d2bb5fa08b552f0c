/** Paths here are relative to the root, with "/" between names. The root itself is "". */
import { posix } from "node:path"

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")))

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1)

/** A name that is empty, "." or "..". Resolving imports joins many paths, and few have one. */
const ODD_NAME = /(^|\/)\.{0,2}(\/|$)/

export const joinPath = (...parts: Array<string>): string => {
  const plain = parts.filter((part) => part !== "").join("/")
  return ODD_NAME.test(plain) ? posix.join(".", plain).replace(/^\.\/?$|\/$/, "") : plain
}

/** The folders that hold `path`, innermost first, ending with the root. */
export const foldersAbove = (path: string): Array<string> => {
  const folders: Array<string> = []
  let folder = path
  while (folder !== "") {
    folder = folderOf(folder)
    folders.push(folder)
  }
  return folders
}

/** Orders by code unit, which is the same on every machine. */
export const compare = (a: string, b: string): number => {
  if (a === b) return 0
  return a < b ? -1 : 1
}
