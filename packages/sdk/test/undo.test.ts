import { adoptProject } from "@mortise/config"
import { makeState } from "@mortise/core"
import { scriptedModel } from "@mortise/testing"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { describe, expect, it, vi } from "vitest"
import { call, hasBubblewrap, start } from "./fixture.ts"

const bash = (command) => call("bash", { command })
const logOf = ({ home, sessionId }) => `${home}/sessions/${Fs.readdirSync(`${home}/sessions`)[0]}/${sessionId}.jsonl`
const read = (root, path = "a") => Fs.readFileSync(`${root}/${path}`, "utf8")

/** Turn N writes N to the file "a". */
const afterTurns = async (count, options = {}) => {
  const turns = Array.from({ length: count }, (_, index) => index + 1)
  const model = scriptedModel([...turns.flatMap((turn) => [bash(`printf ${turn} > a`), { text: "Done." }]), {
    text: "More."
  }])
  const agent = await start({ a: "0" }, { model: model.layer, ...options })
  for (const turn of turns) await agent.run(`turn ${turn}`)
  return { ...agent, model }
}

const rewrite = (agent, change) => Fs.writeFileSync(logOf(agent), change(Fs.readFileSync(logOf(agent), "utf8")))
const zeroed = (pattern) => (text) => text.replace(pattern, (found) => "\0".repeat(found.length))

it.each([
  ["no hook", [], []],
  ["another tool's hook", [{ command: "touch stamp", tools: ["write_file"] }], []],
  ["a hook that writes", [{ command: "touch stamp" }], ["stamp"]]
])("takes nothing that the user saves during a command that only reads, with %s", async (_, after, removed) => {
  const model = scriptedModel([bash("cat pipe"), {}])
  const { root, run, undo } = await start({}, { model: model.layer, hooks: { after } })
  execFileSync("mkfifo", [`${root}/pipe`])
  const running = run("go")
  // Opening it waits for the command to be there.
  const pipe = await Fs.promises.open(`${root}/pipe`, "w")
  Fs.writeFileSync(`${root}/mine`, "mine")
  await pipe.close()
  await running
  expect(await undo()).toMatchObject({ restored: [], removed, merged: [], conflicts: [], prompts: ["go"] })
  expect(read(root, "mine")).toBe("mine")
})

describe("a damaged log", () => {
  it.each([
    ["the last prompt", zeroed(/\{"type":"user","text":"turn 3"/)],
    ["the end of a turn and the next prompt", zeroed(/"done"[^\n]*\n\{"type":"user","text":"turn 3"/)],
    ["many lines of an earlier turn", zeroed(/"text":"turn 1"[^]*"turn 2"/)],
    ["many lines just before the last turn", zeroed(/"turn 2"[^]*?"done"/)],
    ["lines that are gone", (text) => text.replace(/(?<="text":"turn 1"[^\n]*\n)[^]*?(?=\{"type":"done")/, "")],
    ["garbage that holds line ends", (text) => text.replace('"tool_call"', "\n".repeat(12))],
    ["the last turn gone", (text) => text.slice(0, text.indexOf('{"type":"user","text":"turn 3"'))],
    ["the last prompt's line gone", (text) => text.replace(/\{"type":"user","text":"turn 3".*\n/, "")],
    ["a line within the last turn", zeroed(/(?<="turn 3"[^]*)"tool_call"/)]
  ])("with %s makes undo take the last turn and no more", async (_, damage) => {
    const agent = await afterTurns(3)
    await agent.close()
    rewrite(agent, damage)
    await (await agent.reopen()).undo()
    expect(read(agent.root)).toBe("2")
  })

  it("with the line of a redo does not make undo take two turns", async () => {
    const agent = await afterTurns(2)
    await agent.undo()
    await agent.redo()
    await agent.close()
    rewrite(agent, zeroed(/"redo"/))
    await (await agent.reopen()).undo()
    expect(read(agent.root)).toBe("1")
  })
})

it("logs at the next start an undo that was cut off before the log knew of it", async () => {
  const agent = await afterTurns(2)
  await agent.undo()
  await agent.close()
  rewrite(agent, (text) => text.replace(/\{"type":"undo".*\n/, ""))
  const next = await agent.reopen()
  expect((await next.events()).slice(-2)).toMatchObject([
    { type: "undo", files: { restored: ["a"] } },
    { type: "warning" }
  ])
  await next.run("more")
  expect([read(agent.root), JSON.stringify(agent.model.requests.at(-1).messages).includes("turn 2")]).toEqual([
    "1",
    false
  ])
})

it("finishes a conflict that has been settled before it goes further back", async () => {
  const { root, undo } = await afterTurns(2)
  Fs.writeFileSync(`${root}/a`, "mine")
  expect((await undo()).conflicts).toHaveLength(1)
  Fs.writeFileSync(`${root}/a`, "2")
  expect([await undo(), read(root)]).toMatchObject([{ isRetry: true, prompts: ["turn 2"] }, "1"])
  expect([await undo(), read(root)]).toMatchObject([{ prompts: ["turn 1"] }, "0"])
})

it("forces the last undo's conflicts, and not the turn before", async () => {
  const { root, undo } = await afterTurns(2)
  Fs.writeFileSync(`${root}/a`, "mine")
  await undo()
  expect([await undo(undefined, { force: true }), read(root)]).toMatchObject([{ isRetry: true }, "1"])
})

it("leaves the files of a turn that the log has lost to a later undo", async () => {
  const agent = await afterTurns(2)
  await agent.close()
  rewrite(agent, (text) => text.slice(0, text.indexOf('{"type":"user","text":"turn 2"')))
  const next = await agent.reopen()
  await next.run("another")
  await next.undo()
  expect(read(agent.root)).toBe("2")
  await next.undo()
  expect(read(agent.root)).toBe("1")
})

it("has the mode of each moment after undoing two turns and redoing them", async () => {
  const agent = await start({}, { model: scriptedModel([{}, call("plan_exit", { plan: "Do it." }), {}]).layer })
  await agent.run("first")
  await agent.setPlanning(true)
  await agent.run("second")
  const modes = []
  for (const move of [agent.undo, agent.undo, agent.redo, agent.redo, agent.undo]) {
    await move()
    modes.push(makeState(await agent.events())().planning)
  }
  expect(modes).toEqual([true, true, true, false, true])
})

it("redoes the end of plan mode", async () => {
  const model = scriptedModel([call("plan_exit", { plan: "Do it." }), {}])
  const agent = await start({}, { model: model.layer })
  await agent.setPlanning(true)
  await agent.run("go")
  await agent.undo()
  expect((await agent.callTool("mkdir", { path: "d" })).isError).toBe(true)
  await agent.redo()
  expect((await agent.callTool("mkdir", { path: "d" })).isError).toBe(false)
})

describe("a project that has moved", () => {
  const git = (root, ...words) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], { cwd: root })
  const used = async () => {
    const agent = await afterTurns(1)
    await agent.callTool("remember", { content: "The saw is blunt." })
    await agent.close()
    return { ...agent, moved: Path.join(agent.root, "../moved") }
  }
  const knows = async (agent, cwd) => {
    const next = await agent.reopen({ cwd, resume: true })
    const found = [
      next.sessionId === agent.sessionId,
      (await next.output("recall", { query: "saw" })).includes("blunt")
    ]
    await next.close()
    return found
  }

  it.each([false, true])(
    "keeps its sessions, memory and undo, also if its old path is used first (%s)",
    async (isOldFirst) => {
      const agent = await used()
      Fs.renameSync(agent.root, agent.moved)
      Fs.mkdirSync(agent.root)
      if (isOldFirst) await knows(agent, agent.root)
      expect([await knows(agent, agent.moved), await knows(agent, agent.root)]).toEqual([[true, true], [false, false]])
      await (await agent.reopen({ cwd: agent.moved })).undo()
      expect(read(agent.moved)).toBe("0")
    }
  )

  it("tells the model its new root, and gets its sessions back from a folder that took its place", async () => {
    const agent = await used()
    const far = Path.join(agent.root, "../archive/moved")
    Fs.mkdirSync(Path.dirname(far))
    Fs.renameSync(agent.root, far)
    Fs.mkdirSync(agent.root)
    await (await agent.reopen({ resume: undefined, store: false })).close()
    await (await agent.reopen({ cwd: far })).run("more")
    expect(JSON.stringify(agent.model.requests.at(-1).messages)).toContain(`Its root is now ${far}`)
    expect(await knows(agent, agent.root)).toEqual([false, false])
  })

  it("is known by its repository on another disk, and a copy beside the original is not", async () => {
    const agent = await used()
    git(agent.root, "init", "-q")
    git(agent.root, "commit", "--allow-empty", "-qm", "first")
    await knows(agent, agent.root)
    for (const copy of [agent.moved, `${agent.moved}-copy`]) Fs.cpSync(agent.root, copy, { recursive: true })
    expect(await knows(agent, `${agent.moved}-copy`)).toEqual([false, false])
    Fs.rmSync(agent.root, { recursive: true })
    expect(await knows(agent, agent.moved)).toEqual([true, true])
  })

  it("leaves its sessions to a folder that takes its place, and to none that only reuses its inode", async () => {
    const agent = await used()
    Fs.rmSync(agent.root, { recursive: true })
    for (const folder of [agent.moved, agent.root]) Fs.mkdirSync(folder)
    expect([await knows(agent, agent.moved), await knows(agent, agent.root)]).toEqual([[false, false], [true, true]])
  })

  it("can be adopted when nothing tells that it is the same", async () => {
    const agent = await used()
    Fs.rmSync(`${agent.home}/places`, { recursive: true })
    Fs.renameSync(agent.root, agent.moved)
    const place = { cwd: agent.moved, home: agent.home }
    expect([adoptProject(place, `${agent.root}-typo`), adoptProject(place, agent.root)]).toEqual([false, true])
    expect(await knows(agent, agent.moved)).toEqual([true, true])
  })
})

describe("what cannot be kept", () => {
  const HUGE = 5 * 2 ** 30
  const withHugeFile = async (calls, options) => {
    const asked = []
    const approve = (request) => {
      asked.push(request.reasons.join("; "))
      return { type: request.tool === "delete_file" ? "deny" : "session" }
    }
    const model = scriptedModel([...calls, {}])
    const agent = await start({ "data/set": "" }, { model: model.layer, profile: "standard", approve, ...options })
    // It is sparse, and takes no room.
    Fs.truncateSync(`${agent.root}/data/set`, HUGE)
    await agent.run("go")
    return { ...agent, asked }
  }

  it("is asked about once before a call that could destroy it, and named afterwards", async () => {
    const remove = call("delete_file", { paths: ["data"], recursive: true })
    const { asked, events, undo } = await withHugeFile([bash("ls data"), remove, bash("make"), bash("rm -r data")])
    expect(asked).toEqual([
      expect.stringMatching(/^undo could not restore data, as it is too large/),
      expect.stringMatching(/^undo could not restore data, as data.set is too large/),
      expect.not.stringContaining("undo")
    ])
    expect(await events()).toContainEqual({
      type: "warning",
      message: expect.stringContaining("cannot restore data/set")
    })
    expect((await undo()).conflicts).toMatchObject([{ path: "data/set" }])
  })

  it.skipIf(!hasBubblewrap)("is not asked about where the sandbox keeps commands from it", async () => {
    const { asked } = await withHugeFile([bash("npm test")], { sandbox: { readOnly: ["data"] } })
    expect(asked).toEqual([])
  })
})

it.each([
  ["background_bash", (command) => [call("background_bash", { command })]],
  ["terminal", (command) => [call("terminal", { action: "start", session_id: "t", command, wait_ms: 1 })]]
])("takes back what %s writes after its call, and ends it", async (_, calls) => {
  const command = "until [ -e ../go ]; do sleep 0.02; done; echo $$ > ../pid; printf job > a; sleep 600"
  const model = scriptedModel([...calls(command), bash("echo waiting; until [ -e ../seen ]; do sleep 0.02; done"), {}])
  const { root, run, undo } = await start({ a: "0" }, { model: model.layer })
  const running = run("go")
  await vi.waitUntil(() => model.requests.length === 2, 30_000)
  Fs.writeFileSync(`${root}/../go`, "")
  await vi.waitUntil(() => read(root) === "job", 30_000)
  Fs.writeFileSync(`${root}/../seen`, "")
  await running
  expect([(await undo()).restored, read(root)]).toEqual([["a"], "0"])
  await vi.waitFor(() => expect(() => process.kill(Number(read(root, "../pid")), 0)).toThrow("ESRCH"), 30_000)
})
