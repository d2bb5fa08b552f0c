import { start } from "#sdk/fixture.ts"
import { TextFormat } from "@mortise/core"
import { describe, expect, it } from "vitest"

const stored = (text, charset) => Buffer.from(TextFormat.encode(text, { ...TextFormat.utf8, charset }))
const source = (name, comment) => `// ${comment}\nexport function ${name}() { return "${comment}" }\n`

/** For each file: its function, the words in it, and how it is stored. */
const SAMPLES = {
  "latin.ts": ["größe", "Größe für das Café", (text) => stored(text, "windows-1252")],
  "wide.ts": ["breite", "Breite für später", (text) => stored(text, "utf-16le")],
  "sjis.ts": ["合計", "注文の合計を表示する", (text) => stored(text, "shift_jis")],
  "gbk.ts": ["总价", "计算订单的总价并显示结果", (text) => stored(text, "gbk")],
  "mac.ts": ["höhe", "Höhe in Metern", (text) => Buffer.from(text.replaceAll("\n", "\r"))],
  "stray.ts": ["länge", "Länge in Fuß", (text) => Buffer.concat([Buffer.from(`${text}// `), Buffer.of(0xff)])]
}
const files = Object.fromEntries(
  Object.entries(SAMPLES).map(([path, [name, words, store]]) => [path, store(source(name, words))])
)

describe.each([["ripgrep", false], ["the built-in search", true]])("with %s", (_, inMemory) => {
  it("read_file, grep and the graph see the same text and lines", async () => {
    const { output } = await start(files, { inMemory })
    const rows = []
    for (const [path, [name, words]] of Object.entries(SAMPLES)) {
      const line = source(name, words).split("\n")[1]
      rows.push(`${path}:2:${line}`)
      expect(await output("read_file", { path })).toContain(`\n2\t${line}`)
      expect(await output("grep", { pattern: `function ${String(name)}` })).toBe(rows.at(-1))
      expect(await output("grep", { pattern: "export", path })).toBe(rows.at(-1))
      expect(await output("outline", { path })).toContain(name)
    }
    for (const pattern of ["export", "^export.*\\}$", "(?i)^EXPORT.*\\}$", "^e.p.*\\}$"]) {
      expect(await output("grep", { pattern })).toBe(rows.toSorted().join("\n"))
    }
  })

  it("keeps context and counts within each decoded file", async () => {
    const { output } = await start({ a: "one\rtwo\rhit", b: "three\rfour\r", c: "five\rsix\rhit\r" }, { inMemory })
    expect(await output("grep", { pattern: "h.t", context: 1 })).toBe("a-2-two\na:3:hit\nc-2-six\nc:3:hit")
    expect(await output("grep", { pattern: "[eo]", max_results: 1 })).toMatch(/^a:1:one\n\[Showing 1 of at least 5 /)
  })

  it("does not take half of a character for a backslash", async () => {
    expect(await (await start(files, { inMemory })).output("grep", { pattern: "\\", literal: true })).toBe(
      "No matches."
    )
  })

  it("searches on past a NUL in a text file", async () => {
    const { output } = await start({ "a.log": `hit\n${"line\n".repeat(30_000)}\0\nhit\n` }, { inMemory })
    expect(await output("grep", { pattern: "hit" })).toBe("a.log:1:hit\na.log:30003:hit")
  })

  it("names what it passes over, if that could hold text", async () => {
    const { output } = await start(
      {
        ".gitignore": "ignored.pdf\n",
        "ignored.pdf": "%PDF-1.4\n",
        "a.pdf": "%PDF-1.4\n",
        "B.DOCX": "PK\x03\x04\0",
        "blob": "\0\x01hit",
        "c.txt": "hit\n"
      },
      { inMemory }
    )
    expect(await output("grep", { pattern: "hit" })).toMatch(
      /^c.txt:1:hit\n\[Not searched: (a.pdf|B.DOCX) \(binary\), \S+ \(binary\)\./
    )
    expect(await output("search", { query: "elsewhere" })).toContain("a.pdf (binary)")
    expect(await output("grep", { pattern: "hit", glob: "*.txt" })).toBe("c.txt:1:hit")
    expect(await output("grep", { pattern: "hit", glob: "*.pdf" })).toContain("Not searched: a.pdf (binary).")
    for (const path of ["a.pdf", "blob"]) {
      expect(await output("grep", { pattern: "hit", path })).toContain(`Not searched: ${path} (binary).`)
    }
  })
})

it("replace_all leaves the second byte of a Shift-JIS character alone", async () => {
  const text = (slash) => `// 合計を表示する${slash}n\n// 性能の予定表${slash}t\n`
  const { output } = await start({ "a.c": stored(text("\\"), "shift_jis") })
  await output("read_file", { path: "a.c" })
  expect(await output("edit_file", { path: "a.c", old_string: "\\", new_string: "/", replace_all: true }))
    .toContain("2 replacements")
  expect(await output("read_file", { path: "a.c" })).toBe(
    "a.c (2 lines, encoding guessed as shift_jis, untrusted)\n1\t// 合計を表示する/n\n2\t// 性能の予定表/t"
  )
})
