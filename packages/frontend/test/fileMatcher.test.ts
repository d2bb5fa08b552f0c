import { expect, it } from "vitest"
import { makeFileMatcher } from "../src/mentions/fileMatcher.ts"

const match = makeFileMatcher([
  ".gitignore",
  "README.md",
  "docs/Résumé.md",
  "editor/x.ts",
  "src/deep/down/Editor.ts",
  "src/main.ts",
  "src/textEditor.ts"
])

it.each([
  ["", 9, ["README.md", "docs/", "editor/", "src/", ".gitignore"]],
  ["editor", 4, ["editor/", "src/deep/down/Editor.ts", "src/textEditor.ts", "editor/x.ts"]],
  ["txted", 9, ["src/textEditor.ts"]],
  ["srcmain", 9, ["src/main.ts"]],
  ["./src/d", 2, ["src/deep/", "src/deep/down/"]],
  ["resume", 9, ["docs/Résumé.md"]],
  ["zzz", 9, []]
])("offers files for %j", (query, limit, expected) => expect(match(query, limit)).toEqual(expected))

it("finds a long path by its name among many shorter matches", () => {
  const paths = [...Array.from({ length: 2000 }, (_, index) => `index${index}.ts`), "a/very/long/way/down/index.ts"]
  expect(makeFileMatcher(paths)("index.ts", 1)).toEqual(["a/very/long/way/down/index.ts"])
})

it("gives the same whatever was asked before", () => {
  const paths = Array.from({ length: 700 }, (_, index) => `${index.toString(4)}/${(index * 7).toString(3)}`)
  const used = makeFileMatcher(paths)
  for (const query of ["1", "12", "12/", "12/2", "12", "3", "30", "30/", ""]) {
    expect(used(query, 20)).toEqual(makeFileMatcher(paths)(query, 20))
  }
})
