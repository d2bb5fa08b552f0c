import { expect, it } from "vitest"
import { project } from "./fixture.ts"

it("a folder's settings raise the profile only while it is trusted", async () => {
  const { mortise, runTools } = project({ ".mortise/config.json": '{ "permissions": { "profile": "trusted" } }' })
  const attempt = async () => {
    const { results, stderr } = await runTools([["mkdir", { path: "made" }]])
    return [results[0].isError, stderr.includes("mortise trust")]
  }
  expect(await attempt()).toEqual([true, true])
  expect((await mortise(["trust"])).stdout).toContain("permissions.profile")
  expect(await attempt()).toEqual([false, false])
  await mortise(["trust", "--revoke"])
  expect(await attempt()).toEqual([true, true])
})

it("wrong settings are bad configuration", async () => {
  const { mortise, root } = project({ ".mortise/config.json": '{ "modle": "a/b" }' })
  expect(await mortise(["tools", "list"])).toEqual({
    status: 2,
    stdout: "",
    stderr: `mortise: ${root}/.mortise/config.json:1: There is no setting "modle". The nearest is "model".\n`
  })
})

it("--tools moves tools to the profile tier", async () => {
  const tools = JSON.parse((await project().mortise(["tools", "list", "--json", "--tools", "git_log, bash,ls"])).stdout)
  expect(tools.filter(({ tier }) => tier === "profile").map(({ name }) => name)).toEqual(["git_log", "ls"])
})

it.each([
  [["git status | head"], "read"],
  [["git", "commit", "-m", "a; rm b"], "safe"],
  [["rm", "-r", "--", "build"], "destructive"]
])("check-command %j is %s", async (words, intent) => {
  expect(JSON.parse((await project().mortise(["check-command", "--json", "--", ...words])).stdout))
    .toEqual({ intent, reason: expect.any(String) })
})
