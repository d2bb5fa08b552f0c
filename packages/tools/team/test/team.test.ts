import { costReport } from "#sdk"
import { call, start } from "#sdk/fixture.ts"
import { scriptedModel } from "@mortise/testing"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { expect, it } from "vitest"

const NOTES = "2026-03-02\nRédacteur: blocked on the VPN'); DROP TABLE lines; --\n"
const ingest = { operation: "ingest", notes: NOTES }
const blockers = { operation: "blockers" }

it("keeps notes for later sessions, which read them unasked and ask before adding any", async () => {
  const first = await start({ "notes.txt": Buffer.from(`\ufeff${NOTES}`, "utf16le") }, { store: false })
  await first.output("standup_intelligence", blockers)
  expect(Fs.existsSync(Path.join(first.home, "team"))).toBe(false)
  expect(await first.output("standup_intelligence", { operation: "ingest", path: "notes.txt" })).toContain("Stored")
  expect(await first.output("standup_intelligence", ingest)).toContain("Nothing was added")

  const later = await first.reopen({ profile: "standard", resume: undefined })
  expect(await later.output("standup_intelligence", blockers)).toContain("Rédacteur: blocked on the VPN'); DROP TABLE")
  expect(await later.output("team_graph", { operation: "team_health" })).toContain("People blocked: 1 of 1")
  expect(await later.output("standup_intelligence", ingest)).toContain("needs approval")
  const elsewhere = await start({}, { home: first.home })
  expect(await elsewhere.output("standup_intelligence", blockers)).toContain("No notes are stored")
})

it("asks before it forgets notes, and leaves none of their words in the file", async () => {
  const agent = await start()
  await agent.output("standup_intelligence", { ...ingest, notes: `${NOTES}Beta: fixed the export` })
  const forget = { operation: "forget", date_range: "all", person: "redacteur" }
  expect(await (await start({}, { profile: "standard" })).output("standup_intelligence", forget))
    .toContain("needs approval")
  expect(await agent.output("standup_intelligence", forget)).toContain("Removed 1 line")
  expect(await agent.output("standup_intelligence", { operation: "history" })).toMatch(/02\n- Beta, done: [\w ]+$/)
  const folder = Path.join(agent.home, "team")
  expect(Fs.readFileSync(Path.join(folder, Fs.readdirSync(folder)[0]), "latin1")).not.toContain("VPN")
})

it("leaves a newer store as it is", async () => {
  const agent = await start()
  await agent.output("standup_intelligence", ingest)
  await agent.close()
  const file = Path.join(agent.home, "team", Fs.readdirSync(Path.join(agent.home, "team"))[0])
  const bytes = Fs.readFileSync(file)
  // Where SQLite's header has user_version.
  bytes.writeUInt32BE(2, 60)
  Fs.writeFileSync(file, bytes)
  const later = await agent.reopen({ resume: undefined })
  for (const args of [ingest, blockers]) {
    expect(await later.output("standup_intelligence", args)).toContain("newer Mortise")
  }
  expect(Fs.readFileSync(file).equals(bytes)).toBe(true)
})

it("asks the step's model, bills the run for it, and keeps nothing on disk beside a workspace in memory", async () => {
  const model = scriptedModel([
    call("use_tool", { name: "standup_intelligence", args: ingest }),
    { text: '{"items": [{"line": 2, "person": "Rédacteur", "kind": "blocker", "quote": "the VPN"}]}' },
    { text: "Stored." }
  ])
  const agent = await start({}, { inMemory: true, model: model.layer })
  expect(await agent.run("Store the notes")).toMatchObject({ text: "Stored.", steps: 2, usage: { input: 300 } })
  expect(costReport(await agent.events()).bySource).toMatchObject({ tools: { input: 100 }, subagents: { input: 0 } })
  expect(await agent.output("standup_intelligence", blockers)).toContain("- Rédacteur: the VPN (2026-03-02)")
  expect(Fs.existsSync(Path.join(agent.home, "team"))).toBe(false)
})
