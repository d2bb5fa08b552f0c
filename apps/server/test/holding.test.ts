import { createAgent } from "@mortise/sdk"
import { scriptedModel } from "@mortise/testing"
import { Result, Stream } from "effect"
import * as Fs from "node:fs"
import { fileURLToPath } from "node:url"
import { expect, it, onTestFinished } from "vitest"
import { call, eventually, serve } from "./fixture.ts"

/** Opens a session as the terminal does. */
const elsewhere = async ({ sdk }, resume?) => {
  const agent = await createAgent({ ...sdk, resume, model: scriptedModel(() => ({ text: "From there" })).layer })
  onTestFinished(() => agent.close())
  return agent
}

const isAlive = (pid) => Result.isSuccess(Result.try(() => process.kill(Number(pid), 0)))

const background = { command: "sleep 600" }

it("follows a session that is held elsewhere, takes it over, and gives it back when asked", async () => {
  const server = await serve({ script: () => ({ text: "From here" }) })
  const terminal = await elsewhere(server)
  await terminal.run("One")
  const { id, run, seen } = await server.session(terminal.sessionId)
  expect(seen.status.holder).toBe("other")
  await terminal.run("Two")
  await eventually(async () => expect(seen.events).toEqual(await terminal.events()))
  for (const [route, body] of [
    [`POST /sessions/${id}/prompts`, { text: "Mine" }],
    [`POST /sessions/${id}/interrupt`],
    [`DELETE /sessions/${id}?force=true`]
  ]) expect(await server.refusal(route, body)).toBe("409 in_use")

  await terminal.close()
  await run("Three")
  expect(server.model.requests[0].messages.filter(({ text }) => !text.startsWith("<notice>"))).toHaveLength(5)
  const again = await elsewhere(server, id)
  await again.run("Four")
  await eventually(async () => expect(seen.events).toEqual(await again.events()))
  expect(seen.ids).toEqual(seen.events.map((_, position) => position))
})

it("keeps a session that has a job, and says so when it is made to let go", async () => {
  const server = await serve({
    script: [call("background_bash", background), { text: "Started" }],
    limits: { idleMs: 20 }
  })
  const { id, of, run, seen } = await server.session()
  await run("Start it")
  await eventually(() => expect(seen.status.jobs).toEqual([{ id: "job-1", label: "sleep 600" }]))
  await expect(elsewhere(server, id)).rejects.toThrow(/Mortise server.*job-1 \(sleep 600\).*terminal button/)
  expect(await server.refusal(`POST /sessions/${id}/release`)).toBe("409 jobs_running")
  await server.ok(`POST /sessions/${id}/release?force=true`)
  await eventually(() => expect(seen.status).toMatchObject({ holder: "nobody", jobs: [] }))
  expect([of("warning").at(-1).message, of("notice").at(-1).text]).toEqual(
    Array(2).fill("The session was released, which ended job-1 (sleep 600).")
  )
})

it("releases a session once its last job has ended and it has been idle", async () => {
  const server = await serve({
    script: [call("background_bash", background), { text: "Started" }],
    limits: { idleMs: 20 }
  })
  const { id, run, seen } = await server.session()
  await run("Start it")
  await server.ok(`DELETE /sessions/${id}/jobs/job-1`)
  await eventually(() => expect(seen.status).toMatchObject({ holder: "nobody", jobs: [] }))
})

it("shows text that another process is still streaming", async () => {
  const server = await serve()
  const stalling = scriptedModel([Stream.concat(Stream.succeed({ type: "text", delta: "Half" }), Stream.never)])
  const terminal = await createAgent({ ...server.sdk, model: stalling.layer })
  onTestFinished(() => terminal.close())
  terminal.run("Begin").catch(() => {})
  await eventually(() => expect(stalling.requests).toHaveLength(1))
  const { of } = await server.session(terminal.sessionId)
  await eventually(() => expect(of("text")).toEqual([{ type: "text", delta: "Half" }]))
})

const FAKE_LANGUAGE_SERVER = new URL("../../../packages/tools/lsp/test/fakeLanguageServer.js", import.meta.url)
/** Each notes its process. */
const silent = "echo $$ >> pids; exec sleep 600"
const fake = `echo $$ >> pids; exec '${process.execPath}' '${fileURLToPath(FAKE_LANGUAGE_SERVER)}'`
it.each([
  ["MCP", { mcpServers: { silent: { command: "bash", args: ["-c", silent] } } }, []],
  [
    "language",
    { lsp: { servers: { fake: { command: fake, extensions: ["toy"] } } } },
    [call("lsp", { action: "hover", path: "a.toy", query: "oak" })]
  ]
])("starts %s servers only for work, keeps few idle, and ends them on release", async (_, agent, steps) => {
  const { folder, ok, session } = await serve({
    files: { "a.toy": "oak\n", pids: "" },
    script: [1, 2].flatMap(() => [...steps, { text: "Done" }]),
    agent: { ...agent, sandbox: { mode: "off" } },
    limits: { maxIdleWithServers: 1 }
  })
  const alive = () => Fs.readFileSync(`${folder.root}/pids`, "utf8").match(/\d+/g)?.map(isAlive)
  const [first, second] = [await session(), await session(), await session()]
  await first.run("One")
  await eventually(() => expect(alive()).toEqual([true]))
  await second.run("Two")
  await eventually(() => expect([alive(), first.seen.status.holder]).toEqual([[false, true], "nobody"]))
  await ok(`POST /sessions/${second.id}/release`)
  await eventually(() => expect(alive()).toEqual([false, false]))
})

it("deletes a session, stored or not, and ends its streams", async () => {
  const { ok, refusal, session } = await serve({ script: [Stream.never] })
  const [running, empty] = [await session(), await session()]
  await running.prompt("Wait")
  expect((await ok("GET /sessions")).items.map(({ title }) => title).sort()).toEqual(["", "Wait"])
  for (const { id, seen } of [running, empty]) {
    await ok(`DELETE /sessions/${id}?force=true`)
    await eventually(() => expect(seen.hasEnded).toBe(true))
    expect(await refusal(`GET /sessions/${id}`)).toBe("404 not_found")
  }
  expect(await ok("GET /sessions")).toEqual({ items: [], total: 0 })
})

it("stores each piece of text before a client sees it, and leaves a newer format alone", async () => {
  const { folder, ok, refusal, session } = await serve({
    script: [Stream.concat(Stream.succeed({ type: "text", delta: "Half" }), Stream.never)]
  })
  const { id, of, prompt, seen } = await session()
  await prompt("Begin")
  await eventually(() => expect(of("text")).toHaveLength(1))
  const sessions = `${folder.home}/sessions`
  const file = `${sessions}/${Fs.readdirSync(sessions)[0]}/${id}.jsonl`
  expect(Fs.readFileSync(file, "utf8").trim().split("\n").slice(1).map((line) => JSON.parse(line))).toMatchObject(
    seen.events
  )

  const newer = Fs.readFileSync(file, "utf8").replace('"version":1', '"version":2')
  Fs.writeFileSync(file.replace(id, "newer"), newer)
  expect(await refusal("GET /sessions/newer/events")).toBe("409 unreadable")
  expect(await refusal("POST /sessions/newer/prompts", { text: "Go" })).toBe("409 unreadable")
  expect(Fs.readFileSync(file.replace(id, "newer"), "utf8")).toBe(newer)
  expect(await ok("GET /sessions?limit=1")).toMatchObject({ items: [{}], total: 2 })
})

it("ends its runs when it stops, and goes on with just those after a restart", async () => {
  const first = await serve({
    script: [{ text: "Done" }, Stream.never, call("bash", { command: "touch asked" })],
    agent: { profile: "standard", sandbox: { mode: "off" } }
  })
  const [finished, stopped, cut] = [await first.session(), await first.session(), await first.session()]
  await finished.run("One")
  await stopped.prompt("Two")
  await eventually(() => expect(first.model.requests).toHaveLength(2))
  await first.ok(`POST /sessions/${stopped.id}/interrupt`)
  await cut.prompt("Three")
  await cut.pending("approval")
  await first.stop()
  await eventually(() => expect(cut.seen.hasEnded).toBe(true))
  expect(cut.seen.events.slice(-3)).toMatchObject([
    { type: "tool_result", isError: true },
    { type: "done", outcome: "interrupted" },
    { type: "warning", message: expect.stringContaining("The server stopped") }
  ])

  const second = await serve({ folder: first.folder, script: [{ text: "Finished" }] })
  const resumed = await second.follow(cut.id, { "last-event-id": String(cut.seen.ids.at(-1)) })
  expect(await second.resumeRuns()).toEqual([cut.id])
  await eventually(() => expect(resumed.events.at(-1)).toMatchObject({ type: "done", outcome: "completed" }))
  expect([...cut.seen.events, ...resumed.events]).toEqual((await second.follow(cut.id)).events)
  expect(await second.resumeRuns()).toEqual([])
})
