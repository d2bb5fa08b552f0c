import { projectRecord } from "@mortise/config"
import { canonical } from "@mortise/core"
import { Effect } from "effect"
import { createHash } from "node:crypto"
import { expect, it } from "vitest"
import { loadSettings } from "../src/index.ts"
import { start } from "./fixture.ts"

const store = ({ home, root }, grants) =>
  Effect.runPromise(projectRecord({ cwd: root, home }).update(() => ({ trusted: true, grants })))

it("a prefix that 0.1 stored for a runner covers nothing behind it", async () => {
  const middleware = [(call, next) => next({ ...call, execute: Effect.succeed({ isError: false, content: "ran" }) })]
  const agent = await start({}, { profile: "standard", sandbox: { mode: "off" }, middleware })
  const prefixes = ["uv run python", "mise", "docker run image", "npm run build"]
  await store(agent, prefixes.map((words) => ({ type: "prefix", words: words.split(" ") })))
  const runs = async (command) => (await agent.output("bash", { command })) === "ran"
  for (const command of ["uv run python -c 1", "uv run python a.py", "mise x -- tool", "docker run image sh -c ls"]) {
    expect([command, await runs(command)]).toEqual([command, false])
  }
  expect([await runs("mise install"), await runs("npm run build")]).toEqual([true, true])
})

it("a server that 0.1 trusted by its entry alone still starts", async () => {
  const server = { command: "sh", args: ["a.sh"] }
  const agent = await start({ ".mcp.json": JSON.stringify({ mcpServers: { x: server } }), "a.sh": "" })
  const digest = createHash("sha256").update(JSON.stringify(canonical(server))).digest("hex")
  await store(agent, [{ type: "server", name: "x", digest }])
  const { options } = await Effect.runPromise(loadSettings({ cwd: agent.root, home: agent.home }))
  expect(options.mcpServers).toEqual({ x: server })
})
