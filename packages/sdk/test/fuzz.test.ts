import { scriptedModel } from "@mortise/testing"
import fc from "fast-check"
import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { contextBreakdown, costReport, createAgent } from "../src/index.ts"
import { damagedRecords, damagedText, runs } from "./mutations.ts"
import { openSample } from "./samples/open.ts"

const linesOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("")

/** The sample session, which has every type of event, and a check of what becomes of it with other lines. */
const sample = () => {
  const { place, stored } = openSample("0.1")
  const file = stored(/^sessions.*jsonl$/)
  const [header, ...events] = Fs.readFileSync(file, "utf8").trimEnd().split("\n").map((line) => JSON.parse(line))
  const check = async (lines) => {
    const before = linesOf([header]) + lines
    Fs.writeFileSync(file, before)
    const model = scriptedModel(() => ({ text: "ok" }))
    const agent = await createAgent({ ...place, model: model.layer, profile: "restricted", resume: true })
    try {
      await agent.run("again")
      await agent.undo()
      await agent.undo()
      await agent.redo()
      await agent.compact()
      expect((await agent.run("once more")).text).toBe("ok")
      const all = await agent.events()
      JSON.stringify([costReport(all), contextBreakdown(all)], (_, value) => (expect(value).not.toBeNaN(), value))
    } finally {
      await agent.close()
    }

    for (const { messages, system, tools } of model.requests) {
      const calls = messages.flatMap(({ toolCalls = [] }) => toolCalls)
      expect(calls.filter(({ id }) => !messages.some(({ callId }) => callId === id))).toEqual([])
      const texts = [
        system,
        ...messages.map((it) => it.text ?? it.content),
        ...[...calls, ...tools].map((it) => it.name)
      ]
      expect(texts.filter((text) => typeof text !== "string")).toEqual([])
    }
    const kept = Buffer.from(before.slice(0, before.lastIndexOf("\n") + 1))
    expect(Fs.readFileSync(file).subarray(0, kept.length).equals(kept)).toBe(true)
    expect(model.requests[0].tools.map(({ name }) => name)).not.toEqual([])
  }
  return { events, check }
}

it("resumes a damaged, cut or reordered log with a result for every call, and erases none of it", () => {
  const { check, events } = sample()
  const logs = damagedRecords(events).map(linesOf)
  return fc.assert(
    fc.asyncProperty(
      fc.oneof(logs, logs, damagedText(logs, ["{", "}", ",", "null", "[]"])),
      check
    ),
    { ...runs(20), endOnFailure: true }
  )
}, 0)

it.each([
  ["user", { text: null }],
  ["session", { tools: {} }],
  ["tool_result", { content: undefined }],
  ["compaction", { text: 0 }],
  ["plan", { todos: [null] }],
  ["subagent", { event: null }],
  ["usage", { input: "x" }],
  ["reply", { type: "unheard-of" }]
])("gets past a %s event with %j", async (type, damage) => {
  const { check, events } = sample()
  await check(linesOf(events.map((event) => (event.type === type ? { ...event, ...damage } : event))))
})
