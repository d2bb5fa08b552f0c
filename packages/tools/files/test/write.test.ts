import { describe, expect, it } from "vitest"
import { check, output, play } from "./fixture.ts"

const read = (path = "f") => ["read_file", { path }]
const edit = (old_string, new_string, more) => ["edit_file", { path: "f", old_string, new_string, ...more }]
const write = (content, path = "f", more = {}) => ["write_file", { path, content, ...more }]

describe("edit_file", () => {
  it.each([
    [
      "keeps each unchanged line's end in a mixed block",
      "a\r\nb\nc\r\nd\n",
      edit("a\nb\nc\nd", "A\nb\nnew\nc\nD"),
      "A\r\nb\nnew\nc\r\nD\n"
    ],
    ["gives added lines the end of their line", "a\nb\r\nc\n", edit("b", "b\nb2"), "a\nb\r\nb2\r\nc\n"],
    ["matches CRLF text against an LF file", "a\nb\n", edit("a\r\nb", "x\r\ny"), "x\ny\n"],
    ["removes a whole CRLF", "a\r\nb\r\n", edit("\nb", ""), "a\r\n"],
    ["handles CR line ends", "a\rb\r", edit("a\nb", "a\nx\nb"), "a\rx\rb\r"],
    ["replaces all without overlap", "aaaaa", edit("aa", "b", { replace_all: true }), "bba"]
  ])("%s", (_, before, call, after) => check({ files: { f: before }, calls: [read(), call], after: { f: after } }))

  it.each([
    ["x\ny\nx\n", edit("x", "z"), /at lines 1, 3/],
    ["aaa", edit("aa", "b"), /more than once/],
    ["a", edit("a", "a"), /nothing to change/],
    ["🙂", edit("\ud83d", "x"), /half of a character/],
    ["\0\x01a", edit("a", "b"), /binary/],
    ["one\n\tif (ready) go()\nthree\n", edit("  if (ready) go()", "x"), /differ only in white space:\n2\t\tif/],
    ["let a\nconst total = sum(items) + tax\n", edit("sum(item)", "x"), /closest lines are:\n2\tconst total/],
    ["a".repeat(1000), edit("a", "b".repeat(100_000), { replace_all: true }), /too large/]
  ].map(([before, call, error]) => ({ before, call, error })))(
    "refuses with $error",
    ({ before, call, error }) => check({ files: { f: before }, calls: [read(), call], error })
  )
})

describe("reads", () => {
  it.each([
    ["its own write", {}, [write("a")]],
    ["a patch", { f: "x\n" }, [["apply_patch", {
      patch: "*** Begin Patch\n*** Update File: f\n-x\n+a\n*** End Patch"
    }]]],
    ["read_all", { f: "a" }, [["read_all", {}]]],
    ["a read before a move", { "d/g": "a" }, [
      read("d/g"),
      ["move_file", { from: "d", to: "e" }],
      ["move_file", { from: "e/g", to: "f" }]
    ]],
    ["a read through a link", { f: "a", l: { symlink: "f" } }, [read("l")]]
  ])("%s counts", async (_, files, calls) => {
    expect((await play(files, ...calls, edit("a", "b"))).last.isError).toBe(false)
  })

  it.each([
    ["grep", { pattern: "a" }],
    ["file_info", { path: "f" }],
    ["read_file", { path: "f", start_line: 9 }]
  ])(
    "%s does not count",
    (tool, args) => check({ files: { f: "a" }, calls: [[tool, args], edit("a", "b")], error: /not been read/ })
  )
})

it("a patch neither hides someone else's change nor stands in for reading a file that it only moves", async () => {
  const patch = (body) => ["apply_patch", { patch: `*** Begin Patch\n*** Update File: f\n${body}\n*** End Patch` }]
  const swapped = [
    read(),
    ["delete_file", { paths: ["f"] }],
    ["move_file", { from: "theirs", to: "f" }],
    patch("-a\n+A")
  ]
  expect((await play({ f: "a\n", theirs: "a\nmore\n" }, ...swapped, write("A\n"))).last.content).toMatch(
    /changed since/
  )
  expect((await play({ f: "a\n" }, patch("*** Move to: g"), write("", "g"))).last.content).toMatch(/not been read/)
})

describe("write_file", () => {
  it("keeps backslashes when it repairs JSON", () =>
    check({
      files: {},
      calls: [write(String.raw`{"re":"\d+\.js",}`, "a.json")],
      after: { "a.json": String.raw`{"re":"\\d+\\.js"}` }
    }))

  it("keeps the encoding and line ends of the file that it replaces", () =>
    check({
      files: { f: Buffer.from("\ufeffa\r\n", "utf16le") },
      calls: [read(), write("é\nb\n")],
      after: { f: Buffer.from("\ufeffé\r\nb\r\n", "utf16le") }
    }))

  it.each([
    [write("x".repeat(5 * 1024 * 1024 + 1), "big"), /limit is 5 MiB/],
    [write("x", "f/below"), /not a folder/],
    [write("x", `new/${"赤".repeat(90)}`), /over 255 bytes/],
    [write('{"a": "hel', "a.json"), /ends inside a string/],
    [write(String.raw`{"a": "C:\users\new"}`, "a.json"), /single backslashes/],
    [write("x", "new/"), /names a folder/],
    [write("x", "sub/.GIT/config"), /never change .git/],
    [write("x", "hooks/pre-commit"), /never change .git/],
    [write("plain words", "a.json"), /repair: false/]
  ].map(([call, error]) => ({ call, error })))(
    "refuses with $error",
    ({ call, error }) =>
      check({ files: { "f": "", "hooks": { symlink: ".git/hooks" }, ".git/hooks/": "" }, calls: [call], error })
  )

  it("refuses a read-only file", async () => {
    const { after, last } = await play({ f: { content: "a", mode: 0o444 } }, read(), write("b"))
    expect([last.content, after]).toEqual([expect.stringMatching(/^f is read-only/), { f: "a" }])
  })

  it("repairs broken JSON, and says how", async () => {
    const { after, last } = await play({}, write('{\n  name: \'x\',\n  "url": "http://a",\n}\n', "a.JSON"))
    expect(JSON.parse(after["a.JSON"])).toEqual({ name: "x", url: "http://a" })
    expect(last.content).toContain('+  "name": "x",')
  })

  it.each([
    ['{ // why\n "a": 1, }', {}],
    ['\ufeff{"a": 1}', {}],
    ['{"a":1}\n{"a":2}\n', {}],
    ["", {}],
    ["{broken", { repair: false }]
  ])(
    "writes %j as given",
    (content, more) => check({ files: {}, calls: [write(content, "a.json", more)], after: { "a.json": content } })
  )
})

describe("compose_files", () => {
  const compose = (...edits) => ["compose_files", { label: "", edits }]

  it("edits a file that it has just made", () =>
    check({
      files: {},
      calls: [
        compose(
          { path: "a/f", mode: "overwrite", content: "1" },
          { path: "./a/f", mode: "replace", search: "1", replace: "2" }
        )
      ],
      after: { "a/f": "2" }
    }))

  it.each([
    [[{ path: "f", mode: "overwrite", content: "" }], /not been read/],
    [[{ path: "g", mode: "overwrite" }], /needs content/],
    [
      [{ path: "g", mode: "overwrite", content: "" }, { path: "g/h", mode: "overwrite", content: "" }],
      /No file was changed/
    ]
  ])("refuses %j", (edits, error) => check({ files: { f: "a" }, calls: [compose(...edits)], error }))
})

describe("delete_file, move_file and mkdir", () => {
  const files = { "d/a": "a", "d/out": { symlink: "../keep" }, "keep/k": "k", "repo/.git/HEAD": "h" }
  const rest = { "keep/k": "k", "repo/.git/HEAD": "h" }

  it.each([
    { call: ["delete_file", { paths: ["d", "d/a", "d/"], recursive: true }], after: rest },
    { call: ["delete_file", { paths: ["d/a", "d/out", "d"] }], after: rest },
    { call: ["delete_file", { paths: ["d"] }], error: /recursive/ },
    { call: ["delete_file", { paths: ["d/a", "missing"] }], error: /does not exist/ },
    { call: ["delete_file", { paths: ["d/.."], recursive: true }], error: /root/ },
    { call: ["delete_file", { paths: ["repo"], recursive: true }], error: /\.git/ },
    {
      call: ["move_file", { from: "d", to: "x/y" }],
      after: { ...rest, "x/y/a": "a", "x/y/out": { symlink: "../keep" } }
    },
    {
      call: ["move_file", { from: "d/out", to: "keep/" }],
      after: { ...rest, "d/a": "a", "keep/out": { symlink: "../keep" } }
    },
    { call: ["move_file", { from: "d", to: "d/inner" }], error: /into itself/ },
    { call: ["move_file", { from: "d/a", to: "d/out" }], error: /already exists/ },
    { call: ["move_file", { from: "d/a", to: "repo/.git/a" }], error: /\.git/ },
    { call: ["move_file", { from: "repo/.git", to: "git" }], error: /\.git/ },
    { call: ["mkdir", { path: "x/y" }], after: { ...files, "x/y/": "" } },
    { call: ["mkdir", { path: "d" }] },
    { call: ["mkdir", { path: "d/a" }], error: /not a folder/ }
  ])("$call", ({ call, ...expected }) => check({ files, calls: [call], ...expected }))

  it("names what was deleted", async () => {
    expect(await output(files, "delete_file", { paths: ["d"], recursive: true })).toBe(
      "Deleted d and the 2 entries in it"
    )
  })
})
