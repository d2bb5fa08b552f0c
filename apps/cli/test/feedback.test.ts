import { expect, it } from "vitest"
import { call, project, provider } from "./fixture.ts"
import { startAgent } from "./terminal.ts"

/** Nothing at its top marks it as a project, so its index starts only with the first change. */
const FILES = { "wood/saw.ts": "export function cut() {}\n", "wood/main.ts": 'import { cut } from "./saw"\n' }
const TRUSTED = ["--profile", "trusted"]
const BROKEN = /main\.ts:1: imports cut, which is no longer there/
/** A review that fails is tried again at a later step. */
const SPOIL_INDEX = 'touch "$MORTISE_HOME/graph"'

it.each([
  ["a command", [call("bash", { command: "echo 'f(' > new.ts" })], /that breaks this:\n +new\.ts:1: syntax error/],
  [
    "a later step",
    [call("bash", { command: `${SPOIL_INDEX}; echo > wood/saw.ts` })],
    /earlier changes to wood\/saw\.ts/
  ],
  ["a sub-agent", [call("task", { description: "Go" }), call("bash", { command: "echo > wood/saw.ts" })], BROKEN]
])("shows the user the feedback of %s, in the terminal and under -p", async (_, steps, shown) => {
  const script = (_request, index) => steps[index] ?? { text: "Done." }
  const { sees, send } = await startAgent(script, FILES, { args: TRUSTED })
  await send("Go.")
  await sees(shown)
  const { flags } = await provider(script)
  expect((await project(FILES).mortise(["-p", "Go.", ...flags, ...TRUSTED])).stderr).toMatch(shown)
})

it("tools run answers in the result of the first edit", async () => {
  const edit = ["edit_file", { path: "wood/saw.ts", old_string: "cut", new_string: "trim" }]
  const { results } = await project(FILES).runTools([["read_file", { path: "wood/saw.ts" }], edit], TRUSTED)
  expect(results[1].content).toMatch(BROKEN)
})

it("raises V8's budget for optimising while a review loads a grammar, and puts it back", async () => {
  const spy = `const v8 = require("node:v8")
    const set = v8.setFlagsFromString
    v8.setFlagsFromString = (flag) => (console.error(flag), set(flag))`
  const { mortise, root } = project({ ...FILES, "spy.cjs": spy })
  const steps = [call("write_file", { path: "new.ts", content: "f()\n" })]
  const { flags } = await provider((_request, index) => steps[index] ?? { text: "Done." })
  const env = { NODE_OPTIONS: `--require ${root}/spy.cjs` }
  const { stderr } = await mortise(["-p", "Go.", ...flags, ...TRUSTED], { env })
  const budgets = Array.from(stderr.matchAll(/--wasm-tiering-budget=(\d+)/g), ([, budget]) => Number(budget))
  expect(budgets).toHaveLength(2)
  expect(budgets[0]).toBeGreaterThan(budgets[1])
})
