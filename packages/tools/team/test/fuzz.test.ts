import { start } from "#sdk/fixture.ts"
import { damagedText, runs } from "#sdk/mutations.ts"
import fc from "fast-check"
import { expect, it } from "vitest"

const NOTES = [
  "# Stand-up 2026-03-02\nAlpha\n- Fixed the login (APP-1)\n- blocked on access\n\n**Beta (web)**\n* [x] schema\n* [ ] fill",
  "## Monday, March 2nd, 2026\n### Alpha\nYesterday: APP-2, with @Beta\nToday:\n  1. tests\nBlockers: none\nAction items:\n- Beta to call",
  "03/04/2026\n| Name | Done | Today | Blockers |\n| --- | --- | --- | --- |\n| Alpha | APP-3 | docs | waiting on Beta |",
  "2026-03-05\n[9:02 AM] Alpha: done with APP-4; next is APP-5 but stuck on CI\nBeta  9:03 AM\n<@Alpha> no blockers :tada:"
]
const TOKENS = "# - * ** | : ; ( ) [x] @ < > 0000-00-00 9999-12-31 31/31/99 Feb 30 Friday blocked not done constructor"
const QUESTIONS = [
  ...["blockers", "history", "my_tasks"].map((operation) => ["standup_intelligence", { operation, person: "Alpha" }]),
  ...["top_collaborators", "recurring_blockers", "completion_trends", "team_health", "team_summary"]
    .map((operation) => ["team_graph", { operation }])
]

it("stores damaged notes once, and answers from them with real figures", () =>
  fc.assert(
    fc.asyncProperty(damagedText(fc.constantFrom(...NOTES), TOKENS.split(" ")), async (notes) => {
      const { close, output } = await start({}, { inMemory: true })
      const ingest = () => output("standup_intelligence", { operation: "ingest", notes })
      const answers = () => Promise.all(QUESTIONS.map((question) => output(...question)))
      const report = await ingest()
      const first = await answers()
      expect([report, ...first].join("\n")).not.toMatch(/NaN|undefined|Infinity|Invalid Date|\[object|native code/)
      await ingest()
      expect(await answers()).toEqual(first)
      await close()
    }),
    runs(25)
  ), 0)
