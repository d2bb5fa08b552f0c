import { start } from "#sdk/fixture.ts"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { createRequire } from "node:module"
import { expect, it, onTestFinished, vi } from "vitest"

const EVERYTHING = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js")

const listen = async (transport, port = "0") => {
  const preload = new URL("onLoopback.js", import.meta.url).href
  const child = spawn(process.execPath, ["--import", preload, EVERYTHING, transport], { env: { PORT: port } })
  onTestFinished(() => void child.kill("SIGKILL"))
  const seen = { text: "" }
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (seen.text += text))
  const bound = await vi.waitUntil(() => /port (\d+)/.exec(seen.text)?.[1], 50_000)
  return { port: bound, seen, kill: () => child.kill("SIGKILL") && once(child, "exit") }
}

const CALLS = [
  ["get-sum", { a: "1", b: 2 }, /is 3\./],
  ["get-sum", { a: 1 }, /validation error.*\nSchema: \{/s],
  ["get-structured-content", { location: "Chicago" }, /^\{"temperature":[^\n]*\}$/],
  ["get-resource-links", { count: 1 }, /\[Link to the resource demo:\/\/\S+ \(/],
  ["get-resource-reference", {}, /\[Resource demo:\S+\]\nResource 1/],
  ["trigger-long-running-operation", { duration: 0.02, steps: 2 }, /completed/],
  ["resources", {}, /\{resourceId\}.*architecture\.md/s],
  ["resources", { uri: "demo://resource/dynamic/blob/2" }, /Resource 2/],
  ["resources", { uri: "demo://none" }, /failed\..*not found/],
  ["prompts", {}, /args-prompt\(city, state\?\)/],
  ["prompts", { name: "args-prompt", arguments: { city: "Oslo" } }, /^\[user\]\n.*Oslo/]
] as const

const check = async (settings) => {
  const agent = await start({}, { mcpServers: { e: settings } })
  for (const [name, args, result] of CALLS) expect(await agent.output(`mcp__e__${name}`, args)).toMatch(result)
  expect((await agent.callTool("mcp__e__get-tiny-image", {})).images).toEqual([{
    mediaType: "image/png",
    base64: expect.any(String)
  }])
  return agent
}

it("works over stdio", async () => {
  await check({ command: process.execPath, args: [EVERYTHING, "stdio"] })
})

it("offers only the tools on the allow-list", async () => {
  const mcpServers = { e: { command: process.execPath, args: [EVERYTHING, "stdio"] } }
  const { output } = await start({}, { mcpServers, toolAllowlist: ["mcp__e__get-sum"] })
  expect(await output("use_tool", { name: "mcp__e__get-sum", args: { a: 1, b: 2 } })).toMatch(/is 3\./)
  expect(await output("use_tool", { name: "mcp__e__echo", args: { message: "a" } })).toMatch(/toolAllowlist/)
  expect(await output("use_tool", { search: "echo" })).not.toContain("mcp__e__echo")
})

it("finds out that an address speaks SSE", async () => {
  await check({ url: `http://127.0.0.1:${(await listen("sse")).port}/sse` })
})

it("works over HTTP, notices when the server dies, and comes back with it", async () => {
  const server = await listen("streamableHttp")
  const agent = await check({ url: `http://127.0.0.1:${server.port}/mcp` })
  server.seen.text = ""
  const long = agent.output("mcp__e__trigger-long-running-operation", { duration: 600, steps: 1 })
  await vi.waitUntil(() => server.seen.text.includes("POST"), 20_000)
  await server.kill()
  expect(await long).toContain("cannot be reached")

  const next = await listen("streamableHttp", server.port)
  expect(await agent.output("mcp__e__echo", { message: "again" })).toContain("again")
  await agent.close()
  await vi.waitFor(() => expect(next.seen.text).toContain("termination"), 20_000)
})
