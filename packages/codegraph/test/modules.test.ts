import { expect, it } from "vitest"
import { filesOf, open } from "./fixture.ts"

const arrows = (dependencies) => dependencies.map(({ from, to, weight }) => `${from} -${weight}> ${to}`)
const linesOf = async (graph, from, to) =>
  (await graph.dependencyLines(from, to)).items.map(({ code, file, line }) => `${file}:${line} ${code}`)

it("weighs a folder's imports, with tests and vendored code aside, and goes down as far as files", async () => {
  const graph = open({
    files: filesOf(`
//- shop/__init__.py
VERSION = 1
//- shop/db/__init__.py
def connect(): pass
//- shop/db/rows.py
import shop.web.views
def load(): pass
//- shop/web/views.py
from shop import db
def home():
    from shop.db.rows import load
    db.connect(), load()
//- shop/web/forms.py
import shop
from shop import db
print(shop.VERSION, db.connect())
//- shop/tests/test_views.py
from shop.web.views import home
//- shop/vendor/six.py
from shop import db
`)
  })
  const top = await graph.modules()
  expect(top).toMatchObject({ path: "shop/", aside: { test: 1, vendored: 1 }, outside: [] })
  expect(arrows(top.dependencies)).toEqual([
    "shop/web/ -2> shop/db/",
    "shop/db/ -1> shop/web/",
    "shop/web/ -1> shop/__init__.py"
  ])
  expect(top.mostUsed).toMatchObject([{ symbol: { id: "shop/db/__init__.py#connect" }, users: 2 }])
  expect(await linesOf(graph, "shop/web/", "shop/db/")).toEqual([
    "shop/web/forms.py:2 from shop import db",
    "shop/web/views.py:1 from shop import db",
    "shop/web/views.py:3 from shop.db.rows import load"
  ])

  const inner = await graph.modules("shop/db")
  expect(inner.modules.map(({ path }) => path)).toEqual(["shop/db/__init__.py", "shop/db/rows.py"])
  expect(arrows(inner.outside)).toContain("shop/web/ -2> shop/db/__init__.py")
  await expect(graph.modules("gone/")).rejects.toThrow("There is no indexed code in gone/.")
})

it("takes a monorepo apart into its packages", async () => {
  const graph = open({
    files: filesOf(`
//- apps/web/src/main.ts
import { ui } from "@x/ui"
//- apps/web/src/other.ts
import type { Core } from "@x/core"
//- packages/ui/package.json
{ "name": "@x/ui", "main": "src/index.ts" }
//- packages/ui/src/index.ts
export { core as ui } from "@x/core"
//- packages/core/package.json
{ "name": "@x/core", "main": "src/index.ts" }
//- packages/core/src/index.ts
export const core = 1
export type Core = 1
`)
  })
  expect(arrows((await graph.modules()).dependencies)).toEqual([
    "apps/web/ -1> packages/core/",
    "apps/web/ -1> packages/ui/",
    "packages/ui/ -1> packages/core/"
  ])
})

it("counts names where files need no import", async () => {
  const graph = open({
    files: filesOf(`
//- go/go.mod
module x
//- go/main.go
package main
import "x/store"
func main() { store.Save() }
//- go/store/a.go
package store
func open() {}
//- go/store/save.go
package store
// Save calls open.
func Save() { open() }
//- java/com/x/Cart.java
package com.x;
class Cart { Item item; }
//- java/com/x/Item.java
package com.x;
class Item {}
`)
  })
  const store = await graph.modules("go/store/")
  expect(arrows([...store.dependencies, ...store.outside]))
    .toEqual(["go/store/save.go -1> go/store/a.go", "go/main.go -1> go/store/save.go"])
  expect(await linesOf(graph, "go/store/save.go", "go/store/a.go")).toEqual([
    "go/store/save.go:3 func Save() { open() }"
  ])
  expect(arrows((await graph.modules("java/")).dependencies)).toEqual(["java/com/x/Cart.java -1> java/com/x/Item.java"])
})

it("gathers a crowded folder's loose files, and has a revision that follows the files", async () => {
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`f${index}.ts`, 'import "./a/x"']))
  const graph = open({ files: Object.assign(files, { "a/x.ts": "export {}", "b/y.ts": "export {}" }) })
  expect(arrows((await graph.modules()).dependencies)).toEqual(["* -30> a/"])
  expect((await graph.modules("*")).modules).toHaveLength(30)
  expect(await graph.dependencyLines("*", "a/", { limit: 2 })).toMatchObject({ items: { length: 2 }, files: 30 })

  const before = await graph.revision()
  expect(await graph.revision()).toBe(before)
  files["f0.ts"] = "export {}"
  expect(await graph.revision()).not.toBe(before)
  expect(arrows((await graph.modules()).dependencies)).toEqual(["* -29> a/"])
})
