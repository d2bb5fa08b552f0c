import { createAgent } from "@mortise/sdk"
import { scriptedModel } from "@mortise/testing"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { call, eventually, serve } from "./fixture.ts"

const never = () => new Promise(() => {})
/** Longer than the first look at a file's end. */
const WRITE = call("write_file", { path: "a.txt", content: "line\n".repeat(8000) })
const QUESTION = call("question", {
  questions: [{ header: "Wood", question: "Which?", options: [{ label: "Oak" }, { label: "Ash" }] }]
})

const openTerminal = async ({ sdk }, script, resume?) => {
  const model = scriptedModel(script).layer
  const agent = await createAgent({ ...sdk, profile: "standard", resume, model, approve: never, answer: never })
  onTestFinished(() => agent.close())
  return agent
}

it.each([
  ["an approval", [WRITE], true],
  ["a sub-agent's approval", [call("task", { description: "Write" }), WRITE], true],
  ["a question", [QUESTION], false]
])("lists %s that waits in the terminal, and what a crash leaves of it", async (_, script, outlasts) => {
  const server = await serve()
  const listed = async () => (await server.ok("GET /sessions")).items[0]
  const terminal = await openTerminal(server, [{ text: "One" }, ...script])
  const id = terminal.sessionId
  await terminal.run("One")
  expect(await listed()).toMatchObject({ holder: "other", waiting: false })
  terminal.run("Two").catch(() => {})
  await eventually(async () => expect(await listed()).toMatchObject({ holder: "other", waiting: true }))

  const sessions = `${server.folder.home}/sessions`
  const file = `${sessions}/${Fs.readdirSync(sessions)[0]}/${id}.jsonl`
  const log = Fs.readFileSync(file)
  await terminal.close()
  expect(await listed()).not.toHaveProperty("unfinished")
  Fs.writeFileSync(file, log)
  Fs.utimesSync(file, 1, 1)
  const { pending } = await server.ok(`GET /sessions/${id}`)
  const crashed = await listed()
  expect(crashed).toMatchObject({ holder: "nobody", waiting: outlasts, unfinished: true })
  expect(crashed.waitingFor).toBe(pending[0]?.id)

  // A terminal that has only opened it is not asking.
  await openTerminal(server, [], id)
  expect(await listed()).toMatchObject({ holder: "other", waiting: false })
  expect(await server.ok(`GET /sessions/${id}`)).toMatchObject({ holder: "other", unfinished: true, pending: [] })
})

it("gives the terminal the profile that was chosen", async () => {
  const server = await serve({ script: [{ text: "One" }], agent: { profile: "auto" } })
  const { id } = await server.session()
  await server.ok(`POST /sessions/${id}/profile`, { profile: "standard" })
  expect((await server.ok(`GET /sessions/${id}`)).resumeCommand).toContain(` --profile standard --resume ${id}`)
})
