import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { inWords } from "../page/refusals.ts"
import { call, eventually, serve } from "./fixture.ts"

const KEY = "k3y-f0r-th3-sh0p-9f8e7d6c5b4a"

it("lists jobs, shows what one printed without colours or secrets, and cancels it, also during a run", async () => {
  const options = [{ label: "Oak" }, { label: "Ash" }]
  const script = [
    call("background_bash", { command: "printf '\\033[32mready\\033[0m\\n'; cat .env; sleep 600" }),
    call("question", { questions: [{ header: "Wood", question: "Which?", options }] })
  ]
  const { ok, session } = await serve({
    script,
    files: { ".env": `API_KEY=${KEY}\n` },
    agent: { profile: "standard", sandbox: { mode: "off" } }
  })
  const { id, pending, prompt, seen } = await session()
  const shown = async (text) => {
    const { position } = await prompt(text, { expand: true, steer: true })
    return await eventually(() => seen.events[position].text)
  }
  expect(await shown("/jobs")).toBe("There are no jobs.")
  await prompt("Serve it")
  await ok(`POST /sessions/${id}/pending/${await pending("approval")}`, { type: "approval", decision: "once" })
  await pending("question")

  await eventually(async () => expect(await shown("/jobs")).toMatch(/^job-1: running for .*, 2 lines: printf/))
  const output = await shown("/jobs 1")
  expect([output.startsWith("ready\nAPI_KEY="), output.includes(KEY)]).toEqual([true, false])
  expect(await shown("/jobs cancel job-2")).toBe('"cancel job-2" names no job. /jobs lists them.')
  expect(await shown("/jobs Cancel JOB-1")).toMatch(/^job-1: cancelled/)
  expect(await ok(`GET /sessions/${id}`)).toMatchObject({ activity: "run", jobs: [] })
})

it("recovers what another session's undo replaced, and a later edit only by force", async () => {
  const script = [call("write_file", { path: "a.txt", content: "theirs\n" }), { text: "Done" }]
  const { folder, ok, send, session } = await serve({ script })
  const [first, second] = [await session(), await session()]
  const file = `${folder.root}/a.txt`
  const recover = async (body) => (await send(`POST /sessions/${second.id}/recover`, body)).body
  expect(await ok("GET /recoverable")).toEqual({ items: [], total: 0 })
  await first.run("Write")
  const { recoveryId: id } = await ok(`POST /sessions/${first.id}/undo`)
  expect((await ok("GET /recoverable")).items).toMatchObject([{ id, summary: "An undo changed a.txt" }])

  Fs.writeFileSync(file, "mine\n")
  expect([(await recover({ id })).conflicts.length, Fs.readFileSync(file, "utf8")]).toEqual([1, "mine\n"])
  const forced = await recover({ id, force: true })
  expect(Fs.readFileSync(file, "utf8")).toBe("theirs\n")
  await recover({ id: forced.recoveryId })
  expect(Fs.readFileSync(file, "utf8")).toBe("mine\n")
  await eventually(() =>
    expect(second.of("report").map(({ command }) => command))
      .toEqual([id, `${id} --force`, forced.recoveryId].map((words) => `/recover ${words}`))
  )
  expect(second.of("report").map(({ text }) => text.split("\n")[0]))
    .toEqual(["Nothing was recovered.", "Recovered.", "Recovered."])
  expect(await ok("GET /recoverable?limit=1")).toMatchObject({ items: { length: 1 }, total: 3 })

  const { error, message } = await recover({ id: "nothing" })
  expect(inWords(error, message)).toBe("Nothing is kept under “nothing”. /recover lists what is.")
})
