import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { findCycles, makeReach } from "../page/graph/modules/cycles.ts"
import { gridOf, placeBoxes, routeLines } from "../page/graph/modules/geometry.ts"
import { layersOf } from "../page/graph/modules/layers.ts"
import { shortened, tellApart } from "../page/graph/paths.ts"
import { serve } from "./fixture.ts"

const files = {
  "saw.ts": "export function cut() {}\nexport class Saw {\n  run() {}\n}\n",
  "main.ts": 'import { cut } from "./saw"\r\nexport const build = () => cut()\r\n'
}
const PREVIEW = "GET /graph/rename?symbol=saw.ts%23cut&newName=trim"

const renaming = async (options) => {
  const server = await serve({ files, ...options })
  const { id } = await server.ok("POST /sessions")
  const preview = await server.ok(PREVIEW)
  return {
    ...server,
    id,
    preview,
    read: () => Object.keys(files).map((name) => Fs.readFileSync(`${server.folder.root}/${name}`, "utf8")),
    rename: () =>
      server.send(`POST /sessions/${id}/rename`, { symbol: "saw.ts#cut", newName: "trim", digest: preview.digest })
  }
}

it("makes a previewed rename a turn with no question, and leaves the session its model", async () => {
  const { id, ok, preview, read, rename, session } = await renaming({
    script: [{ text: "Hello." }],
    agent: { profile: "standard" }
  })
  expect(preview.summary).toBe("Renames cut to trim at 3 places in 2 files.")
  expect(read()).toEqual(Object.values(files))
  const { body } = await rename()
  expect(body.outcome).toBe("renamed")
  expect(read()).toEqual(Object.values(files).map((text) => text.replaceAll("cut", "trim")))
  expect((await rename()).body.error).toBe("invalid")

  const { of, run } = await session(id)
  await run("Hi")
  expect(of("text").at(-1).delta).toContain("Hello.")
  await ok(`POST /sessions/${id}/undo`, { to: body.position })
  expect(read()).toEqual(Object.values(files))
})

it("makes no rename but the one that was previewed, and none under the restricted profile", async () => {
  const { folder, read, rename } = await renaming({})
  Fs.writeFileSync(`${folder.root}/new.ts`, 'import { cut } from "./saw"\n')
  expect((await rename()).body).toEqual({ outcome: "outdated" })
  expect(read()).toEqual(Object.values(files))

  const restricted = await renaming({ agent: { profile: "restricted" } })
  expect(restricted.preview.obstacle).toContain("restricted")
  expect((await restricted.rename()).status).toBe(400)
  expect(restricted.read()).toEqual(Object.values(files))
})

it("gives a symbol with its source, or else candidates, and never another symbol for an id", async () => {
  const notebook = JSON.stringify({
    nbformat: 4,
    metadata: { kernelspec: { language: "python" } },
    cells: [{ cell_type: "code", source: ["def plot(): pass\n"], outputs: [] }]
  })
  const { ok } = await serve({ files: { ...files, "plot.ipynb": notebook, ".env": "KEY=1" } })
  const focus = (question) => ok(`GET /graph/focus?${new URLSearchParams(question)}`)
  const { graph, revision } = await focus({ symbol: "cut", references: true })
  expect([graph.callers.total, graph.references.total]).toEqual([1, 3])
  const again = await focus({ symbol: "cut", file: "main.ts", known: revision })
  expect([again.graph, again.source.text]).toEqual([undefined, files["main.ts"].replaceAll("\r", "")])
  expect((await focus({ symbol: "cut", file: ".env" })).source).not.toHaveProperty("text")

  const { missing } = await focus({ symbol: "saw.ts#run" })
  expect([missing.reason, ...missing.candidates.items.map(({ id }) => id)])
    .toEqual(["gone", "saw.ts#Saw.run", "saw.ts#cut", "saw.ts#Saw"])
  const plot = await focus({ symbol: "plot" })
  expect(plot.source.text.split("\n")[plot.graph.callers.symbol.line - 1]).toBe("def plot(): pass")
})

it("shortens paths to what tells them apart", () => {
  const short = (...paths) => Array.from(tellApart(paths).values(), shortened)
  expect(short("django/db/backends/mysql/base.py", "django/contrib/gis/db/backends/mysql/base.py"))
    .toEqual(["…/mysql/base.py", "…/contrib/gis/…/mysql/base.py"])
  const swapped = ["a/b/some/long/way/down/to/the/file/named/x.py", "b/a/some/long/way/down/to/the/file/named/x.py"]
  expect(short(...swapped)).toEqual(swapped)
})

it("lays any graph out in rows that fit, with only the lines that close a cycle pointing up", () => {
  let seed = 7
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below
  for (let run = 0; run < 60; run++) {
    const size = 2 + random(50)
    const pairs = new Set(Array.from({ length: 1 + random(size * 4) }, () => `${random(size)} ${random(size)}`))
    const dependencies = [...pairs].map((pair) => pair.split(" ")).filter(([from, to]) => from !== to)
      .map(([from, to]) => ({ from, to, weight: 1 + random(30) })).sort((a, b) => b.weight - a.weight)
    const cycles = findCycles(dependencies)
    const reach = makeReach(dependencies.filter((each) => !cycles.closing.has(each)))
    expect(dependencies.filter(({ from }) => reach(from).has(from))).toEqual([])

    const width = 320 + random(700)
    const { boxWidth, perRow } = gridOf(width, 5 + random(30))
    const layers = layersOf({ dependencies }, cycles, perRow)
    const boxes = placeBoxes(layers.rows, width, boxWidth)
    expect([...boxes.values()].filter(({ x }) => x < 0 || x + boxWidth > width)).toEqual([])
    expect(routeLines(layers.dependencies, boxes, width)).toHaveLength(layers.dependencies.length)
    const upward = layers.dependencies.filter(({ from, to }) => boxes.get(from).row > boxes.get(to).row)
    expect(upward.filter((each) => !cycles.closing.has(each))).toEqual([])
  }
})
