import { start } from "#sdk/fixture.ts"
import { describe, expect, it } from "vitest"

const app = (path: string) => `from flask import Flask\napp = Flask("a")\n@app.get("${path}")\ndef home(): ...\n`
const files = {
  "web/app.py": app("/open"),
  ".env.py": app("/secret"),
  "out.py": app("/ignored"),
  ".gitignore": "out.py\n"
}

describe.each([["on disk", false], ["in memory", true]])("%s", (_, inMemory) => {
  it.each([
    ["struct_search", { pattern: "app.get($P)" }, /^web\/app.py:3: app.get\("\/open"\) {2}\[\$P = "\/open"\]$/],
    ["struct_search", { kind: "function", path: "web" }, /^web\/app.py:4: function home: def home\(\)$/],
    ["struct_search", { name: "home", path: "out.py" }, /no source file in out.py/],
    ["struct_search", { pattern: "app.get(" }, /does not parse as python/],
    ["architecture", { section: "endpoints" }, /^## HTTP endpoints \(1\)\nweb\/app.py\n {2}3: GET \/open home$/]
  ])("%s %j", async (tool, args, expected) => {
    expect(await (await start(files, { inMemory, profile: "restricted" })).output(tool, args)).toMatch(expected)
  })
})
