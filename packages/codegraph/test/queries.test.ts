import { GraphError, outlineOf } from "@mortise/codegraph"
import { CodeGraph } from "@mortise/codegraph/effect"
import { formatCallers, formatImpact, formatNode, formatOutline } from "@mortise/codegraph/text"
import { Effect } from "effect"
import { describe, expect, it } from "vitest"
import { callerIds, exported, filesOf, open } from "./fixture.ts"

const files = filesOf(`//- src/shapes.ts
export interface Shape { area(): number }
export class Square implements Shape {
  constructor(readonly side: number) {}
  area() { return times(this.side, this.side) }
}
export class Tile extends Square {}
export function times(a: number, b: number) {
  return a * b
}
export const dot: Shape = { area: () => 0 }
//- src/total.ts
import { type Shape, Square, Tile } from "./shapes"
export const total = (shapes: Shape[]) => shapes.map((shape) => shape.area())
export const unit = () => new Tile(1).area()
export const timesTable = () => total([])
//- test/total.test.ts
import { total } from "../src/total"
total([])
//- go/io.go
package io
type Reader interface { Read(p []byte) }
type ReadCloser interface { Reader; Close() }
type File struct{}
type Wrapped struct{ File }
type Door struct{}
type Book struct{}
func (File) Read(p []byte) {}
func (Wrapped) Close() {}
func (Door) Close() {}
func (Book) Read() {}
func use(r ReadCloser) { r.Read(nil); r.Close() }
`)

describe("naming a symbol", () => {
  it.each([
    ["src/shapes.ts#Square.area", "src/shapes.ts#Square.area"],
    ["Square.area", "src/shapes.ts#Square.area"],
    ["times()", "src/shapes.ts#times"],
    ["./src/shapes.ts:8", "src/shapes.ts#times"],
    ["src/shapes.ts:2", "src/shapes.ts#Square"],
    ["shapes.times", "src/shapes.ts#times"],
    ["io.File.Read", "go/io.go#File.Read"],
    ["src/total.ts", "src/total.ts"]
  ])("%s", async (written, id) => {
    expect((await open({ files }).node(written)).symbol.id).toBe(id)
  })

  it.each(["time", "TIMES", "Tile.times", "src/total.ts#times", "src/shapes.ts:99", "", "%", "' OR 1=1 --"])(
    "%j is unknown, and gives no other's results",
    async (written) => {
      await expect(open({ files }).callers(written)).rejects.toMatchObject({ reason: "unknown" })
    }
  )

  it("lists the candidates of an ambiguous name", async () => {
    const error = await open({ files }).callers("area").catch((thrown) => thrown)
    expect(error).toBeInstanceOf(GraphError)
    expect([error.reason, ...error.candidates.map(({ id }) => id.split("#")[1])]).toEqual([
      "ambiguous",
      "Shape.area",
      "Square.area",
      "dot.area"
    ])
  })
})

describe("callers", () => {
  it("come with their code, direct ones first", async () => {
    expect(formatCallers(await open({ files }).callers("Square.area"))).toMatchInlineSnapshot(`
      "src/shapes.ts#Square.area (method, line 4) has 2 call sites.
      src/total.ts:3 in unit [exact]: export const unit = () => new Tile(1).area()
      src/total.ts:2 in total [likely, dispatch]: export const total = (shapes: Shape[]) => shapes.map((shape) => shape.area())"
    `)
  })

  it.each([
    ["dot.area", {}, ["src/total.ts#total"]],
    ["Square.area", { confidence: "exact" }, ["src/total.ts#unit"]],
    ["Square.constructor", {}, ["src/total.ts#unit"]],
    ["File.Read", {}, ["go/io.go#use"]],
    ["Wrapped.Close", {}, ["go/io.go#use"]],
    ["Door.Close", {}, []],
    ["Book.Read", {}, []]
  ])("of %s %j", async (symbol, options, ids) => {
    expect(await callerIds(open({ files }), symbol, options)).toEqual(ids)
  })

  it("say when they are cut, and mark test code", async () => {
    const graph = open({ files })
    expect(formatCallers(await graph.callers("total", { limit: 1 }))).toMatch(/timesTable.*\n\[Showing 1 of 2/)
    expect((await graph.callers("total")).items.map(({ caller }) => caller.test)).toEqual([false, true])
    await expect(graph.callers("total", { limit: 0 })).rejects.toMatchObject({ reason: "invalid" })
  })
})

it("callees keep dispatch apart", async () => {
  const { items } = await open({ files }).callees("total")
  expect(items.map(({ confidence, target, via }) => `${target.id.split("#")[1]} ${confidence} ${via}`).sort())
    .toEqual(["Shape.area exact undefined", "Square.area likely dispatch", "dot.area likely dispatch"])
})

it("impact goes by depth, and gives the way", async () => {
  const graph = open({ files })
  expect(formatImpact(await graph.impact("times"))).toMatchInlineSnapshot(`
    "A change to src/shapes.ts#times (function, line 7) can reach 5 symbols.
    Depth 1:
      src/shapes.ts#Square.area (line 4) calls times
    Depth 2:
      src/total.ts#unit (line 3) calls Square.area
      src/total.ts#total (line 2) [likely] may call Square.area
    Depth 3:
      src/total.ts#timesTable (line 4) [likely] calls total
      test/total.test.ts (line 1) [likely, test] calls total
    Test files among those shown: test/total.test.ts"
  `)
  expect((await graph.impact("times", { depth: 1 })).total).toBe(1)
  expect((await graph.impact("Shape", { depth: 1 })).items.map(({ reason }) => reason)).toEqual([
    "extends",
    "implements",
    "references",
    "implements",
    "references"
  ])
})

it("search ranks exact names first", async () => {
  const names = async (...args) => (await open({ files }).search(...args)).items.map(({ id }) => id.replace(/.*#/, ""))
  expect(await names("times")).toEqual(["times", "timesTable"])
  expect(await names("square area")).toEqual(["Square.area"])
  expect(await names("read", { kind: "interface" })).toEqual(["Reader", "ReadCloser"])
  expect(await names("_")).toEqual([])
})

it("search ignores letter case in any script, and takes an id, a line or a path", async () => {
  const graph = open({
    files: {
      "shop/cart.py": "class Größe:\n    def ändern(self):\n        pass\ndef Привет(): pass\ndef λόγος(): pass\n",
      "old/cart.py": "def unverändert(): pass\ndef copy(): pass\n",
      "app/[id]/é.ts": "export const page = 1\n"
    }
  })
  for (const [query, ...ids] of [
    ["GRÖẞE", "shop/cart.py#Größe"],
    ["ÄNDER", "shop/cart.py#Größe.ändern", "old/cart.py#unverändert"],
    ["grÖße Ändern", "shop/cart.py#Größe.ändern"],
    ["пРИВЕТ", "shop/cart.py#Привет"],
    ["ΛΌΓΟΣ", "shop/cart.py#λόγος"],
    ["ä*"],
    ["shop/cart.py#Größe", "shop/cart.py#Größe", "shop/cart.py#Größe.ändern"],
    ["moved/away.py#copy", "old/cart.py#copy"],
    ["./shop/cart.py:3", "shop/cart.py#Größe.ändern"],
    ["old\\cart.py:2:5", "old/cart.py#copy"],
    ["shop/cart.py", "shop/cart.py"],
    ["Cart.py", "old/cart.py", "shop/cart.py"],
    ["[id]/É", "app/[id]/é.ts"],
    ["copy()", "old/cart.py#copy"]
  ]) expect([query, ...(await graph.search(query)).items.map(({ id }) => id)]).toEqual([query, ...ids])
})

it("node shows source, and says when it is cut", async () => {
  expect(formatNode(await open({ files }).node("times", { limit: 2 }))).toMatchInlineSnapshot(`
    "src/shapes.ts#times (function, line 7) [exported]
    function times(a: number, b: number)
    7	export function times(a: number, b: number) {
    8	  return a * b
    [It goes on from line 9 to line 9.]"
  `)
})

it("outlines a file the same with an index and without", async () => {
  const symbols = await open({ files }).outline("src/shapes.ts")
  expect(await outlineOf("src/shapes.ts", files["src/shapes.ts"])).toEqual(symbols)
  expect(formatOutline(symbols)).toMatchInlineSnapshot(`
    "1 interface Shape
      1 method area(): number
    2-5 class Square implements Shape
      3 constructor constructor(readonly side: number)
      3 field readonly side: number
      4 method area()
    6 class Tile extends Square
    7-9 function times(a: number, b: number)
    10 variable dot: Shape = { area: () => 0 }
      10 method area: ()"
  `)
})

it("keeps names text in every export", async () => {
  const graph = open({ files: { 'a"]\\.js': "function f() { f(); f() }" } })
  expect(await exported(graph, "dot")).toBe(
    'digraph calls {\n  rankdir=LR\n  node [shape=box]\n  n0 [label="a\\"]/.js#f"]\n  n0 -> n0\n}\n'
  )
  expect(await exported(graph, "mermaid")).toBe('flowchart LR\n  n0["a#34;#93;/.js#35;f"]\n  n0 --> n0\n')
  expect(JSON.parse((await exported(graph, "calls")).split("\n")[0])).toEqual({
    file: 'a"]/.js',
    line: 1,
    name: "f",
    target: { file: 'a"]/.js', line: 1 },
    confidence: "exact"
  })
})

it("is an Effect service too", async () => {
  const program = CodeGraph.use((graph) => Effect.all([graph.callers("times"), Effect.flip(graph.node("nothing"))]))
  expect(await Effect.runPromise(Effect.provide(program, CodeGraph.layer({ files })))).toMatchObject([
    { total: 1 },
    { _tag: "GraphError" }
  ])
})
