import * as Fs from "node:fs"
import { expect, it, onTestFinished, vi } from "vitest"
import { call, project, provider } from "./fixture.ts"

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })

const start = async ({ launch }, flags = [], env = {}) => {
  const running = launch(["serve", "--port", "0", ...flags], { env })
  onTestFinished(() => void running.child.kill("SIGKILL"))
  const url = await eventually(() => new URL(running.seen.stdout))
  const token = env.MORTISE_SERVER_TOKEN ?? url.hash.replace("#token=", "")
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" }
  const send = (path, body?) =>
    fetch(new URL(path, url), { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) })
  return { ...running, url, send, json: async (path, body?) => (await send(path, body)).json() }
}

it("starts with no model, prints a token, and serves the graph", async () => {
  const { child, done, json, url } = await start(project({ "a.ts": "function a() { b() }\nfunction b() {}\n" }))
  expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/)
  expect((await fetch(new URL("/sessions", url))).status).toBe(401)
  expect(await json("/graph/callers?symbol=b")).toMatchObject({ items: [{ caller: { id: "a.ts#a" } }] })
  child.kill("SIGINT")
  expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining("No model is configured") })
})

it("ends a run on SIGTERM, resumes it, and hands the session to the terminal", async () => {
  const place = project()
  const model = await provider([
    call("bash", { command: "env > env.txt; echo $$ > pid; exec sleep 600" }),
    { text: "Resumed" },
    { text: "In the terminal" }
  ])
  const flags = [...model.flags, "--profile", "trusted"]
  const env = { MORTISE_SERVER_TOKEN: "oak-and-ash" }
  const first = await start(place, flags, env)
  const { id } = await first.json("/sessions", {})
  const stream = await first.send(`/sessions/${id}/events`)
  await first.json(`/sessions/${id}/prompts`, { text: "Wait" })
  const pid = await eventually(() => Number(/\d+/.exec(Fs.readFileSync(`${place.root}/pid`, "utf8"))[0]))
  first.child.kill("SIGTERM")
  expect(await stream.text()).toContain('"type":"done","outcome":"interrupted"')
  const { status, stderr, stdout } = await first.done
  expect(status).toBe(0)
  await eventually(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"))
  expect(stdout + stderr + Fs.readFileSync(`${place.root}/env.txt`, "utf8")).not.toContain("oak-and-ash")

  const second = await start(place, [...flags, "--resume-runs"], env)
  await eventually(async () => expect(await second.json(`/sessions/${id}/cost`)).toMatchObject({ requests: 2 }))
  await eventually(async () =>
    expect(await second.json(`/sessions/${id}`)).toMatchObject({ holder: "server", activity: "idle" })
  )
  expect(await place.mortise(["-p", "More", "--resume", id, ...flags])).toMatchObject({
    status: 0,
    stdout: "In the terminal\n"
  })
  expect(model.requests[2].raw).toContain("Resumed")
})

it("after kill -9, still shows a sub-agent's approval, and its answer goes on with the run and the steer", async () => {
  const place = project()
  const model = await provider([
    call("task", { description: "Write it." }),
    call("write_file", { path: "a", content: "made" }),
    { text: "Written." },
    { text: "Both done." }
  ])
  const first = await start(place, model.flags)
  const { id } = await first.json("/sessions", {})
  await first.json(`/sessions/${id}/prompts`, { text: "Go" })
  const waiting = await eventually(async () => {
    const { pending } = await first.json(`/sessions/${id}`)
    expect(pending).toHaveLength(1)
    return pending
  })
  expect(await first.json(`/sessions/${id}/prompts`, { text: "And more.", steer: true })).toMatchObject({
    steered: true
  })
  first.child.kill("SIGKILL")
  await first.done

  const second = await start(place, model.flags)
  expect(await second.json(`/sessions/${id}`)).toMatchObject({ holder: "nobody", unfinished: true, pending: waiting })
  const answer = (pending) => second.send(`/sessions/${id}/pending/${pending}`, { type: "approval", decision: "once" })
  expect([(await answer("other")).status, (await answer(waiting[0].id)).status]).toEqual([404, 204])
  await eventually(async () => expect(await second.json(`/sessions/${id}/cost`)).toMatchObject({ requests: 4 }))
  expect(Fs.readFileSync(`${place.root}/a`, "utf8")).toBe("made")
  expect(model.requests[3].body.messages.slice(-2)).toMatchObject([
    { role: "tool", content: expect.stringContaining("Written.") },
    { role: "user", content: "And more." }
  ])
  expect((await answer(waiting[0].id)).status).toBe(404)
  expect(await second.json(`/sessions/${id}/resume`, {})).toMatchObject({ error: "nothing_to_resume" })
})

it("after kill -9, --resume-runs goes on, and does not run the command again that had begun", async () => {
  const place = project()
  const model = await provider([call("bash", { command: "echo ran >> count; sleep 600" }), { text: "Checked." }])
  const flags = [...model.flags, "--profile", "trusted", "--sandbox", "off"]
  const first = await start(place, flags)
  const { id } = await first.json("/sessions", {})
  await first.json(`/sessions/${id}/prompts`, { text: "Go" })
  await eventually(() => expect(Fs.readFileSync(`${place.root}/count`, "utf8")).toBe("ran\n"))
  first.child.kill("SIGKILL")
  await first.done

  await start(place, [...flags, "--resume-runs"])
  await eventually(() => expect(model.requests[1].body.messages.at(-1).content).toMatch(/cut off.*may have done/))
  expect(Fs.readFileSync(`${place.root}/count`, "utf8")).toBe("ran\n")
})
