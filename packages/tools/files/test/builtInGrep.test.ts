import { expect, it } from "vitest"
import { play } from "./fixture.ts"

it("stops a pattern that would backtrack for ever", async () => {
  const { last } = await play({ f: `${"a".repeat(60)}!` }, ["grep", { pattern: "(a+)+$" }])
  expect(last).toMatchObject({ isError: true, content: expect.stringContaining("took too long") })
})
