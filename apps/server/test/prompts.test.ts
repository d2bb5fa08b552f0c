import { Dispatcher } from "@mortise/core"
import { startMockProvider } from "@mortise/testing"
import { Effect } from "effect"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { call, eventually, serve } from "./fixture.ts"

const DOT = {
  mediaType: "image/png",
  base64: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
}
const standard = { profile: "standard", sandbox: { mode: "off" } }

it("takes a key once: for a session, a prompt, a steer with an image, and after a restart", async () => {
  const write = call("write_file", { path: "a", content: "" })
  const first = await serve({ script: [write, { text: "Done" }], agent: standard })
  const made = await Promise.all(["a", "a", "b"].map((key) => first.ok(`POST /sessions?key=${key}`)))
  expect(made.map(({ id }) => id === made[0].id)).toEqual([true, true, false])
  const { done, id, of, pending, prompt } = await first.session(made[0].id)
  const twice = (text, more) => Promise.all([1, 2].map(() => prompt(text, { key: text, steer: true, ...more })))
  expect(await twice("Begin")).toMatchObject([{ steered: false }, { steered: false }])
  const request = await pending("approval")
  expect(await twice("Look", { images: [DOT] })).toMatchObject([{ steered: true }, { steered: true }])
  await first.ok(`POST /sessions/${id}/pending/${request}`, { type: "approval", decision: "once" })
  await done()
  expect([of("steer").length, of("user").map(({ text }) => text)]).toEqual([1, ["Begin", "Look"]])
  await first.stop()

  const second = await serve({ script: [], folder: first.folder })
  await (await second.session(id)).prompt("Begin", { key: "Begin" })
  expect(second.model.requests).toEqual([])
})

it("says that a prompt was dropped when a hook refuses it", async () => {
  const lifecycle = { prompt: () => Effect.succeed({ refusal: "Not today." }) }
  const { session } = await serve({ script: [], agent: { parts: [{ name: "gate", lifecycle }] } })
  expect(await (await session()).prompt("Go")).toMatchObject({ dropped: true })
})

it("expands commands and mentions only when asked, and attaches no secret", async () => {
  const files = {
    ".mortise/commands/fix.md": "---\ndescription: Mend it\n---\nMend $ARGUMENTS, see @saw.ts#cut",
    ".env": "KEY=not-for-the-model",
    "saw.ts": "export function cut() { return 'kerf' }\n",
    "notes/oak.txt": "one\ntwo\n"
  }
  let runs = 0
  const commands = [
    { name: "count", description: "Counts", run: () => `Run ${++runs}` },
    { name: "ask", description: "Asks", run: (text) => ({ prompt: `Asked ${text}` }) }
  ]
  const script = Array(6).fill({ text: "Done" })
  const { ok, send, session } = await serve({ files, script, agent: { parts: [{ name: "own", commands }] } })
  const { done, id, of, prompt } = await session()
  const sent = async (text, expand = true) => {
    await done((await prompt(text, { expand })).position)
    return of("user").at(-1)
  }
  expect(await sent("/fix @saw.ts", false)).toEqual({ type: "user", text: "/fix @saw.ts" })
  expect(await sent("/Fix it")).toMatchObject({
    text: "Mend it, see @saw.ts#cut",
    attached: expect.stringContaining("kerf")
  })
  expect(await sent("/ask me")).toMatchObject({ text: "Asked me" })
  const { attached } = await sent("/usr/bin/x fails on @notes/oak.txt:2 and @.env, says me@saw.ts")
  expect([attached.match(/^@.*/gm), attached.includes("one")]).toEqual([["@notes/oak.txt:2"], false])
  expect(of("warning").map(({ message }) => message)).toEqual(["@.env is not attached: it may hold credentials."])
  expect(await sent("/until true")).toMatchObject({ until: "true" })

  await Promise.all([1, 2].map(() => prompt("/count", { expand: true, key: "count" })))
  await prompt("/tools", { expand: true })
  await eventually(() =>
    expect(of("report")).toMatchObject([{ text: "Run 1" }, { text: expect.stringContaining("read_file ●") }])
  )
  expect((await send(`POST /sessions/${id}/prompts`, { text: "/fxi it", expand: true })).body)
    .toEqual({ error: "invalid", message: "There is no command /fxi." })
  expect((await ok("GET /commands")).items).toContainEqual({ name: "fix", description: "Mend it" })
  const found = async (query) => (await ok(`GET /files?query=${query}`)).items
  expect([await found("env"), await found("oak")]).toEqual([[], ["notes/oak.txt"]])
})

it("lets a mention wait for its approval, with the session free to answer and to change its profile", async () => {
  const { folder, ok, session } = await serve({ script: [{ text: "Done" }], agent: standard })
  const outside = `${folder.root}/../outside.txt`
  Fs.writeFileSync(outside, "from afar")
  const { done, id, of, pending, prompt } = await session()
  const sent = [1, 2].map(() => prompt(`Read @${outside}`, { expand: true, key: "read" }))
  const request = await pending("approval")
  await ok(`POST /sessions/${id}/profile`, { profile: "standard" })
  await ok(`POST /sessions/${id}/pending/${request}`, { type: "approval", decision: "once" })
  await Promise.all([...sent, done()])
  expect(of("user")).toMatchObject([{ attached: expect.stringContaining("from afar") }])
})

it("runs an extension's command under the mode that came with it", async () => {
  const write = { id: "own", name: "write_file", arguments: { path: "a", content: "" } }
  const run = () => Dispatcher.use((calls) => Effect.asVoid(calls.call(write)))
  const parts = [{ name: "own", commands: [{ name: "write", description: "Writes", run }] }]
  const { folder, session } = await serve({ agent: { parts } })
  const { prompt } = await session()
  const wrote = (planning) => prompt("/write", { expand: true, planning }).then(() => Fs.existsSync(`${folder.root}/a`))
  expect([await wrote(true), await wrote(false)]).toEqual([false, true])
})

it("keeps the model, the effort and the profile in the log, as far as the next server allows them", async () => {
  const provider = await startMockProvider(() => ({ text: "Done" }))
  onTestFinished(() => provider.close())
  const endpoints = { own: { baseUrl: provider.url, models: { small: { contextWindow: 9000 } } } }
  const agent = { ...standard, endpoints, effort: "low" }
  const first = await serve({ agent })
  expect((await first.ok("GET /models")).items.map(({ id }) => id)).toEqual(["own/mock", "own/small"])
  expect(await first.ok("GET /model?id=own/small")).toEqual({ id: "own/small", contextWindow: 9000 })
  const { done, id, prompt } = await first.session()
  const choose = (model) => first.refusal(`POST /sessions/${id}/model`, { model })
  expect(await first.refusal(`POST /sessions/${id}/prompts`, { text: "Go" })).toBe("409 no_model")
  expect(await Promise.all(["ollama/x", "openai/x", provider.url, "own/../x", "own/x?y"].map(choose)))
    .toEqual(["409 no_model", "409 no_model", "400 invalid", "400 invalid", "400 invalid"])
  await prompt("Go", { model: "own/small", effort: "high", profile: "auto" })
  await done()
  await first.ok(`POST /sessions/${id}/undo`)
  await first.stop()

  const second = await serve({ agent: { ...agent, model: "own/mock" }, folder: first.folder })
  const again = await second.session(id)
  expect([await again.run("Again"), again.seen.status.profile]).toEqual(["completed", "auto"])
  expect(provider.requests.map(({ body }) => body.model)).toEqual(["small", "small"])
  expect(again.of("effort")).toEqual([{ type: "effort", effort: "high" }])
  await second.stop()

  const third = await serve({ script: [{ text: "Done" }], agent: { profile: "restricted" }, folder: first.folder })
  const last = await third.session(id)
  expect(last.seen.status.profile).toBeUndefined()
  expect((await last.tool("write_file", { path: "a", content: "" })).isError).toBe(true)
  expect(await third.refusal(`POST /sessions/${id}/profile`, { profile: "auto" })).toBe("400 invalid")
  expect(await third.refusal(`POST /sessions/${id}/prompts`, { text: "Go" })).toBe("409 no_model")
  await third.ok(`POST /sessions/${id}/model`, { model: "scripted/model" })
  expect(await last.run("Go")).toBe("completed")
})
