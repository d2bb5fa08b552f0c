import { expect, it } from "vitest"
import { project } from "./fixture.ts"

it("finds the parts that it loads on first use", async () => {
  const { results } = await project().runTools(
    ["for n in 1 2; do echo $n; done", ["bash_pty", { command: "[ -t 1 ]" }], ["eval", { code: "6 * 7" }]],
    ["--sandbox", "off"]
  )
  expect(results.map(({ content }) => content)).toEqual([
    "1\n2\n[exit code 0]",
    "[exit code 0]",
    expect.stringContaining("42")
  ])
})

it("opens the database of its batches", async () => {
  expect((await project().mortise(["batch", "status"])).stderr).toContain("There is no batch.")
})
