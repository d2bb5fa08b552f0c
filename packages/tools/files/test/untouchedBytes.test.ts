import fc from "fast-check"
import { expect, it } from "vitest"
import { play } from "./fixture.ts"

const ENCODINGS = {
  "utf-8": { letters: "é赤🙂", encode: (text) => Buffer.from(text) },
  "utf-8 with BOM": { letters: "é赤🙂", encode: (text) => Buffer.from(`\ufeff${text}`) },
  "utf-16le": { letters: "é赤🙂", encode: (text) => Buffer.from(`\ufeff${text}`, "utf16le") },
  "utf-16be": { letters: "é赤🙂", encode: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16() },
  "latin1": { letters: "Größe für Bücher", encode: (text) => Buffer.from(text, "latin1") },
  "windows-1252": {
    letters: "le café coûte 2 €",
    encode: (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1")
  }
}
const LINE_ENDS = { lf: ["\n"], crlf: ["\r\n"], cr: ["\r"], mixed: ["\n", "\r\n"] }

/** Each tool is asked to turn `old` lines, of which only the one at `at` differs, into `next` lines. */
const TOOLS = {
  edit_file: ({ next, old }) => ({ path: "f", old_string: old.join("\n"), new_string: next.join("\n") }),
  compose_files: ({ next, old }) => ({
    label: "",
    edits: [{ path: "f", mode: "replace", search: old.join("\n"), replace: next.join("\n") }]
  }),
  apply_patch: ({ at, next, old }) => {
    const body = old.map((line, index) => (index === at ? `-${line}\n+${next[at]}` : ` ${line}`))
    return { patch: ["*** Begin Patch", "*** Update File: f", "@@", ...body, "*** End Patch"].join("\n") }
  },
  write_file: ({ whole }) => ({ path: "f", content: whole })
}

const combinations = Object.keys(ENCODINGS).flatMap((encoding) =>
  Object.keys(LINE_ENDS).map((ends) => [encoding, ends])
)

it.each(combinations)("an edit changes only the bytes it names: %s, %s", async (encoding, ends) => {
  const { encode, letters } = ENCODINGS[encoding]
  const words = fc.string({ unit: fc.constantFrom(...Array.from(`${letters}ab \t$&\\`)), maxLength: 8 })
  const lines = fc.array(fc.record({ words, end: fc.constantFrom(...LINE_ENDS[ends]) }), { minLength: 2, maxLength: 9 })
  const edit = fc.record({
    lines,
    words,
    line: fc.nat(),
    reach: fc.nat(3),
    finalEnd: fc.boolean(),
    tool: fc.constantFrom(...Object.keys(TOOLS))
  })

  await fc.assert(
    fc.asyncProperty(edit, async ({ finalEnd, line, lines, reach, tool, words }) => {
      // The letters make the encoding plain from the bytes, and the numbers make each line unique.
      const before = lines.map((each, index) => `${letters} <${index}>${each.words}.`)
      const target = line % lines.length
      const after = before.with(target, `${letters} new${words}.`)
      const join = (texts, endOf) =>
        texts.map((text, index) => text + (index < lines.length - 1 || finalEnd ? endOf(index) : "")).join("")
      const stored = (texts) => encode(join(texts, (index) => lines[index].end))
      const from = Math.max(0, target - reach)
      const args = TOOLS[tool]({
        old: before.slice(from, target + reach + 1),
        next: after.slice(from, target + reach + 1),
        at: target - from,
        whole: join(after, () => "\n")
      })

      const played = await play(
        { f: { content: stored(before), mode: 0o750 } },
        ["read_file", { path: "f" }],
        [tool, args]
      )
      expect(played.last).toMatchObject({ isError: false })
      expect(Object.keys(played.after)).toEqual(["f"])
      expect([Buffer.from(played.after.f.content), played.after.f.mode]).toEqual([stored(after), 0o750])
    }),
    { seed: 6, numRuns: 40 }
  )
})
