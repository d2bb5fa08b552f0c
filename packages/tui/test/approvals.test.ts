import { call } from "#cli/fixture.ts"
import { KEY, startAgent } from "#cli/terminal.ts"
import { existsSync, readFileSync } from "node:fs"
import { expect, it } from "vitest"

const FILES = { "a.js": "const one = 1\nconst two = 2\n" }
const READ = call("read_file", { path: "a.js" })
const edit = (from, to) => call("edit_file", { path: "a.js", old_string: from, new_string: to })
const CHOICES = /y +Yes\n.*s +Yes, for this session[^]*a +Yes, always[^]*n +No/
const DONE = { text: "All **done**." }

it("shows the diff card, and applies it only once approved", async () => {
  const { cellAt, press, root, screen, sees, send, text } = await startAgent([READ, edit("= 1", "= 10"), DONE], FILES)
  await send("Change it.")
  await sees(CHOICES, screen)
  expect(text()).toMatch(
    /a\.js.*\+1.*[-−]1[^]*1 +- const one = 1 [^]*1 +\+ const one = 10[^]*2 +2 +const two[^]*╯\n\n❯ y/
  )
  expect(new Set(["- const one", "+ const one", "const two"].map((line) => cellAt(line).getBgColor())).size).toBe(3)
  expect(readFileSync(`${root}/a.js`, "utf8")).toBe(FILES["a.js"])
  press("y")
  await sees("All done.")
  expect(readFileSync(`${root}/a.js`, "utf8")).toContain("= 10")
  expect(text()).not.toMatch(CHOICES)
})

it("hangs the later rows of an argument under its name, and shows a result of one line", async () => {
  const { press, screen, sees, send } = await startAgent([
    call("bash", { command: `touch made # ${"word ".repeat(40)}\ntrue workdir: elsewhere` }),
    call("glob", { pattern: "*.js" }),
    DONE
  ], FILES)
  await send("Go.")
  await sees(/^ {2}\$ touch made.*(\n {4}word.*)+\n {4}true workdir/m)
  await sees(CHOICES, screen)
  press("y")
  await sees(/glob \*\.js.*\n {2}a\.js/)
})

it("passes on the reason for a denial", async () => {
  const { lastSent, press, root, screen, sees, send } = await startAgent([
    call("bash", { command: "echo a\ntouch made" }),
    DONE
  ])
  await send("Go.")
  await sees(/\$ echo a\n +touch made\nNeeds approval[^]*n +No/, screen)
  press("n")
  await sees("instead?", screen)
  press("use make\r")
  await sees(/✗ bash .* · not allowed.*\n +“use make”[^]*All done\./)
  expect([lastSent(), existsSync(`${root}/made`)]).toEqual([expect.stringContaining("use make"), false])
})

it.each([["allowed for the session", []], ["trusted", ["--profile", "trusted"]]])(
  "still shows each diff when %s",
  async (_, args) => {
    const script = [READ, edit("= 1", "= 10"), call("write_file", { path: "b.js", content: "let fresh\n" }), DONE]
    const { press, screen, sees, send } = await startAgent(script, FILES, { args })
    await send("Go.")
    if (args.length === 0) await sees(CHOICES, screen).then(() => press("s"))
    await sees(/\+ const one = 10[^]*b\.js[^]*\+ let fresh[^]*All done\./)
  }
)

it("always is remembered, and can be revoked", async () => {
  const { mortise, press, screen, sees, send } = await startAgent([call("bash", { command: "touch made" }), DONE])
  await send("Go.")
  await sees(CHOICES, screen)
  press("a")
  await sees("All done.")
  expect((await mortise(["approvals"])).stdout).toBe("commands that start with touch\n")
  await mortise(["approvals", "--revoke"])
  expect((await mortise(["approvals", "--json"])).stdout).toBe("[]\n")
})

it("a letter that is being typed does not answer a question that appears meanwhile", async () => {
  const { press, root, screen, sees, send } = await startAgent([
    call("bash", { command: "sleep 0.5" }),
    call("bash", { command: "touch made" })
  ])
  await send("Go.")
  const typing = setInterval(() => press("y"), 50)
  await sees(/Needs approval[^]*y{30}/).finally(() => clearInterval(typing))
  await sees(CHOICES, screen)
  press(KEY.escape)
  await sees("Interrupted.")
  expect(existsSync(`${root}/made`)).toBe(false)
})

it("a long diff is whole while it awaits approval, and otherwise its rest waits behind a key", async () => {
  const long = (name) =>
    call("write_file", {
      path: name,
      content: Array.from({ length: 10_000 }, (_, line) => `${name} ${line + 1}\n`).join("")
    })
  const { press, screen, sees, send, text } = await startAgent([long("first"), long("second"), DONE])
  await send("Go.")
  await sees(CHOICES, screen)
  expect(text().match(/\+ first \d+/g)).toHaveLength(10_000)
  press("s")
  await sees(/8000 more lines[^]*All done\./, screen)
  expect(text().match(/\+ second \d+/g)).toHaveLength(2000)
  press(KEY.ctrl("o"))
  await sees(/10000 \+ second 10000/, screen)
})

it("a write that has no preview still gets its own result", async () => {
  const { sees, send } = await startAgent([READ, edit("three", "3"), DONE], FILES)
  await send("Go.")
  await sees(/✗ edit_file a\.js\n +\S[^]*All done\./)
})

it("asks the model's questions, and shows its plan", async () => {
  const options = [{ label: "Oak", description: "hard" }, { label: "Pine", description: "soft" }]
  const questions = [
    { header: "Wood", question: "Which?", options },
    { header: "More", question: "And?", options, multiple: true }
  ]
  const script = [call("question", { questions }), call("plan_exit", { plan: "1. Saw\n2. Glue" }), DONE]
  const { press, requests, screen, sees, send } = await startAgent(script)
  await send("/plan Build it.")
  await sees(/Which\?[^]*2 +Pine +soft[^]*plan mode/, screen)
  press("2")
  await sees("space marks", screen)
  for (const [key, shown] of [
    ["1", "[x] Oak"],
    ["o", "[x] Something"],
    [KEY.enter, "Your answer"],
    ["Ash\r", /2\. Glue[^]*carry it out/],
    ["y", "All done."]
  ]) {
    press(key)
    await sees(shown, screen)
  }
  expect(requests[1].body.messages.at(-1).content).toBe("Which?\nAnswer: Pine\n\nAnd?\nAnswer: Oak; Ash")
  expect(screen()).not.toMatch(/plan mode ·/)
})
