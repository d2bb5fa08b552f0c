import { hasBubblewrap } from "#sdk/fixture.ts"
import { Event } from "@mortise/core/schema"
import { Effect, Schema, Stream } from "effect"
import { FetchHttpClient, HttpClient, HttpClientRequest } from "effect/http"
import { HttpApiClient } from "effect/http-api"
import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { Api } from "../src/index.ts"
import { call, eventually, serve, startRedirect } from "./fixture.ts"

const write = call("write_file", { path: "a.txt", content: "new\n" })
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index)
const decode = Schema.decodeUnknownSync(Schema.Array(Event), { onExcessProperty: "error" })

it("streams a run as described, and resumes from any position", async () => {
  const todos = [{ id: "1", subject: "Write", status: "in_progress" }]
  const { follow, ok, session } = await serve({
    script: [
      { reasoning: "Let me see", ...call("todo_write", { todos }) },
      call("task", { description: "Look" }),
      { text: "Nothing there" },
      write,
      { text: "Done.\n\nid: 0\ndata: \r\u2028 é" }
    ]
  })
  const { id, of, run, seen } = await session()
  expect(await run("Write it")).toBe("completed")
  expect(seen.ids).toEqual(range(0, seen.events.length))
  expect(decode(seen.events).map(({ type }) => type)).toEqual(expect.arrayContaining(["plan", "preview", "subagent"]))
  expect(of("text").map(({ delta }) => delta).join("")).toBe("Done.\n\nid: 0\ndata: \r\u2028 é")
  for (const last of [0, 5, seen.events.length - 1]) {
    const resumed = await follow(id, { "last-event-id": String(last), query: "?after=2" })
    expect([resumed.ids, resumed.events]).toEqual([seen.ids.slice(last + 1), seen.events.slice(last + 1)])
  }
  expect((await follow(id, { query: "?after=2" })).ids[0]).toBe(3)
  expect(await ok(`GET /sessions/${id.slice(0, 8)}/cost`)).toMatchObject({ requests: 5, total: { input: 500 } })
  expect((await ok("GET /sessions")).items).toMatchObject([{ id, title: "Write it", holder: "server" }])
})

it("describes its events, its errors and its token", async () => {
  const { components, paths } = await (await serve()).ok("GET /openapi.json")
  const { responses, security } = paths["/sessions/{id}/events"].get
  expect(security).toEqual([{ bearer: [] }])
  expect(Object.keys(responses)).toEqual(expect.arrayContaining(["200", "401", "403", "404", "409", "413", "429"]))
  const reached = new Set()
  const visit = (value) => {
    for (const [, name] of JSON.stringify(value).matchAll(/#\/components\/schemas\/([^"]+)/g)) {
      if (!reached.has(name)) visit(reached.add(name) && components.schemas[name])
    }
  }
  visit(responses["200"].content["text/event-stream"])
  expect([...reached]).toEqual(expect.arrayContaining(["ToolCallEvent", "FileDiff", "PendingPlan"]))
  const schemaOf = (path, wanted) => paths[path].get.parameters.find(({ name }) => name === wanted).schema
  expect(schemaOf("/graph/impact", "depth")).toMatchObject({ type: "integer", minimum: 1, maximum: 20 })
  const parameters = Object.values(paths).flatMap(Object.values).flatMap((route) => route.parameters)
  expect(parameters.filter(({ schema }) => schema.pattern ?? schema.enum?.includes("true"))).toEqual([])
  const { Answer, Prompt, ...answers } = components.schemas
  expect(JSON.stringify([answers, responses])).not.toMatch(/"additionalProperties":false|x-effect/)
  expect([Prompt, ...Answer.anyOf]).toMatchObject(Array(4).fill({ additionalProperties: false }))
})

it("lets no stalled client hold up a run, and gives it all once it reads again", async () => {
  const words = range(0, 300).map((index) => `${index}${"x".repeat(50_000)} `)
  const { follow, session } = await serve({ script: [{ text: words.join("") }] })
  const { id, run, seen } = await session()
  const stalled = await follow(id, { paused: true })
  expect(await run("Say a lot")).toBe("completed")
  expect(stalled.ids).toEqual([])
  stalled.response.resume()
  await eventually(() => expect(stalled.ids).toEqual(seen.ids))
})

it.skipIf(!hasBubblewrap)("switches a session to auto, which outlasts its release", async () => {
  const { ok, refusal, session } = await serve({ script: [{ text: "Hello" }], agent: { profile: "standard" } })
  const { id, pending, run, seen, tool } = await session()
  await run("Store it")
  const first = tool("write_file", { path: "a", content: "" })
  const request = await pending("approval")
  expect(seen.status.pending[0].offersAuto).toBe(true)
  await ok(`POST /sessions/${id}/profile`, { profile: "auto" })
  await ok(`POST /sessions/${id}/pending/${request}`, { type: "approval", decision: "once" })
  await first
  expect((await tool("write_file", { path: "b", content: "" })).isError).toBe(false)
  await ok(`POST /sessions/${id}/release`)
  expect((await tool("write_file", { path: "c", content: "" })).isError).toBe(false)
  expect(seen.status.profile).toBe("auto")
  expect(await refusal(`POST /sessions/${id}/profile`, { profile: "trusted" })).toBe("400 invalid")
})

it("shows an approval to every client until one answers it", async () => {
  const { folder, follow, ok, refusal, session } = await serve({
    script: [write, write, { text: "Done" }],
    agent: { profile: "standard" }
  })
  const { done, id, of, pending, prompt, seen } = await session()
  await prompt("Write it")
  const first = await pending("approval")
  const late = await follow(id)
  expect(late.status.pending).toMatchObject([{ id: first, call: of("preview")[0].id, session: [expect.any(String)] }])
  expect((await ok("GET /sessions")).items).toMatchObject([{ waiting: true, activity: "run" }])

  const answer = (which) => `POST /sessions/${id}/pending/${which}`
  const other = await session()
  const once = { type: "approval", decision: "once" }
  expect(await refusal(`POST /sessions/${other.id}/pending/${first}`, once)).toBe("404 not_found")
  expect(await refusal(answer(first), { type: "plan", accepted: true })).toBe("400 invalid")
  await ok(answer(first), { type: "approval", decision: "deny", reason: "Think again" })
  expect(await refusal(answer(first), once)).toBe("404 not_found")
  await eventually(() => expect(seen.status.pending[0].id).not.toBe(first))
  expect([of("tool_result")[0].content, Fs.existsSync(`${folder.root}/a.txt`)]).toEqual([
    expect.stringContaining("Think again"),
    false
  ])
  await ok(answer(await pending("approval")), once)
  expect(await done()).toBe("completed")
  expect(Fs.readFileSync(`${folder.root}/a.txt`, "utf8")).toBe("new\n")
  await eventually(() => expect(late.status).toMatchObject({ pending: [], activity: "idle" }))
  expect(other.seen.events).toEqual([])
})

it("asks again when a call is redirected to another host, under a new id", async () => {
  const url = await startRedirect()
  const { ok, refusal, session } = await serve({
    script: [call("web_fetch", { url }), { text: "Done" }],
    agent: { profile: "standard", web: { allowPrivateHosts: ["127.0.0.1"] } }
  })
  const { done, id, of, pending, prompt, seen } = await session()
  const [route, once] = [(which) => `POST /sessions/${id}/pending/${which}`, { type: "approval", decision: "once" }]
  await prompt("Fetch it")
  const first = await pending("approval")
  await ok(route(first), once)
  await eventually(() => expect(seen.status.pending[0].reasons[0]).toContain("redirects"))
  expect(await refusal(route(first), once)).toBe("404 not_found")
  await ok(route(await pending("approval")), once)
  await done()
  expect(of("decision")).toMatchObject(Array(2).fill({ id: of("tool_call")[0].id, allowed: true }))
  expect(of("tool_result")[0].content).toContain("Arrived")
})

it("compacts when asked", async () => {
  const { model, ok, session } = await serve({
    script: [
      { text: "oak".repeat(2000) },
      { text: "Ash" },
      { text: "A summary" }
    ]
  })
  const { id, run } = await session()
  expect(await ok(`POST /sessions/${id}/compact`)).toEqual({ compacted: false })
  await run("One")
  await run("Two")
  expect(await ok(`POST /sessions/${id}/compact`, { focus: "the woods" })).toEqual({ compacted: true })
  expect(JSON.stringify(model.requests[2].messages)).toContain("the woods")
})

it("puts questions and plans to the client", async () => {
  const questions = [{ question: "Which?", header: "Wood", options: [{ label: "Oak" }, { label: "Ash" }] }]
  const { ok, refusal, session } = await serve({
    script: [call("question", { questions }), call("plan_exit", { plan: "# Cut" }), { text: "Done" }]
  })
  const { done, id, of, pending, prompt } = await session()
  await prompt("Plan it", { planning: true })
  const route = `POST /sessions/${id}/pending/${await pending("question")}`
  expect(await refusal(route, { type: "question", answers: [] })).toBe("400 invalid")
  await ok(route, { type: "question", answers: [["Ash"]] })
  await ok(`POST /sessions/${id}/pending/${await pending("plan")}`, { type: "plan", accepted: true, feedback: "Go" })
  await done()
  expect(of("tool_result").map(({ content }) => content).join()).toMatch(/Answer: Ash.*accepted.*Go/)
  expect(of("mode").map(({ planning }) => planning)).toEqual([true, false])
})

it("does one thing at a time, takes steering, and can be interrupted", async () => {
  const { model, ok, refusal, session } = await serve({
    script: [write, Stream.never, { text: "Again" }],
    agent: { profile: "standard" }
  })
  const { done, id, pending, prompt, run, seen } = await session()
  const at = `/sessions/${id}`
  expect(await prompt("Write it", { steer: true })).toEqual({ steered: false, position: 0 })
  const asked = await pending("approval")
  for (const [route, body] of [
    [`POST ${at}/prompts`, { text: "More" }],
    [`POST ${at}/tool-calls`, { name: "ls" }],
    [`POST ${at}/undo`],
    [`POST ${at}/release`],
    [`DELETE ${at}`]
  ]) expect(await refusal(route, body)).toBe("409 busy")
  expect(await prompt("In oak", { steer: true })).toMatchObject({ steered: true })
  await ok(`POST ${at}/pending/${asked}`, { type: "approval", decision: "once" })
  await eventually(() => expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain("In oak"))
  expect(await ok(`POST ${at}/interrupt`)).toEqual({ interrupted: true })
  expect(await done()).toBe("interrupted")
  expect(await ok(`POST ${at}/interrupt`)).toEqual({ interrupted: false })
  expect(await run("Go on")).toBe("completed")

  const waiting = refusal(`POST ${at}/tool-calls`, { name: "write_file", arguments: { path: "b.txt", content: "" } })
  await pending("approval")
  await ok(`POST ${at}/interrupt`)
  expect(await waiting).toBe("409 interrupted")
  await eventually(() => expect(seen.status.pending).toEqual([]))
})

it("takes the next prompt as soon as a client has seen done, and only one of two at once", async () => {
  const { refusal, session } = await serve({ script: (_, index) => index < 20 ? { text: "Yes" } : Stream.never })
  const { id, of, prompt, seen } = await session()
  for (let turn = 0; turn < 20; turn++) {
    await prompt("Next")
    while (of("done").length <= turn) await new Promise((resolve) => seen.response.once("data", resolve))
  }
  const both = await Promise.all([1, 2].map(() => refusal(`POST /sessions/${id}/prompts`, { text: "Last" })))
  expect(both.sort()).toEqual(["202 undefined", "409 busy"])
})

it("undoes one session's turn and leaves another's, with or without a model", async () => {
  const first = await serve({
    script: [write, { text: "Done" }, call("bash", { command: "echo b > b.txt" }), { text: "Done" }]
  })
  const [one, two] = [await first.session(), await first.session()]
  await one.run("Write a")
  await two.run("Write b")
  await first.stop()

  const { folder, ok, refusal } = await serve({ folder: first.folder })
  expect(await refusal(`POST /sessions/${one.id}/prompts`, { text: "Go" })).toBe("409 no_model")
  expect(await ok(`POST /sessions/${one.id}/undo`)).toMatchObject({ removed: ["a.txt"], prompts: ["Write a"] })
  expect(Fs.readdirSync(folder.root)).toEqual(["b.txt"])
  expect(await refusal(`POST /sessions/${one.id}/undo`, {})).toBe("409 nothing_to_undo")
  expect(await refusal(`POST /sessions/${one.id}/compact`)).toBe("409 no_model")
  expect(await ok(`POST /sessions/${one.id}/redo`)).toMatchObject({ restored: ["a.txt"] })
  await ok(`POST /sessions/${two.id}/undo`, { to: two.seen.events.findIndex(({ type }) => type === "user") })
  expect(Fs.readdirSync(folder.root)).toEqual(["a.txt"])
})

it("does not undo what may be the work of another session's command", async () => {
  const { folder, ok, session } = await serve({
    script: [call("bash", { command: "touch ../beside; echo waiting; until [ -e theirs ]; do sleep 0.02; done" }), {
      text: "Done"
    }]
  })
  const [one, two] = [await session(), await session()]
  await one.prompt("Wait")
  await eventually(() => expect(one.seen.status.output).toMatchObject([{ text: "waiting\n" }]))
  await two.tool("write_file", { path: "named", content: "" })
  await two.tool("bash", { command: "touch theirs" })
  await one.done()
  expect(await ok(`POST /sessions/${one.id}/undo`)).toMatchObject({
    restored: [],
    conflicts: [{ path: "theirs", reason: expect.stringContaining("another session") }]
  })
  expect(Fs.readdirSync(folder.root)).toEqual(["named", "theirs"])
  await eventually(() => expect(one.seen.status.output).toEqual([]))
})

it("keeps its token from commands", async () => {
  const { session } = await serve({
    token: "oak-and-ash",
    agent: { env: { ...process.env, MORTISE_SERVER_TOKEN: "oak-and-ash" } }
  })
  const { content } = await (await session()).tool("bash", { command: "env" })
  expect([content.includes("PATH="), content.includes("oak-and-ash")]).toEqual([true, false])
})

it("can be used through the client that its description gives", async () => {
  const { token, url } = await serve({ script: [{ text: "Hello" }] })
  const program = Effect.gen(function*() {
    const { sessions } = yield* HttpApiClient.make(Api, {
      baseUrl: url,
      transformClient: HttpClient.mapRequest(HttpClientRequest.bearerToken(token))
    })
    const params = { id: (yield* sessions.create()).id }
    yield* sessions.prompt({ params, payload: { text: "Hi" } })
    const stream = yield* sessions.events({ params, headers: {}, query: {} })
    const all = yield* Stream.runCollect(Stream.takeUntil(stream, ({ data }) => data.activity === "idle"))
    return [all.map(({ data }) => data.delta), yield* Effect.flip(sessions.get({ params: { id: "absent" } }))]
  })
  expect(await Effect.runPromise(Effect.provide(program, FetchHttpClient.layer)))
    .toMatchObject([expect.arrayContaining(["Hello"]), { error: "not_found" }])
})

it("retries a run that failed, and no other", async () => {
  const { ok, refusal, session } = await serve({ script: [{ finishReason: "content_filter" }, { text: "Here." }] })
  const { done, id, of, run } = await session()
  expect(await run("Go")).toBe("failed")
  expect(decode(of("error"))).toMatchObject([{ advice: expect.any(String), remedies: ["model", "retry"] }])
  expect(await done((await ok(`POST /sessions/${id}/retry`)).position)).toBe("completed")
  expect([of("user").length, await refusal(`POST /sessions/${id}/retry`)]).toEqual([1, "409 nothing_to_retry"])
})

it("holds a run to the command of its prompt", async () => {
  const { session } = await serve({ script: [{ text: "No." }, write, { text: "Done." }] })
  const { done, of, prompt } = await session()
  await prompt("Write it", { until: "test -f a.txt" })
  expect(await done()).toBe("completed")
  expect(of("tool_result").map(({ exitCode }) => exitCode)).toEqual([1, undefined, 0])
})

it("masks a secret in a command's live output, as in its result", async () => {
  const { session } = await serve({
    files: { ".env": "API_KEY=oak7Ash9elm3Yew5fir1\n" },
    script: [call("bash", { command: "echo key oak7Ash9''elm3Yew5fir1 end; sleep 600" })],
    agent: { profile: "standard", sandbox: { mode: "off" } }
  })
  const { prompt, seen } = await session()
  await prompt("Print it")
  await eventually(() => expect(seen.status.output[0].text).toMatch(/^key .+ end/))
  expect(seen.status.output[0].text).not.toContain("oak7Ash9elm3Yew5fir1")
})
