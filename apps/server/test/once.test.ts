import { expect, it } from "vitest"
import { inWords } from "../page/refusals.ts"
import { call, serve } from "./fixture.ts"

it("undoes, redoes and compacts once, however often the request comes", async () => {
  const { ok, send, session } = await serve({ script: () => ({ text: "Words. ".repeat(300) }) })
  const { id, run } = await session()
  const thrice = async (action) => {
    const body = { seen: (await ok(`GET /sessions/${id}`)).length }
    const ask = () => send(`POST /sessions/${id}/${action}`, body)
    const together = await Promise.all([ask(), ask()])
    return [together.filter(({ status }) => status === 200).length, (await ask()).body.error]
  }
  for (const text of ["One", "Two", "Three", "Four"]) await run(text)
  for (const action of ["undo", "undo", "redo", "redo", "compact"]) {
    expect([action, ...await thrice(action)]).toEqual([action, 1, "changed"])
  }
  const { length } = await ok(`GET /sessions/${id}`)
  await run("From another tab")
  expect((await send(`POST /sessions/${id}/undo`, { seen: length })).body.error).toBe("changed")
})

it("has words for a person for each refusal that the page can meet", async () => {
  const script = [
    call("question", { questions: [{ header: "H", question: "Q?", options: [{ label: "a" }, { label: "b" }] }] })
  ]
  const { ok, send, session } = await serve({ script, limits: { maxBodyBytes: 1000 } })
  const [working, idle] = [await session(), await session()]
  await working.prompt("Ask")
  await working.pending("question")
  const [at, still] = [working, idle].map(({ id }) => `/sessions/${id}`)
  const bare = await serve()
  for (const [ask, route, body] of [
    [send, `DELETE ${at}`],
    [send, `POST ${at}/release`],
    [send, `POST ${at}/undo`],
    [send, `POST ${at}/pending/gone`, { type: "plan", accepted: true }],
    [send, `POST ${at}/prompts`, { text: "x".repeat(1000) }],
    [send, `POST ${at}/prompts`, { unknown: true }],
    [send, `DELETE ${at}/jobs/job-1`],
    [send, `POST ${still}/undo`, { to: 3 }],
    [send, `POST ${at}/recover`, { id: "5ecd88bf" }],
    ...["undo", "redo", "resume", "retry"].map((action) => [send, `POST ${still}/${action}`]),
    [send, "GET /sessions/0123456789"],
    [send, "GET /absent"],
    [send, "PUT /sessions"],
    [bare.send, `POST /sessions/${(await bare.ok("POST /sessions")).id}/prompts`, { text: "Go" }]
  ]) {
    const { error, message } = (await ask(route, body)).body
    expect([route, inWords(error, message)]).toEqual([
      route,
      expect.not.stringMatching(/\?force|--\w|\/\w|\b(id|body|position|status|prompt|0123456789)\b|\(run\)|^$/)
    ])
  }
  await ok(`POST ${at}/interrupt`)
})
