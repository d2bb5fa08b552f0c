import { expect, it } from "vitest"
import { contextBreakdown, costReport } from "../src/index.ts"

const session = { type: "session", id: "s", model: "a/m", system: "Be brief.", tools: [{ name: "f" }] }
const user = { type: "user", text: "go" }
const reply = { type: "reply", finishReason: "stop" }
const turn = (input, cachedInput, more?) => [user, { type: "usage", input, cachedInput, output: 1, ...more }, reply]
const compaction = { type: "compaction", text: "So far", keepFrom: 1 }
const first = turn(5000, 0, { cacheWrite: 5000 })

it.each([
  [[first, turn(6000, 4900)], []],
  [[first, turn(6000, 0)], [[2, 5000, "expired", false]]],
  [[turn(900, 0), turn(2000, 0, { cacheWrite: 2000 })], [[2, 900, "minimum", false]]],
  [[first, compaction, turn(3000, 1000)], [[2, 2000, "compacted", true]]],
  [[first, { type: "model", model: "b/m" }, turn(6000, 0)], [[2, 5000, "a/m to b/m", true]]],
  [[first, { type: "undo", to: 1 }, turn(5000, 1000)], [[2, 4000, "undone", true]]],
  [[first, { type: "undo", to: 1 }, { type: "redo", to: 1 }, turn(6000, 0)], [[2, 5000, "expired", false]]],
  [
    [turn(2000, 0), turn(3000, 0), turn(4000, 0), compaction, turn(1000, 0)],
    [[2, 2000, "no cache use, here or in 1 later request", false], [4, 1000, "compacted", true]]
  ],
  [[user, reply, compaction, user, reply], [[2, expect.any(Number), "compacted", true]]]
])("names the cause of a miss (%#)", (events, expected) => {
  expect(costReport([session, ...events.flat()]).misses).toEqual(
    expected.map(([request, lostTokens, cause, ours]) => ({
      request,
      lostTokens,
      cause: expect.stringContaining(cause),
      ours
    }))
  )
})

it("sums by source", () => {
  const other = { type: "usage", source: "subagent", input: 5000, cachedInput: 2500, output: 1 }
  expect(costReport([session, ...first, other])).toMatchObject({
    requests: 2,
    hitRate: 0.25,
    bySource: { conversation: { input: 5000 }, compaction: { input: 0 }, subagents: { cachedInput: 2500 } }
  })
})

it("splits the provider's count into parts that add up", () => {
  const { largest, parts, total } = contextBreakdown([
    session,
    ...turn(9001, 0),
    { type: "tool_call", id: "c", name: "use_tool", arguments: { name: "outline", args: { path: "a.ts" } } },
    { type: "tool_result", id: "c", content: "x".repeat(900), isError: false, images: [{}] }
  ])
  expect(total).toBeGreaterThan(9001)
  expect(parts.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(total)
  expect(parts.slice(0, 2).map(({ label }) => label)).toEqual(["Images", "Results of outline"])
  expect(largest.map(({ label }) => label)).toEqual(["outline a.ts"])
  expect(contextBreakdown([]).largest).toEqual([])
})
