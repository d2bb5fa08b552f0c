/** Runs the example of docs/resolver.md, as it is written there. */
import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { readInner, readOuter } from "../src/facts/stored.ts"
import { callerIds, open } from "./fixture.ts"
// The built ones, since the grammars lie beside them.
const { extractFile } = await import("../dist/index/extractFile.js")
const { typescript } = await import("../dist/languages/typescript/index.js")

const page = readFileSync(new URL("../../../docs/resolver.md", import.meta.url), "utf8")
const example = () =>
  Object.fromEntries(Array.from(page.matchAll(/```ts\n\/\/ (.*)\n([^]*?)```/g), (match) => match.slice(1)))

it("has the terms that the page lists", async () => {
  const rows = Array.from(page.matchAll(/^\| `(\w+\.ts)` \| (\d+) \| `(.*?)` \|/gm))
  expect(rows).toHaveLength(10)
  for (const [, path, number, shown] of rows) {
    const { facts } = await extractFile(typescript, "wasm", path, Buffer.from(example()[path]))
    const term = [...readOuter(facts).terms, ...readInner(facts).terms][number]
    expect(JSON.stringify(term).replace(/\{.*\}/, "…"), `${path} ${number}`).toBe(shown)
  }
})

it("finds the edge, and resolves again only what an edit bears on", async () => {
  const files = example()
  const graph = open({ files })
  expect((await graph.callers("Basket.total")).items).toMatchObject([{ line: 4, confidence: "exact" }])
  files["cart.ts"] = files["cart.ts"].replace("return 0", "return 1")
  expect((await graph.refresh()).resolved).toBe(1)
  files["cart.ts"] = files["cart.ts"].replace("Basket {}", "Basket { total() { return 2 } }")
  expect((await graph.refresh()).resolved).toBe(2)
  expect(await callerIds(graph, "Cart.total", { confidence: "exact" })).toEqual(["checkout.ts#checkout"])
})

it("guesses the edge when the parameter has no type", async () => {
  const files = example()
  files["checkout.ts"] = files["checkout.ts"].replace("cart: Cart", "cart: any")
  expect((await open({ files }).callers("Basket.total")).items).toMatchObject([{ confidence: "guess" }])
})
