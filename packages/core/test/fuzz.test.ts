import { start } from "#sdk/fixture.ts"
import { damagedText, damagedValue, runs } from "#sdk/mutations.ts"
import { parseArguments } from "@mortise/core"
import fc from "fast-check"
import { expect, it } from "vitest"

const TOKENS = "{ } [ ] : , ' ``` // /* */ \\u \\x True None NaN -Infinity 0x1 1e999 .5 a constructor".split(" ")

it("reads damaged JSON as JSON data, or says why not", () => {
  const objects = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 })
  const texts = fc.tuple(objects, fc.nat(2)).map(([value, indent]) => JSON.stringify(value, undefined, indent))
  fc.assert(
    fc.property(damagedText(texts, TOKENS), (text) => {
      const { failure, success } = parseArguments(text)
      expect(failure ? /^(they|a string) /.test(failure) : Object.getPrototypeOf(success) === Object.prototype).toBe(
        true
      )
    }),
    runs(1000)
  )
}, 0)

const CALLS = [
  ["read_file", { file_path: "a.txt", start_line: "1", end_line: 2, column: 1 }],
  ["read_all", { paths: '["a.txt"]', glob: "*" }],
  ["grep", { pattern: "o", ignore_case: "true", context: 1, max_results: 5 }],
  ["edit_file", { path: "a.txt", oldString: "o", newString: "oo", replace_all: false }],
  ["compose_files", { label: "x", edits: [{ path: "b.json", mode: "Overwrite", content: "{a: 1}" }] }],
  ["todo_write", { todos: [{ id: "1", content: "x", status: "pending", priority: "high" }], merge: true }],
  ["use_tool", { name: "tree", args: { path: ".", max_depth: 2 } }]
]

it("answers any damaged call with a result", async () => {
  const { callTool } = await start({ "a.txt": "one\ntwo\n" }, { inMemory: true })
  const calls = fc.constantFrom(...CALLS).chain(([name, args]) => {
    const values = damagedValue(fc.constant(args))
    return fc.tuple(fc.constant(name), fc.oneof(values, damagedText(values.map((it) => JSON.stringify(it)), TOKENS)))
  })
  await fc.assert(
    fc.asyncProperty(calls, async ([name, args]) => {
      expect((await callTool(name, args)).content).toMatch(/\S/)
    }),
    runs(300)
  )
}, 0)
