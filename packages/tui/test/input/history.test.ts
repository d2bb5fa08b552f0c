import { makeTempFolder } from "@mortise/testing"
import { execFile } from "node:child_process"
import * as Fs from "node:fs"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"
import { build } from "rolldown"
import { expect, it, onTestFinished } from "vitest"
import { openHistory } from "../../src/input/history.ts"

const line = (text, version = 1) => `${JSON.stringify({ version, text })}\n`

const fileWith = (content) => {
  const folder = makeTempFolder({})
  onTestFinished(() => folder.remove())
  if (content === undefined) return `${folder.root}/new/history`
  Fs.writeFileSync(`${folder.root}/history`, content)
  return `${folder.root}/history`
}

it.each([
  ["no file", undefined, ["a\nb"], ["a\nb"]],
  ["repeats, blanks and huge prompts", "", ["a", "a", " ", "x".repeat(100_001)], ["a"]],
  ["damaged lines", `${line("a")}null\n7\n\0\0\n${line(5)}{"version":1,"te`, ["b"], ["a", "b"]],
  ["a BOM and CRLF", `\ufeff${line("a").replace("\n", "\r\n")}`, ["b"], ["a", "b"]]
])("copes with %s", (_, content, added, expected) => {
  const file = fileWith(content)
  const history = openHistory(file)
  for (const text of added) history.add(text)
  expect([history.entries, openHistory(file).entries]).toEqual([expected, expected])
  expect(Fs.statSync(file).mode & 0o777).toBe(0o600)
})

it("reads what 0.1 stored", () => {
  const sample = new URL("../../../sdk/test/samples/0.1/state/history.jsonl", import.meta.url)
  expect(openHistory(fileURLToPath(sample)).entries).toEqual(["Replace the old file."])
})

it("leaves a newer version untouched, even one that came after it was opened", () => {
  const file = fileWith("")
  const history = openHistory(file)
  Fs.writeFileSync(file, line("new", 2))
  history.add("a")
  expect([history.entries, Fs.readFileSync(file, "utf8")]).toEqual([["a"], line("new", 2)])
})

it("works in memory where it cannot write", () => {
  const history = openHistory(`${fileWith("")}/inside-a-file`)
  history.add("a")
  expect(history.entries).toEqual(["a"])
})

it.each([[2000, 1], [25, 90_000]])("cuts back %i entries of %i characters, past a crash's lock", (count, size) => {
  const content = line("x".repeat(size)).repeat(count)
  const file = fileWith(content)
  Fs.mkdirSync(`${file}.lock`)
  Fs.utimesSync(`${file}.lock`, 0, 0)
  openHistory(file).add("last")
  expect(Fs.statSync(file).size).toBeLessThan(content.length * 0.51)
  expect(openHistory(file).entries.at(-1)).toBe("last")
})

it("loses nothing when two processes write while the file is cut back", async () => {
  const file = fileWith(line("old").repeat(1970))
  const input = fileURLToPath(new URL("../../src/input/history.ts", import.meta.url))
  await build({ input, platform: "node", output: { file: `${file}.cjs`, format: "cjs" } })
  const script = `const [, file, name] = process.argv, history = require(file + ".cjs").openHistory(file)
    for (let i = 0; i < 40; i++) history.add(name + i)`
  await Promise.all(["a", "b"].map((name) => promisify(execFile)(process.execPath, ["-e", script, file, name])))
  expect(new Set(openHistory(file).entries).size).toBe(81)
})
