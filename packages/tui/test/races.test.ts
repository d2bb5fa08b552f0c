import { call, project, provider, works } from "#cli/fixture.ts"
import { KEY, openTerminal, PROMPT, startAgent } from "#cli/terminal.ts"
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { expect, it, vi } from "vitest"

const TRUSTED = { args: ["--profile", "trusted"] }
const CHOICES = /y +Yes\n/
const DONE = { text: "Done." }
const touch = (name) => call("bash", { command: `touch ${name}` })
const UNTIL_GO = call("bash", { command: "until [ -e ../go ]; do sleep 0.05; done" })
const HALF_A_REPLY = { body: 'data: {"choices":[{"delta":{"content":"Half a reply"}}]}\n\n', ending: "stall" }
/** Less the notice that comes first. */
const said = ({ body }) => body.messages.filter(({ role }) => role === "user").map(({ content }) => content).slice(1)

it("sends what was typed before the prompt was drawn, after the task from the shell", async () => {
  const { press, requests, sees } = await startAgent(() => DONE, {}, { args: ["First things first."] })
  press("Early.\r")
  await sees(/› Early\.\n\nDone\./)
  expect(said(requests.at(-1))).toEqual(["First things first.", "Early."])
})

it("a message typed at a question does not answer it", async () => {
  const { press, root, screen, sees, send } = await startAgent([touch("made"), DONE])
  await send("Go.")
  await sees(CHOICES, screen)
  press("not that\r")
  await sees("↳ not that", screen)
  press("n")
  await sees("instead?", screen)
  press("no\r")
  await sees(/› not that\n\nDone\./)
  expect(existsSync(`${root}/made`)).toBe(false)
})

it("enter right after y does not approve the next call", async () => {
  const { press, root, screen, sees, send } = await startAgent([
    { calls: [...touch("one").calls, ...touch("two").calls] }
  ])
  await send("Go.")
  await sees(CHOICES, screen)
  press("y\r")
  await sees(/\$ touch two[^]*y +Yes\n/, screen)
  press(KEY.escape)
  await sees("Interrupted.")
  expect(["one", "two"].map((name) => existsSync(`${root}/${name}`))).toEqual([true, false])
})

it("steering keeps its order, and a message behind a command waits for it", async () => {
  const { press, requests, root, screen, sees, send, text } = await startAgent(
    [UNTIL_GO, DONE, { text: "Fresh." }],
    { "a.txt": "Oak.\n" },
    TRUSTED
  )
  await send("Go.")
  await sees("Type to steer", screen)
  // The keypad's enter keeps several lines in one chunk from being taken for a paste.
  press(["See @a.txt now.", "Second.", "/clear", "Anew.", ""].join("\x1bOM"))
  await sees(/bash until[^]*↳ See.*\n.*↳ Second\.\n.*↳ \/clear\n.*↳ Anew\./, screen)
  writeFileSync(`${root}/../go`, "")
  await sees("Fresh.")
  expect(requests.slice(1).map(said)).toEqual([["Go.", expect.stringContaining("Oak."), "Second."], ["Anew."]])
  expect(text()).not.toContain("read_file")
})

it("esc in mid-reply keeps the order on the screen, and gives back what waited", async () => {
  const { press, screen, sees, send } = await startAgent([HALF_A_REPLY])
  await send("Go.")
  await sees("Half a reply")
  for (const line of ["Steer.", "!echo later"]) {
    press(`${line}\r`)
    await sees(`↳ ${line}`, screen)
  }
  press(KEY.escape)
  await sees(/Half a reply\n\n› Steer\.\n\nInterrupted\.\n\n› !echo later\n/)
})

it.each([
  ["a wait for another attempt", "Go.", "Trying again"],
  ["the user's own command", "!echo begun-$((6*7)); sleep 60", "begun-42"],
  ["a list of models that does not come", "/model", /\/model\n[^]*Working/]
])("esc ends %s", async (_, line, shown) => {
  const { flags } = await provider([{ status: 429, headers: { "retry-after": "50" }, body: "{}" }], {
    listing: () => ({ body: "{", ending: "stall" })
  })
  const { press, sees, send } = openTerminal(project(), [...flags, "--sandbox", "off"])
  await send(line)
  await sees(shown)
  press(KEY.escape)
  await sees(/Interrupted\.\n\n› Ask anything/)
})

it("esc while a long diff is being printed denies it", async () => {
  const content = "let wood = 1\n".repeat(10_000)
  const { press, root, screen, sees, send } = await startAgent([call("write_file", { path: "a.js", content })])
  await send("Go.")
  await sees("+ let wood", screen)
  press(KEY.escape)
  await sees(/Interrupted\.\n\n› Ask anything/, screen)
  expect(existsSync(`${root}/a.js`)).toBe(false)
})

it("when two sub-agents ask at once, each question stands under its own card", async () => {
  const script = (request) => {
    const [name] = said(request)
    if (request.body.messages.length > 3) return DONE
    return name === "Go."
      ? { calls: ["oak", "ash"].map((description) => ({ name: "task", args: { description, background: true } })) }
      : call("write_file", { path: `${name}.txt`, content: `${name}\n` })
  }
  const { press, root, screen, sees, send } = await startAgent(script)
  const asks = (name) => new RegExp(`\\+ (${name}) +│\n╰─+╯\n\ntask: \\1 · write_file \\1\\.txt\n❯ y`)
  await send("Go.")
  await sees(asks("oak|ash"), screen)
  const first = asks("oak|ash").exec(screen())[1]
  const second = first === "oak" ? "ash" : "oak"
  press("y")
  await sees(asks(second), screen)
  press(KEY.escape)
  await sees(/Interrupted\.\n\n› Ask anything/)
  expect([first, second].map((name) => existsSync(`${root}/${name}.txt`))).toEqual([true, false])
})

it("a session that cannot be opened leaves this one, and its jobs, as they were", async () => {
  const script = [call("background_bash", { command: "sleep 60" }), DONE]
  const { press, screen, sees, send } = await startAgent(script, {}, TRUSTED)
  await send("Go.")
  await sees("Done.")
  await send("/resume nothing")
  await sees("stops 1 running job", screen)
  press("y")
  await sees("has no session")
  await send("/profile trusted")
  await sees("trusted already")
  await send("/jobs")
  await sees(/job-1 +running/)
})

it("plan mode outlasts /profile, and not /clear", async () => {
  const { screen, sees, send } = await startAgent([])
  await send("/plan")
  await sees("Plan mode is on.")
  await send("/profile trusted")
  await sees(/plan mode · .*trusted/, screen)
  await send("/clear")
  await sees(/\n {2}openai-compatible\/mock · trusted/, screen)
})

it("after a crash, no sub-agent seems to be still at work, and a steer is still queued", async () => {
  const agent = await startAgent([call("task", { description: "Look." }), HALF_A_REPLY], {}, TRUSTED)
  await agent.send("Go.")
  await vi.waitFor(() => expect(agent.requests).toHaveLength(2), 10_000)
  agent.child.kill("SIGKILL")
  await agent.exited
  const sessions = `${agent.home}/sessions`
  const log = readdirSync(sessions, { recursive: true }).find((name) => name.endsWith(".jsonl"))
  appendFileSync(`${sessions}/${String(log)}`, '{"type":"steer","text":"Look left."}\n')
  const again = agent.open(["--continue"])
  await again.sees(/task Look\.: cut off[^◇]*↳ Look left[^◇]*› Ask anything/)
  expect(again.screen()).not.toMatch(/[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏○] task/)
})

it("after a crash, /continue asks again for the approval that waited", async () => {
  const agent = await startAgent([call("write_file", { path: "a", content: "made" }), DONE])
  await agent.send("Go.")
  await agent.sees("Yes, always")
  agent.child.kill("SIGKILL")
  await agent.exited
  const { press, screen, sees, send } = agent.open(["--continue"])
  await sees("/continue goes on")
  await send("/continue")
  await sees("Yes, always", screen)
  press("y")
  await sees("Done.")
  expect(agent.lastSent()).toMatch(/^Created a/)
})

it("a key that is refused in mid-session can be replaced there", async () => {
  const { flags, requests, url } = await provider(({ headers }) =>
    headers.authorization === "Bearer right" ? DONE : { status: 401, body: "{}" }
  )
  const { press, screen, sees } = openTerminal(project(), flags)
  for (const [keys, shown] of [
    ["Go.\r", /\/model can set up[^]*Ask anything/],
    ["/model\r", "Set up a provider"],
    ["set up\r", "Choose a provider"],
    [KEY.up + KEY.enter, "Its address"],
    [`${url}\r`, "API key\n›"],
    ["right\r", "Choose a model"],
    [KEY.enter, "The model is now"],
    ["Again.\r", "Done."]
  ]) {
    press(keys)
    await sees(shown, screen)
  }
  expect(said(requests.at(-1)).join()).toMatch(/Go\..*Again\./s)
})

it("ctrl+c leaves a first run whose check hangs", async () => {
  const { url } = await provider([], { listing: () => ({ body: "{", ending: "stall" }) })
  const { exited, press, sees } = openTerminal(project(), [])
  for (const [keys, shown] of [
    ["", "Choose a provider"],
    [KEY.up + KEY.enter, "Its address"],
    [`${url}\r`, "API key\n›"],
    [KEY.enter, "Checking…"]
  ]) {
    press(keys)
    await sees(shown)
  }
  press(KEY.ctrl("c"))
  expect(await exited).toBe(130)
})

it("ctrl+g twice opens one editor", async () => {
  const { press, root, sees } = await startAgent([], {}, { env: { EDITOR: "echo >> opened; echo edited >" } })
  await sees(PROMPT)
  press(KEY.ctrl("g").repeat(2))
  await sees("› edited")
  press("!")
  await sees("› edited!\n")
  expect(readFileSync(`${root}/opened`, "utf8")).toBe("\n")
})

it("eight rows hold all four choices", async () => {
  const { screen, sees, send } = await startAgent([touch("made")], {}, { rows: 8 })
  await send("Go.")
  await sees(/y +Yes\n.*session.*\n.*always.*\n.*No, do/, screen)
})

it.each([
  ["a closed terminal", 130, ({ child }) => child.destroy()],
  ["an internal error", 1, ({ child }) => child.kill("SIGUSR2")]
])("%s ends the running command, and the session can go on", async (_, status, end) => {
  const agent = await startAgent(
    [call("bash", { command: "echo pid $$; exec sleep 60" })],
    { "bug.cjs": 'process.on("SIGUSR2", () => { throw new Error("Bug") })' },
    { ...TRUSTED, env: { NODE_OPTIONS: "-r ./bug.cjs" } }
  )
  await agent.send("Go.")
  await agent.sees(/pid \d+/)
  const pid = Number(/pid (\d+)/.exec(agent.text())[1])
  end(agent)
  expect(await agent.exited).toBe(status)
  await vi.waitFor(() => expect(works(`ps -o stat= -p ${pid} | grep -qv Z`)).toBe(false), 10_000)
  const next = agent.open(["--continue"])
  await next.sees(/Interrupted\.\n\n› Ask anything/)
  if (status !== 1) return
  await agent.sees(/--resume[^]*internal error: Error: Bug/)
  expect(next.text()).not.toContain("unexpectedly")
})
