import { call, start, write } from "#sdk/fixture.ts"
import { scriptedModel } from "@mortise/testing"
import { readdirSync } from "node:fs"
import { expect, it } from "vitest"

it("todo_write replaces or merges, publishes a plan, and survives a resume", async () => {
  const todos = [
    { subject: "One", status: "In Progress", active_form: "Doing one" },
    { id: 1, content: "Two", status: "pending", priority: "high" }
  ]
  const first = await start({}, { model: scriptedModel([call("todo_write", { todos }), {}]).layer })
  await first.run("go")
  expect((await first.events()).find(({ type }) => type === "plan").todos[0]).toEqual({
    id: "2",
    subject: "One",
    status: "in_progress",
    activeForm: "Doing one"
  })
  const { output } = await first.reopen()
  const changes = [
    { id: "1", status: "completed" },
    { subject: "One", status: "cancelled" },
    { subject: "Three", status: "pending" }
  ]
  expect(await output("todo_write", { merge: true, todos: changes })).toBe(
    "2. [cancelled] One\n1. [completed] Two (high)\n3. [pending] Three"
  )
  expect(await output("todo_write", { todos: [{ id: "1", status: "pending" }] })).toContain("needs a subject")
  expect(await output("todo_write", { todos: [] })).toBe("The list is empty.")
})

it("question waits for the user, or says at once that there is none", async () => {
  const questions = [{
    question: "Which?",
    header: "Choice",
    options: [{ label: "A", description: "a" }],
    multiple: true
  }]
  const { output } = await start({}, { answer: async () => [["A", "my own"]] })
  expect(await output("question", { questions })).toBe("Which?\nAnswer: A; my own")
  expect(await output("question", { questions: [{ ...questions[0], header: "x".repeat(31) }] })).toMatch(/30.*header/)
  expect(await (await start()).callTool("question", { questions })).toEqual({
    isError: true,
    content: expect.stringContaining("no user")
  })
})

it("plan mode only reads until the plan is accepted, even under trusted and after a resume", async () => {
  const verdicts = [{ accepted: false, feedback: "Too big." }, { accepted: true }]
  const first = await start(
    {},
    { model: scriptedModel([call("plan_enter"), {}]).layer, reviewPlan: () => verdicts.shift() }
  )
  await first.run("go")
  const { callTool, output } = await first.reopen()
  const attempts = [["mkdir", { path: "a" }], ["bash", { command: "touch b" }], ["bash", { command: "ls" }]]
  const refused = async () => {
    const results = []
    for (const attempt of attempts) results.push((await callTool(...attempt)).isError)
    return results
  }
  expect(await output("plan_exit", { plan: "All of it." })).toContain("Too big.")
  expect([await refused(), readdirSync(first.root)]).toEqual([[true, true, false], []])
  await output("plan_exit", { plan: "Less." })
  expect(await refused()).toEqual([false, false, false])
})

it("with nobody to ask, a plan is accepted only under trusted", async () => {
  for (const profile of ["standard", "trusted"]) {
    const { callTool } = await start({}, { profile })
    await callTool("plan_enter", {})
    expect((await callTool("plan_exit", { plan: "A plan." })).isError).toBe(profile === "standard")
  }
})

it("the next session's prompt has the skills and a digest of memory, and the user's skill files can be read", async () => {
  const model = scriptedModel([{}])
  const skill = "---\nname: deploy\ndescription: How to deploy\n---\nSee steps.md."
  const first = await start(
    { "../home/skills/deploy/SKILL.md": skill, "../home/skills/deploy/steps.md": "Push." },
    { model: model.layer }
  )
  await first.output("remember", { content: "The staging host is called birch." })
  const { output, run } = await first.reopen({ resume: undefined })
  await run("go")
  expect(model.requests[0].system).toMatch(/deploy \(\w+\): How to deploy[^]*birch/)
  expect(await output("read_file", { path: `${first.home}/skills/deploy/steps.md` })).toContain("Push.")
})

it("the model is told when a job has ended", async () => {
  const model = scriptedModel([
    call("background_bash", { command: "until [ -e go ]; do sleep 0.02; done; exit 3" }),
    call("bash", { command: "touch go; sleep 1" }),
    {}
  ])
  await (await start({}, { model: model.layer })).run("go")
  expect(model.requests[2].messages.at(-1).text).toMatch(/job-1 .* failed\.\n\[exit code 3\]/)
})

it("plan mode that the user turned on outlasts the undoing of earlier turns", async () => {
  const model = scriptedModel([{ text: "1" }, { text: "2" }, write("a", "x"), { text: "3" }])
  const { events, run, setPlanning, undo } = await start({}, { model: model.layer, inMemory: true })
  await run("One.")
  await run("Two.")
  await setPlanning(true)
  await undo()
  await undo()
  await run("Three.")
  expect((await events()).find(({ type }) => type === "decision")).toMatchObject({ allowed: false, by: "plan" })
})
