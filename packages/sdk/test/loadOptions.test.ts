import { makeTempFolder, startMockProvider } from "@mortise/testing"
import { writeFileSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { createAgent, loadOptions } from "../src/index.ts"

it("loadOptions builds an agent from the settings with Promises alone", async () => {
  const provider = await startMockProvider([{ text: "Done." }])
  onTestFinished(() => provider.close())
  const user = { model: "openai-compatible/mine", baseUrl: provider.url, permissions: { profile: "restricted" } }
  const project = { permissions: { profile: "trusted" }, tools: { load: ["ls"] } }
  const folder = makeTempFolder({
    ".mortise/config.json": JSON.stringify(project),
    "../home/config.json": JSON.stringify(user)
  })
  onTestFinished(() => folder.remove())
  const place = { cwd: folder.root, home: folder.home, env: {} }
  const options = await loadOptions(place, { maxSteps: 3 })
  expect(options).toMatchObject({ profile: "restricted", loadTools: ["ls"], maxSteps: 3 })
  const agent = await createAgent({ model: "ollama/unused", ...options })
  onTestFinished(() => agent.close())
  expect(await agent.run("go")).toMatchObject({ text: "Done." })
  expect(provider.requests[0].body.model).toBe("mine")
  expect(await agent.events()).toContainEqual(
    expect.objectContaining({ type: "warning", message: expect.stringMatching(/mortise trust.*permissions.profile/) })
  )
  writeFileSync(`${place.home}/config.json`, '{ "maxStep": 1 }')
  await expect(loadOptions(place)).rejects.toMatchObject({
    _tag: "SettingsError",
    message: expect.stringContaining("config.json:1")
  })
})
