/** What earlier releases stored must still open. When one of these fails, mend the product and never the sample. */
import { projectRecord } from "@mortise/config"
import { loginStore } from "@mortise/config/mcp"
import { Snapshots } from "@mortise/core"
import { scriptedModel } from "@mortise/testing"
import { Effect } from "effect"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { describe, expect, it, onTestFinished } from "vitest"
import { createAgent, layerHistory, loadSettings, saveSetup } from "../src/index.ts"
import { openSample } from "./samples/open.ts"

const run = Effect.runPromise

const agentIn = async (place, options) => {
  const model = scriptedModel(() => ({ text: "ok" }))
  const agent = await createAgent({ ...place, model: model.layer, profile: "trusted", ...options })
  onTestFinished(agent.close)
  return {
    ...agent,
    requests: model.requests,
    output: async (name, args) => (await agent.callTool(name, args)).content,
    warnings: async () => (await agent.events()).flatMap((event) => (event.type === "warning" ? event.message : []))
  }
}

const SERVER = new URL("http://127.0.0.1:41033/mcp")
const EVENT_TYPES = `checkpoint compaction decision done error mode model notice page plan preview reasoning redo reply
  retry session subagent text tool_call tool_result undo usage user warning`.split(/\s+/)

describe("what 0.1 stored", () => {
  it("resumes a session that has every type of event", async () => {
    const { place, stored } = openSample("0.1")
    const lines = Fs.readFileSync(stored(/^sessions/), "utf8").trimEnd().split("\n").slice(1)
    const events = lines.map((line) => JSON.parse(line))
    expect(new Set(events.map(({ type }) => type))).toEqual(new Set(EVENT_TYPES))

    const agent = await agentIn(place, { resume: true })
    expect((await agent.events()).slice(0, events.length)).toEqual(events)
    await agent.run("Go on.")
    const { messages, system, tools } = agent.requests[0]
    expect(events[1]).toMatchObject({ system, tools })
    const said = messages.map((message) => message.toolCalls?.[0]?.name ?? message.text ?? message.content)
    expect(said.join("\n")).toMatch(
      /The notes were tidied[^]*\ntask\nTwo[^]*Tidied[^]*notes short[^]*old file.\nbash\n[^]*Replaced[^]*plan_enter[^]*Go on/
    )
    expect(await agent.output("write_file", { path: "more.txt", content: "" })).toMatch(/plan mode/i)
  })

  it("undoes and redoes a command and an edit", async () => {
    const { files, place } = openSample("0.1")
    const after = files()
    const agent = await agentIn(place, { resume: true })
    expect((await agent.undo("start")).conflicts).toEqual([])
    expect(files()).toEqual({ "AGENTS.md": after["AGENTS.md"], "notes.txt": "one\r\ntwo\r\n", "old.txt": "old\n" })
    await agent.redo()
    expect(files()).toEqual(after)
    expect(after).toMatchObject({ "notes.txt": "one\r\nzwei é\r\n", "new.txt": "new\n" })
  })

  it("rolls back a change that was killed halfway", async () => {
    const { files, place } = openSample("0.1", "interrupted")
    expect(files()).toMatchObject({ "a.txt": "A\n", "b.txt": "b\n" })
    expect(await (await agentIn(place)).warnings()).toEqual(["Rolled back an unfinished change to a.txt, b.txt."])
    expect(files()).toEqual({ "a.txt": "a\n", "b.txt": "b\n" })
  })

  it("recalls memories, and knows them again", async () => {
    const { output } = await agentIn(openSample("0.1").place)
    expect(await output("recall", { query: "line end" })).toMatch(
      /m1.*project.*convention[^]*keep their CRLF line ends/
    )
    expect(await output("recall", { query: "briefly" })).toMatch(/m2.*user[^]*Answer briefly/)
    expect(await output("remember", { content: "Answer briefly.", scope: "user" })).toContain("m2")
  })

  it("gives the team's figures", async () => {
    const { output } = await agentIn(openSample("0.1").place)
    expect(await output("team_graph", { operation: "team_summary" })).toMatch(
      /2026-03-02 to 2026-03-03[^]*Alpha: 1 done, 0 open, 1 open blocker[^]*Beta: 1 done, 0 open, 0 open[^]*APP-2: 2 mentions/
    )
    expect(await output("team_graph", { operation: "team_health" })).toContain("People blocked: 1 of 2")
    expect(await output("team_graph", { operation: "ticket_history", ticket: "APP-2" }))
      .toContain("2026-03-02 Beta, task: Working on the export with Alpha")
  })

  it("loads settings, trust, approvals, a key and a login", async () => {
    const { place } = openSample("0.1")
    expect(await run(loadSettings(place))).toMatchObject({
      trusted: true,
      options: {
        model: "openai-compatible/sample",
        env: { MORTISE_API_KEY: "not-a-key" },
        mcpServers: { sample: { url: SERVER.href } }
      }
    })
    expect((await run(projectRecord(place).read)).grants)
      .toEqual([{ type: "command", text: "rm old.txt && echo new > new.txt", workdir: "." }])
    expect(await run(loginStore(place, SERVER).read)).toMatchObject({
      client: { client_id: "registered" },
      tokens: { access_token: "sample-access", refresh_token: "sample-refresh" }
    })
  })
})

describe("what 0.2 stored", () => {
  it("undoes a commit and the removal of an ignored folder", async () => {
    const { files, place } = openSample("0.2")
    const subject = () => execFileSync("git", ["log", "-1", "--format=%s"], { cwd: place.cwd, encoding: "utf8" }).trim()
    const agent = await agentIn(place, { resume: true })
    expect([subject(), await agent.warnings()]).toEqual(["Second", []])
    expect(await agent.undo()).toMatchObject({ conflicts: [], prompts: ["Update the notes and commit."] })
    expect([subject(), files()]).toMatchObject(["First", { "notes.txt": "one\n", "data/rows": "kept\n" }])
  })

  it("recovers what an undo removed", async () => {
    const { files, place } = openSample("0.2")
    await run(Effect.provide(Snapshots.use((it) => it.recover("e385939b")), layerHistory({ ...place, store: false })))
    expect(files()["draft.txt"]).toBe("draft\n")
  })

  it("loads the approvals", async () => {
    expect(await run(projectRecord(openSample("0.2").place).read)).toMatchObject({
      trusted: true,
      grants: [{ type: "shared", name: ".env" }, { type: "unkept", path: "data" }]
    })
  })
})

const replacing = (from, to) => (bytes) => Buffer.from(String(bytes).replace(from, to))
const inJson = replacing(/("version": ?)1/, "$12")
/** SQLite's header has `user_version` at this offset. */
const inSqlite = (bytes) => (bytes.writeUInt32BE(2, 60), bytes)
const calling = (name, args) => async (place) => (await agentIn(place)).output(name, args)
const warningsOfCommand = async (place) => {
  const agent = await agentIn(place)
  await agent.callTool("bash", { command: "touch ../beside" })
  return agent.warnings()
}
const saving = (place) => run(saveSetup(place, { model: "openai/other", apiKey: "other" }))

it.each([
  [/^sessions/, inJson, (place) => agentIn(place, { resume: true })],
  [/undo-version$/, replacing("1", "3"), async (place) => (await agentIn(place, { resume: true })).undo("start")],
  [/^journal/, inJson, async (place) => (await agentIn(place)).warnings(), "interrupted"],
  [/^memory/, inSqlite, calling("remember", { content: "More." })],
  [/undo-version$/, replacing("1", "3"), warningsOfCommand],
  [/^team/, inSqlite, calling("standup_intelligence", { operation: "ingest", notes: "Alpha: blocked on review" })],
  [/^config/, replacing("{", '{"version": 2,'), saving],
  [/^credentials/, inJson, saving],
  [
    /^projects/,
    replacing(/("version": ?)1/, "$13"),
    (place) => run(projectRecord(place).update(() => ({ trusted: false })))
  ],
  [/^mcp-logins/, inJson, (place) => run(loginStore(place, SERVER).write(undefined))]
].map(([file, raise, use, project]) => ({ file, raise, use, project })))(
  "refuses a newer $file, and leaves it as it is",
  async ({ file, project, raise, use }) => {
    const { files, place, stored } = openSample("0.1", project)
    const path = stored(file)
    const [newer, before] = [raise(Fs.readFileSync(path)), files()]
    Fs.writeFileSync(path, newer)
    expect(String(await use(place).catch((error) => error.message))).toMatch(/newer Mortise|Up(grade|date) Mortise/)
    expect([Fs.readFileSync(path).equals(newer), files()]).toEqual([true, before])
  }
)
