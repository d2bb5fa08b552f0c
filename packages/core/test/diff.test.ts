import { expect, it } from "vitest"
import { diffChanges, formatDiff } from "../src/index.ts"

const write = (path, before, after, from) => ({
  type: "write",
  path,
  before: before && Buffer.from(before),
  after: Buffer.from(after),
  from
})
const remove = (path, type, text) => ({
  type: "delete",
  path,
  entries: [{ path, stat: { type }, bytes: text && Buffer.from(text) }]
})

it("gives a diff as data, with line numbers and no line ends", () => {
  expect(diffChanges([write("a", "1\r\n2\r\n3\r\n4\r\n5\r\n", "1\r\n2\r\n3\r\n4\r\nfive")])).toEqual([{
    path: "a",
    status: "modified",
    kind: "text",
    added: 1,
    removed: 1,
    hunks: [{
      oldStart: 2,
      newStart: 2,
      lines: [
        ...["2", "3", "4"].map((text) => ({ type: "context", text })),
        { type: "removed", text: "5" },
        { type: "added", text: "five", unterminated: true }
      ]
    }]
  }])
})

it("shows every kind of change as text", () => {
  const changes = [
    write("new.txt", undefined, "hi\n"),
    remove("gone.txt", "file", "bye"),
    remove("old.txt", "file", "a\nb\n"),
    write("moved.txt", undefined, "a\nc\n", "old.txt"),
    write("logo.png", "\0\x01", "\0\x02"),
    remove("link", "symlink"),
    { type: "move", from: "x", path: "y" },
    { type: "mkdir", path: "d" }
  ]
  expect(diffChanges(changes).map(formatDiff).join("")).toMatchInlineSnapshot(`
    "--- /dev/null
    +++ b/new.txt
    @@ -0,0 +1,1 @@
    +hi
    --- a/gone.txt
    +++ /dev/null
    @@ -1,1 +0,0 @@
    -bye
    \\ No newline at end of file
    --- a/old.txt
    +++ b/moved.txt
    @@ -1,2 +1,2 @@
     a
    -b
    +c
    modified binary file logo.png
    deleted link link
    moved x -> y
    added folder d
    "
  `)
})
