/** The files that C's headers include and that Ruby's files require as they load. The index has neither by line. */
import { posix } from "node:path"
import { includePaths } from "../../languages/c/index.ts"
import { folderOf, foldersAbove } from "../../model/paths.ts"
import { type Codebase, readText } from "../structure/trees.ts"
import type { StoredFile } from "./stored.ts"

/** Each pattern also matches block comments, so that it passes over them. Its groups are how and what is loaded. */
const LOADERS = [
  {
    files: /\.h(h|pp|xx)?$/i,
    pattern: /\/\*[^]*?(?:\*\/|$(?![^]))|\/\/.*|^[ \t]*#[ \t]*(include)[ \t]*["<]([^">\r\n]+)/gm,
    paths: (_: string, name: string, from: string) => includePaths(name, from)
  },
  {
    files: /\.rb$/i,
    // One that is indented is mostly in a method.
    pattern: /^=begin[^]*?(?:^=end|$(?![^]))|^require(_relative|)[ (]*["']([^"'\r\n]+?)(?:\.rb)?["']/gm,
    paths: (how: string, name: string, from: string) =>
      (how ? [folderOf(from)] : foldersAbove(from).filter((each) => /(^|\/)lib$/.test(each))).map((folder) =>
        posix.join(folder, `${name}.rb`)
      )
  }
]

/** For each such file, the line at which it first loads each of the project's others. */
export const includesOf = async (
  { source }: Codebase,
  files: ReadonlyArray<StoredFile>,
  pause: () => Promise<void>
): Promise<Map<string, Map<string, number>>> => {
  const own = new Set(files.flatMap(({ aside, path }) => (aside ? [] : path)))
  const graph = new Map<string, Map<string, number>>()
  for (const path of own) {
    const loader = LOADERS.find((each) => each.files.test(path))
    if (!loader) continue
    await pause()
    const [text, lines] = [await readText(source, path) ?? "", new Map<string, number>()]
    for (const { 1: how = "", 2: name, index } of text.matchAll(loader.pattern)) {
      const target = name && loader.paths(how, name, path).find((each) => own.has(each))
      if (target && target !== path && !lines.has(target)) {
        lines.set(target, text.slice(0, index).split(/\r\n?|\n/).length)
      }
    }
    graph.set(path, lines)
  }
  return graph
}
