import { expect, it } from "vitest"
import { enterFolder, isIgnored, withIgnoreFile } from "../src/ignore.ts"

/** Walks down to a path as a caller does. `files` has the text of each folder's ignore file. */
const isLeftOut = (files, path) => {
  let rules = withIgnoreFile([], "", files[""] ?? "")
  for (const { index } of path.matchAll(/\//g)) {
    const folder = path.slice(0, index + 1)
    if (isIgnored(rules, folder)) return true
    rules = withIgnoreFile(enterFolder(rules, folder), folder, files[folder] ?? "")
  }
  return isIgnored(rules, path)
}

it.each([
  ["a name at any depth", { "": "*.log" }, "a/b.log", true],
  ["not in another letter case", { "": "*.log" }, "B.LOG", false],
  ["a first line after a byte order mark", { "": "\uFEFFa\r\n" }, "a", true],
  ["no file by a folder's pattern", { "": "dist/" }, "dist", false],
  ["by a path from the file's own folder", { "a/": "/b" }, "a/b", true],
  ["nothing that an inner file lets back in", { "": "*.log", "a/": "!b.log" }, "a/b.log", false],
  ["nothing below a folder that is let back in", { "": "gen*/", "a/": "!gen*/" }, "a/gen[1]/b/c", false],
  ["what another pattern names below such a folder", { "": "gen/\n*.log", "a/": "!gen/" }, "a/gen/b.log", true]
])("ignores %s", (_, files, path, expected) => expect(isLeftOut(files, path)).toBe(expected))
