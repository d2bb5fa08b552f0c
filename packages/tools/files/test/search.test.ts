import { start } from "#sdk/fixture.ts"
import { describe, expect, it } from "vitest"

const files = {
  ".gitignore": "dist/\n*.log\n!keep.log\n",
  ".env": "needle=hush\n",
  ".ci/run": "needle\n",
  "old.txt": Buffer.from("café", "latin1"),
  "a.log": "needle\n",
  "keep.log": "needle\n",
  "dist/out.js": "needle\n",
  "blob.bin": "\0\x01needle\n",
  "link.ts": { symlink: "src/a.ts" },
  "src/.gitignore": "gen.ts\n",
  "src/gen.ts": "needle\n",
  "src/a.ts": "one\r\nNeedle\r\nthree\r\n",
  "src/b.py": Buffer.from("\ufeffneedle é\n", "utf16le"),
  "app/[id]/page.tsx": "getUserName()\n",
  "app/i/page.tsx": "const retry_policy = receiveMessage\n"
}

describe.each([["ripgrep", false], ["the built-in search", true]])("with %s", (_, inMemory) => {
  it.each([
    ["grep", { pattern: "needle" }, ".ci/run:1:needle\nkeep.log:1:needle\nsrc/b.py:1:needle é"],
    [
      "grep",
      { pattern: "needle$", ignore_case: true, glob: "*.ts", context: 1 },
      "src/a.ts-1-one\nsrc/a.ts:2:Needle\nsrc/a.ts-3-three"
    ],
    ["grep", { pattern: "needle", glob: "*.log" }, "keep.log:1:needle"],
    ["grep", { pattern: "needle", glob: "!*.{log,py}" }, ".ci/run:1:needle"],
    ["grep", { pattern: "(?i)needle", path: "src", type: "py" }, "src/b.py:1:needle é"],
    ["grep", { pattern: "needle", path: "dist" }, "dist/out.js:1:needle"],
    ["grep", { pattern: "needle", path: ".env" }, ".env:1:needle=hush"],
    ["grep", { pattern: "(?<=get)User" }, "app/[id]/page.tsx:1:getUserName()"],
    ["grep", { pattern: "needle", glob: "!src" }, ".ci/run:1:needle\nkeep.log:1:needle"],
    ["grep", { pattern: "e", glob: "app/[id]/*.tsx" }, "app/[id]/page.tsx:1:getUserName()"],
    ["grep", { pattern: "café", path: "old.txt" }, "old.txt:1:café"],
    ["grep", { pattern: "hush" }, "No matches."],
    ["grep", { pattern: "x", glob: "*.none" }, "No matches."],
    [
      "grep",
      { pattern: "needle", max_results: 1 },
      expect.stringMatching(/^\.ci\/run:1:needle\n\[Showing 1 of 3 matches in 3 files/)
    ],
    ["grep", { pattern: "(" }, expect.stringMatching(/(unclosed|Unterminated) group.*literal: true/)],
    ["grep", { pattern: "x", type: "nope" }, expect.stringMatching(/unrecognized file type/)],
    ["glob", { pattern: "**/*.{ts,js,log}" }, "keep.log\nsrc/a.ts"],
    ["glob", { pattern: "./dist/*" }, "dist/out.js"],
    ["glob", { pattern: "app/[id]/*" }, "app/[id]/page.tsx"],
    ["glob", { pattern: "**/[id]/*.tsx" }, expect.stringContaining("app/[id]/page.tsx")],
    ["glob", { pattern: "app/[a-j]/*" }, "app/i/page.tsx"],
    ["glob", { pattern: "*.py" }, expect.stringMatching(/^No files match.*finds 1 file/)],
    ["glob", { pattern: "../*" }, expect.stringMatching(/outside the workspace/)],
    [
      "search",
      { query: "get_user_name" },
      expect.stringMatching(/name variants\.\napp\/\[id\]\/page.tsx:1:[^]*\n1\tgetUserName/)
    ],
    ["search", { query: "PolicyRetry" }, expect.stringMatching(/word order\.\napp\/i\/page.tsx/)],
    ["search", { query: "getUsrNm" }, expect.stringMatching(/fuzzy pattern\.\napp\/\[id\]/)],
    ["search", { query: "recieveMessage" }, expect.stringMatching(/edit distance \(receiveMessage\)/)],
    ["search", { query: "hush" }, expect.stringMatching(/^No matches/)]
  ])("%s %j", async (tool, args, expected) => {
    expect(await (await start(files, { inMemory })).output(tool, args)).toEqual(expected)
  })

  it("shows the part of a long line that matches, and a line from every file", async () => {
    const { output } = await start(
      { "a": "hit\n".repeat(500), "b": `${"🙂".repeat(9000)}hit${"x".repeat(9000)}` },
      { inMemory }
    )
    expect(await output("grep", { pattern: "h[i]t|hit" })).toMatch(
      /a:99:hit\nb:1:\[column 17901\] …(🙂)+hitx+…\n\[Showing 100 of at least/u
    )
  })
})

it.each([
  [{ "../.gitignore": "*\n", ".git/HEAD": "" }, "src/a.log\nsrc/a.txt"],
  [{ "../.gitignore": "*\n", ".gitignore": "*.log\n" }, "src/a.txt"],
  [{ "../.gitignore": "*\n", "../.git/HEAD": "" }, "src/a.log\nsrc/a.txt"],
  [{ "../.gitignore": "*.log\n", "../.git/HEAD": "" }, "src/a.txt"]
])("heeds ignore files above the root only in a repository that it is part of: %j", async (above, found) => {
  const { output } = await start({ ...above, "src/a.txt": "", "src/a.log": "" })
  expect(await output("glob", { pattern: "src/*" })).toBe(found)
})
