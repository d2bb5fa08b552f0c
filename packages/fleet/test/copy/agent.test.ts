import { layerAgent } from "#sdk"
import { call, hasBubblewrap, start, write } from "#sdk/fixture.ts"
import { Snapshots } from "@mortise/core"
import { layerSessionStore } from "@mortise/host"
import { scriptedModel } from "@mortise/testing"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { expect, it } from "vitest"
import { BRANCH, startSession } from "./fixture.ts"

/** The standard agent on a worker. Its log lies apart, as in a fleet's database. */
const startAgent = (session, worker, { steps = [], ...options } = {}) =>
  start(
    {},
    {
      cwd: worker.root,
      home: worker.home,
      env: session.env,
      model: scriptedModel(steps).layer,
      store: layerSessionStore({ cwd: session.repository, home: session.beside("log") }),
      sandbox: { mode: hasBubblewrap ? "on" : "off" },
      ...options
    }
  )

it("undoes and redoes file tools, commands and commits on other workers", async () => {
  const session = startSession({ "a.txt": "a\n", ".gitignore": ".env\n" })
  const STATE = "git log --format=%s; git status -s --ignored; cat a.txt"
  let worker = await session.open()
  const steps = [
    write("b.txt", "b\n"),
    { text: "Done." },
    call("bash", { command: "echo c >> a.txt; git commit -qam mine; echo KEY=1 > .env; rm b.txt; echo d > d.txt" }),
    { text: "Done." }
  ]
  let agent = await startAgent(session, worker, { steps })
  const move = async () => {
    await worker.publish()
    await worker.save()
    await agent.close()
    await worker.close()
    expect(Fs.readdirSync(worker.home, { recursive: true })).toEqual(["copies"])
    worker = await session.open()
    agent = await startAgent(session, worker, { resume: agent.sessionId })
  }
  const states = [worker.sh(STATE)]
  for (const prompt of ["Write", "Commit"]) {
    await agent.run(prompt)
    states.push(worker.sh(STATE))
  }
  expect(states[2]).toBe("mine\nfirst\n?? d.txt\n!! .env\na\nc")

  await move()
  expect((await agent.undo()).conflicts).toEqual([])
  expect(worker.sh(STATE)).toBe(states[1])
  await move()
  expect(session.origin(`git ls-tree --name-only ${BRANCH}`)).toBe(".gitignore\na.txt\nb.txt")
  await agent.redo()
  expect(worker.sh(STATE)).toBe(states[2])
  await move()
  await agent.undo()
  await agent.undo()
  expect(worker.sh(STATE)).toBe(states[0])
})

it("has the session's changes and what it remembered on the next worker", async () => {
  const session = startSession()
  const first = await session.open()
  const steps = [write("b.txt", "b\n"), call("bash", { command: "echo c >> a.txt" }), { text: "Done." }]
  const before = await startAgent(session, first, { steps })
  await before.run("Write")
  await before.output("remember", { title: "Build", content: "The build needs walnuts." })
  await first.save()
  await before.close()

  const second = await session.open()
  const place = { cwd: second.root, home: second.home }
  const store = layerSessionStore({ cwd: session.repository, home: session.beside("log") })
  const layer = layerAgent({ ...place, store, model: scriptedModel([]).layer, resume: before.sessionId })
  const changes = await Effect.runPromise(Effect.provide(Snapshots.use((it) => it.changes(before.sessionId)), layer))
  expect(changes.map(({ added, path, status }) => [path, status, added]))
    .toEqual([["a.txt", "modified", 1], ["b.txt", "added", 1]])
  expect(await (await startAgent(session, second)).output("recall", { query: "walnuts" })).toContain("needs walnuts")
})

it.skipIf(!hasBubblewrap).for(["auto", "trusted"])("shows a session under %s nothing of another's", async (profile) => {
  const session = startSession()
  const theirs = await session.open()
  const other = await startAgent(session, theirs)
  await other.output("write_file", { path: "plan.txt", content: "walnut\n" })
  await other.output("bash", { command: "yes walnut | head -100000; git worktree list" })
  const found = theirs.sh(`grep -rl walnut ${theirs.home}`).split("\n")
  for (const part of ["/work/", "/spill/", "/snapshots/"]) expect(found.join()).toContain(part)

  const ours = await session.open({ home: theirs.home })
  const agent = await startAgent(session, ours, { profile, approve: () => ({ type: "once" }) })
  await agent.output("write_file", { path: "own.txt", content: "hazel\n" })
  const command = `cat own.txt > copy.txt; grep -rlE 'walnut|hazel' ${ours.home}; ls ../..`
  const output = await agent.output("bash", { command })
  expect(output.split("\n").filter((line) => line.startsWith("/")).sort()).toEqual([
    ours.at("copy.txt"),
    ours.at("own.txt")
  ])
  expect(output).not.toMatch(/^git$/m)
  for (const path of [...found, Path.join(ours.root, "../../git/config")]) {
    expect((await agent.callTool("read_file", { path })).isError).toBe(true)
  }
  expect(await agent.output("grep", { pattern: "walnut", path: ours.home })).not.toContain("plan.txt")
  const spilled = /\/\S+\/spill\/\S+\.txt/.exec(await agent.output("bash", { command: "seq 100000" }))[0]
  expect(await agent.output("bash", { command: `sed -n 50000p ${spilled}` })).toContain("50000")
})
