import { diffVersions } from "@mortise/core"
import { expect, it } from "vitest"
import { anchorAt, place } from "../page/review/comments.ts"

/** Each word is a line. */
const diff = (before, after, more = {}) => {
  const version = (words) => ({ kind: "file", id: words, bytes: Buffer.from(`${words.replaceAll(" ", "\n")}\n`) })
  return diffVersions({ path: "a", before: before && version(before), after: version(after), ...more })
}

it.each([
  ["lines come in above", undefined, "a b c", 2, "x y a b c", 4],
  ["it is indented", undefined, "a b c", 2, "x \tb y", 2],
  ["its twin comes nearer", undefined, "a b } c d }", 6, "p q a b r } c d }", 9],
  ["a copy of it comes first", undefined, "a b c", 2, "x b y a b c", 5],
  ["it is rewritten", undefined, "a b c", 2, "a B c", undefined],
  ["it goes, and its twin stays", undefined, "a b c } p q r s t u }", 11, "a b c } p q r s t u", undefined],
  ["equal blocks shift", "k k k k k k k k", "k k k k k k N k k", 7, "N N N N N N k k k k k k N k k", 13]
])("a comment finds its line when %s", (_, base, first, line, second, expected) => {
  const comment = { id: "", path: "a", side: "new", text: "", anchor: anchorAt(diff(base, first), "new", line) }
  expect(place([diff(base, first)], comment).line).toBe(line)
  expect(place([diff(base, second)], comment).line).toBe(expected)
})

it("a comment on the old side follows its file's move", () => {
  const comment = { id: "", path: "a", side: "old", text: "", anchor: anchorAt(diff("a b c", "a c"), "old", 2) }
  expect(place([diff("a b c", "x a c", { path: "z", from: "a" })], comment)).toMatchObject({ path: "z", line: 2 })
})
