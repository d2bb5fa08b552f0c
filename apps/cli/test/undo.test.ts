import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { call, project, provider } from "./fixture.ts"
import { KEY, openTerminal, startAgent } from "./terminal.ts"

const MAKE = [call("bash", { command: "echo 1 | tee mine ours" }), { text: "Made." }]
const TRUSTED = ["--profile", "trusted"]

const afterTurn = async (more = []) => {
  const made = project()
  const { flags } = await provider([...MAKE, ...more])
  const prompt = (text) => made.mortise(["-p", text, "-c", ...flags, ...TRUSTED])
  await prompt("Make")
  return { ...made, prompt, files: () => Fs.readdirSync(made.root) }
}

it("shows a plan, leaves out what it is told to, and recovers the rest after later prompts", async () => {
  const { files, mortise, prompt } = await afterTurn([{ text: "Later." }])
  expect((await mortise(["undo", "--dry-run"])).stdout).toMatch(
    /would do this:\n +remove +mine\n +remove +ours\nIf you saved/
  )
  expect([(await mortise(["undo", "--keep", "mien"])).status, files()]).toEqual([2, ["mine", "ours"]])
  const { status, stdout } = await mortise(["undo", "--keep", "./mine"])
  expect([status, files()]).toEqual([0, ["mine"]])
  await prompt("Later")
  const [, id] = /"mortise recover (\w+)"/.exec(stdout)
  expect((await mortise(["recover"])).stdout).toMatch(new RegExp(`^${id} .* An undo changed ours\n$`))
  expect([(await mortise(["recover", id])).status, files()]).toEqual([0, ["mine", "ours"]])
  expect(JSON.parse((await mortise(["recover", "--file", "ours", "--json"])).stdout)).toHaveLength(1)
})

it("takes an undo that a crash cut off for the one that is asked for again", async () => {
  const { home, mortise, prompt } = await afterTurn([call("bash", { command: "touch second" }), {}])
  await prompt("Second")
  await mortise(["undo"])
  const log = `${home}/sessions/${
    Fs.readdirSync(`${home}/sessions`, { recursive: true, encoding: "utf8" }).find((name) => name.endsWith(".jsonl"))
  }`
  Fs.writeFileSync(log, Fs.readFileSync(log, "utf8").replace(/\{"type":"undo".*\n/, ""))
  expect((await mortise(["undo"])).stdout).toMatch(/^Undid "Second"\.\n +removed +second/)
})

const leaveOutFirst = async ({ press, screen, sees }) => {
  await sees(/remove +mine[^]*Leave some out/, screen)
  press("l")
  await sees("[ ] mine", screen)
  press(" ")
  await sees("[x] mine", screen)
  // An enter straight after a key that answered is taken for habit.
  await new Promise((resolve) => setTimeout(resolve, 600))
  press(KEY.enter)
  await sees(/removed +ours/)
}

it("asks in a terminal before it takes back what changed during a command", async () => {
  const made = await afterTurn()
  const terminal = openTerminal(made, ["undo"])
  await leaveOutFirst(terminal)
  expect([await terminal.exited, made.files()]).toEqual([0, ["mine"]])
})

it("asks at the prompt too, and recovers there", async () => {
  const terminal = await startAgent(MAKE, {}, { args: TRUSTED })
  const { press, root, screen, sees, send } = terminal
  await send("Make")
  await sees("Made.")
  await send("/undo")
  await leaveOutFirst(terminal)
  expect(Fs.readdirSync(root)).toEqual(["mine"])
  await send("/recover")
  await sees("An undo changed ours", screen)
  press(KEY.enter)
  await sees("Recovered.")
  expect(Fs.readdirSync(root)).toEqual(["mine", "ours"])
})
