import { Result, Schema } from "effect"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { toJsonSchema } from "../src/tools/jsonSchema.ts"
import { parseArguments, repairArguments } from "../src/tools/repair.ts"

describe("parsing", () => {
  it.each([
    ["", {}],
    ["null", {}],
    ['```json\n{"a": 1}\n```', { a: 1 }],
    ['{"a": [1, 2,],}', { a: [1, 2] }],
    ["{a: 'it\\'s \"x\"', b: True, c: None}", { a: 'it\'s "x"', b: true, c: null }],
    ['{"a": "one\ntwo\tthree"}', { a: "one\ntwo\tthree" }],
    ['{"a": "\\d+\\.\\u00e9\\n"}', { a: "\\d+\\.é\n" }],
    ['{"a": "x" "b": "http://y"} }', { a: "x", b: "http://y" }],
    ['{"a": 1 // why\n}', { a: 1 }],
    [JSON.stringify('{"a": 1}'), { a: 1 }]
  ])("reads %j", (text, value) => {
    expect(parseArguments(text)).toEqual(Result.succeed(value))
  })

  it.each([
    ['{"content": "half a fi', /cut off/],
    ['{"content": "whole"', /cut off/],
    ['{"content": "say "hi" now"}', /not valid JSON/],
    ['{"a": 1}{"a": 2}', /not valid JSON/],
    ["[1]", /JSON object/],
    [String.raw`{"path": "C:\users\new"}`, /single backslashes/],
    [String.raw`{"pattern": "\bfoo\d"}`, /single backslashes/],
    [`{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`, /nested/]
  ].map(([text, why]) => ({ text, why })))("refuses case %#", ({ text, why }) => {
    expect(parseArguments(text).failure).toMatch(why)
  })

  it("never completes arguments that were cut off", () => {
    const args = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }), { minKeys: 1 })
    fc.assert(
      fc.property(args, fc.nat(), (value, cut) => {
        const text = JSON.stringify(value)
        expect(Result.isFailure(parseArguments(text.slice(0, 1 + cut % (text.length - 1))))).toBe(true)
      }),
      { seed: 4, numRuns: 1000 }
    )
  })

  it("leaves the text of strings alone while it mends the rest", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(..."\"'\\/*{}[]:,\n`aé ".split("")) }), (content) => {
        expect(parseArguments(`\`\`\`\n{content: ${JSON.stringify(content)},}\n\`\`\``).success).toEqual({ content })
      }),
      { seed: 5, numRuns: 1000 }
    )
  })
})

describe("repair", () => {
  const schema = toJsonSchema(Schema.Struct({
    path: Schema.String,
    replace_all: Schema.optionalKey(Schema.Boolean),
    count: Schema.optionalKey(Schema.Int),
    paths: Schema.optionalKey(Schema.Array(Schema.String)),
    edits: Schema.optionalKey(
      Schema.Array(Schema.Struct({ path: Schema.String, mode: Schema.Literals(["overwrite", "replace"]) }))
    )
  }))

  it.each([
    [{ file_path: "a", shouldReplaceAll: "True" }, { path: "a", replace_all: true }],
    [{ filePath: "007", replaceAll: null, count: " 12" }, { path: "007", count: 12 }],
    [{ path: "null", count: "", description: "why" }, { path: "null" }],
    [{ paths: '["a", "b"]' }, { paths: ["a", "b"] }],
    [{ paths: "[1]" }, { paths: ["[1]"] }],
    [{ edits: "[{'file': 'a', 'mode': 'Replace'}]" }, { edits: [{ path: "a", mode: "replace" }] }],
    [{ file_path: "a", path: "a" }, { path: "a" }]
  ])("turns %j into %j", (given, repaired) => {
    expect(repairArguments(given, schema)).toEqual({ repaired, unknown: [] })
  })

  it("reports unknown arguments, and an alias that contradicts the proper name", () => {
    expect(repairArguments({ file_path: "b", path: "a", append: true, constructor: 1 }, schema))
      .toEqual({ repaired: { path: "a" }, unknown: ["file_path", "append", "constructor"] })
  })
})

it("gives schemas sorted keys, an object root and no noise", () => {
  expect(JSON.stringify(toJsonSchema(Schema.Struct({ z: Schema.Int, a: Schema.optionalKey(Schema.String) }))))
    .toBe('{"properties":{"a":{"type":"string"},"z":{"type":"integer"}},"required":["z"],"type":"object"}')
  expect(toJsonSchema(Schema.Struct({}))).toEqual({ properties: {}, type: "object" })
})
