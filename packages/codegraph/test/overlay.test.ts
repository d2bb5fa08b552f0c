import Database from "libsql"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { describe, expect, it, onTestFinished } from "vitest"
import { callerIds, onDisk, open } from "./fixture.ts"

const BEFORE = "def old(): ...\n"
const FILES = { "lib.py": BEFORE, "a.py": "from lib import old\nold()\n", "b.py": "import lib\nlib.new()\n" }
const CHANGES = [{ path: "lib.py", before: BEFORE }]
const BROKEN = { file: "a.py", line: 1, message: "imports old, which is no longer there" }

/** A project whose index already has the change, so that the earlier state has to be worked out. */
const changedProject = async () => {
  const project = onDisk({ ...FILES, "lib.py": "def new(): ...\n" })
  // A file that has only just been written has no stamp, and is looked at again by each refresh.
  await new Promise((resolve) => setTimeout(resolve, 50))
  const { index } = await project.open().status()
  const other = new Database(index)
  onTestFinished(() => void other.close())
  const stored = () =>
    ["meta", "files", "contents", "asked", "symbols", "calls", "uses", "links"]
      .map((table) => other.prepare(`SELECT * FROM ${table}`).raw(true).all())
  return { ...project, other, stored }
}

describe.each([
  ["review", (graph) => graph.review(CHANGES), BROKEN],
  ["diffImpact", async (graph) => (await graph.diffImpact(CHANGES)).items.map(({ symbol }) => symbol), { id: "a.py" }]
])("%s", (method, ask, first) => {
  it("writes nothing to an index that is current, and does not wait for one who does", async () => {
    const project = await changedProject()
    const before = project.stored()
    project.other.exec("BEGIN IMMEDIATE")
    expect(await ask(project.open())).toContainEqual(expect.objectContaining(first))
    project.other.exec("ROLLBACK")
    expect(project.stored()).toEqual(before)
  })

  it("leaves the index as it was when it is killed", async () => {
    const { home, root, stored } = await changedProject()
    const before = stored()
    // The earlier content is parsed first. Were it stored, the present content would be parsed next.
    const program = `import { openGraph } from "@mortise/codegraph"
      let parsed = 0
      const die = () => process.kill(process.pid, "SIGKILL")
      const onProgress = ({ phase }) => phase === "parse" && ++parsed === 2 && die()
      await openGraph({ ...${JSON.stringify({ root, home })}, onProgress }).${method}(${JSON.stringify(CHANGES)})
      die()`
    const inOverlay = program.replace('phase === "parse" && ++parsed === 2', 'phase === "resolve"')
    for (const text of [program, inOverlay]) {
      const child = spawn(process.execPath, ["--input-type=module", "-e", text], { cwd: import.meta.dirname })
      expect(await once(child, "close")).toEqual([null, "SIGKILL"])
      expect(stored()).toEqual(before)
    }
  })

  it("never shows the earlier state to a query on the same graph, or on another", async () => {
    const project = await changedProject()
    const second = project.open()
    await second.refresh()
    const answers = []
    const look = () => answers.push(...[graph, second].map((each) => callerIds(each, "new", { refresh: false })))
    const graph = project.open({ onProgress: look })
    await ask(graph)
    expect(answers.length).toBeGreaterThan(0)
    expect(await Promise.all(answers)).toEqual(answers.map(() => ["b.py"]))
  })
})

it("reviews one state of the index while another graph writes the next", async () => {
  const project = await changedProject()
  const graph = project.open({
    onProgress({ phase }) {
      if (phase === "parse") project.other.exec("DELETE FROM asked; UPDATE meta SET generation = 'next'")
    }
  })
  expect(await graph.review(CHANGES)).toContainEqual(expect.objectContaining(BROKEN))
})

it("gives the same review whether the index is empty, behind, current or out of date elsewhere", async () => {
  const reviewAfter = async (...states) => {
    const files = {}
    const graph = open({ files })
    for (const state of states) {
      Object.assign(files, state)
      await graph.refresh()
    }
    Object.assign(files, FILES, { "lib.py": "def new(): ...\n" })
    const problems = await graph.review(CHANGES)
    expect(await callerIds(graph, "new", { refresh: false })).toEqual(["b.py"])
    return problems
  }
  const cold = await reviewAfter()
  expect(cold).toContainEqual(expect.objectContaining(BROKEN))
  expect(await reviewAfter(FILES)).toEqual(cold)
  expect(await reviewAfter({ ...FILES, "lib.py": "def new(): ...\n" })).toEqual(cold)
  expect(await reviewAfter({ "lib.py": "def other(): ...\n", "a.py": "" })).toEqual(cold)
})

it("reviews the removal of a project's only file", async () => {
  const project = onDisk()
  const graph = project.open()
  expect(await graph.review(CHANGES)).toEqual([])
  expect(await graph.status()).toMatchObject({ symbols: 0, languages: [] })
})
