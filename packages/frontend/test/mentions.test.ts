import { formatMention, mentionAt, mentionsIn, splitRange } from "@mortise/core/display"
import fc from "fast-check"
import { homedir } from "node:os"
import { expect, it } from "vitest"
import { imagePathsIn } from "../src/mentions/imagePaths.ts"

it.each([
  ["@", "", 1],
  ["see (@src/ma", "src/ma", 7],
  ['@"my no', "my no", 7],
  ["@my\\ no", "my no", 7],
  ["看@src", "src", 4],
  ["@node_modules/@types/n", "node_modules/@types/n", 22],
  ["me@host"],
  ["@done "],
  ['@"my notes"'],
  ["`@code"]
])(
  "finds the mention being typed in %j",
  (text, query, length) => expect(mentionAt(text)).toEqual(length && { query, length })
)

it.each([
  ["see @a.ts, @b/c.ts. And @a.ts?", ["a.ts", "b/c.ts"]],
  ["(@a.ts) and @app/[id] and (@app/(group)).", ["a.ts", "app/[id]", "app/(group)"]],
  [`@"my notes.md" @my\\ list.md "@a.ts" '@b.ts' @c.ts's`, ["my notes.md", "my list.md", "a.ts", "b.ts", "c.ts"]],
  ["@src/a.ts#Type.method!", ["src/a.ts#Type.method"]],
  ["请看@a.ts，然后", ["a.ts"]],
  ["me@example.com, https://example.com/@me, meet @ noon", []],
  ["`use @a` and ``x ` @b`` but @c", ["c"]],
  ["````py\r\n@a\r\n```\r\n@b\r\n````\r\n@c\r\n~~~\n@d", ["c"]],
  ["a stray ` and @a", ["a"]]
])("finds the mentions in %j", (text, expected) => expect(mentionsIn(text)).toEqual(expected))

it.each([
  ["see @a.ts:10-20.", "a.ts", 10, 20],
  ['(@"my notes.md":3–4)', "my notes.md", 3, 4],
  ["@a.ts:10: wrong", "a.ts", 10, 10],
  ["@a.ts:10:5", "a.ts", 10, 10],
  ["@a.ts:10-", "a.ts", 10, undefined],
  ["@src/a.ts#L7-L9", "src/a.ts", 7, 9],
  ["@a.ts#Line"],
  ["@a.ts:x"]
])("finds the lines in %j", (text, path, from, to) => {
  expect(splitRange(mentionsIn(text)[0])).toEqual(path && { path, from, to })
})

it("reads back any range that follows any name", () => {
  const [name, line] = [fc.string({ unit: fc.constantFrom(..."a. /:#-".split("")), minLength: 1 }), fc.nat(99_999)]
  fc.assert(
    fc.property(name, line, line, (path, from, to) => {
      expect(splitRange(mentionsIn(`see @"${path}":${from}-${to}, now`)[0])).toEqual({ path, from, to })
    }),
    { seed: 1 }
  )
})

it("reads back any name that it wrote", () => {
  expect(["a.ts", "a b.ts"].map(formatMention)).toEqual(["@a.ts", '@"a b.ts"'])
  const name = fc.string({ unit: fc.constantFrom(..."an. /\\\"'`@()[]\n,日。".split("")), minLength: 1 })
  fc.assert(
    fc.property(name, name, (a, b) => {
      expect(mentionsIn(`see ${formatMention(a)} and ${formatMention(b)} now`)).toEqual([...new Set([a, b])])
    }),
    { seed: 1, numRuns: 1000 }
  )
})

it.each([
  ["what's in shot.PNG, and (img/b.jpeg)? It's c.webp.", ["shot.PNG", "img/b.jpeg", "c.webp"]],
  [`'/a/my shot.png' "/a/b c.gif" \`d.jpg\``, ["/a/my shot.png", "/a/b c.gif", "d.jpg"]],
  [String.raw`see /a/my\ shot\ \(1\).png`, ["/a/my shot (1).png"]],
  [String.raw`see '/a/it'\''s.png'`, ["/a/it's.png"]],
  ["/a/Shot\\ 9.41\u202fAM.png ", ["/a/Shot 9.41\u202fAM.png"]],
  ["/a/my shot.png", ["/a/my shot.png"]],
  ["/a/b.png /a/c.png", ["/a/b.png", "/a/c.png"]],
  ["/a/b.png is unlike c.png", ["/a/b.png", "c.png"]],
  ["file:///a/my%20shot.png ~/b.png", ["/a/my shot.png", `${homedir()}/b.png`]],
  [`@a.png @"b c.png" ![alt](d.png) ![two words](e.png)`, ["a.png", "b c.png", "d.png", "e.png"]],
  ["https://example.com/a.png file:///%zz.png a.png.txt .png a.svg", []]
])("finds the images in %j", (text, expected) => expect(imagePathsIn(text)).toEqual(expected))
