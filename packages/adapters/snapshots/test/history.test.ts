import { Effect } from "effect"
import * as fc from "fast-check"
import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { lists, NOTHING, padding, project, write } from "./fixture.ts"

it("goes back and forth by turns, and on from an undo", async () => {
  const { read, start } = project({ a: "0" })
  const agent = start()
  for (const turn of [1, 2, 3]) await agent.command(turn, `printf ${turn} > a`)
  const check = async (step, position, expected) => {
    expect(lists(await start()[step](position))).toEqual({ ...NOTHING, restored: ["a"] })
    expect(read("a")).toBe(expected)
  }
  await check("undo", 3, "2")
  await check("undo", 1, "0")
  await check("redo", 1, "2")
  await check("redo", 3, "3")
  await check("undo", 2, "1")
  await agent.tool(4, [write("a", "1", "4")])
  await check("undo", 4, "1")
  await agent.command(5, "printf 5 > a")
  await check("undo", 0, "0")
})

it("covers what file tools do to ignored files", async () => {
  const { sh, start, tree } = project({ ".gitignore": "*", ".env": "old", "d/e/f": "f", "gone": "g" })
  const before = tree()
  const agent = start()
  await agent.tool(1, [write(".env", "old", "new"), write("n/é/f", undefined, "f")])
  await agent.tool(1, [{ type: "move", from: "d", path: "m/d" }, { type: "mkdir", path: "empty" }])
  await agent.around(1, Effect.sync(() => sh("rm gone")), [{ type: "delete", path: "gone", entries: [] }])
  const after = tree()
  expect(await start().undo(1)).toMatchObject({
    restored: [".env", "d/e/f", "gone"],
    removed: ["empty", "m/d/e/f", "n/é/f"]
  })
  expect(tree()).toEqual(before)
  await start().redo(1)
  expect(tree()).toEqual(after)
})

it("records a call that fails or is interrupted", async () => {
  const { sh, start, tree } = project()
  const agent = start()
  for (const [name, ending] of Object.entries({ a: Effect.fail("no"), b: Effect.interrupt })) {
    await expect(agent.around(1, Effect.andThen(Effect.sync(() => sh(`touch ${name}`)), ending))).rejects.toBeDefined()
  }
  expect((await agent.undo(1)).removed).toEqual(["a", "b"])
  expect(tree()).toEqual({})
})

it("records each change once when calls overlap", async () => {
  const { read, sh, start } = project({ a: "0", b: "0" })
  const agent = start()
  const end = await agent.hold(1)
  sh("printf 1 > a")
  await agent.tool(2, [write("a", "1", "2")])
  await agent.tool(2, [write("a", "2", "3")])
  await agent.command(2, "printf 1 > b")
  sh("printf 1 > c")
  await end()
  expect(lists(await agent.undo(2))).toEqual({ ...NOTHING, restored: ["a", "b"] })
  expect(read("a")).toBe("1")
  expect(lists(await agent.undo(1))).toEqual({ ...NOTHING, restored: ["a"], removed: ["c"] })
})

it("keeps two sessions apart in one folder", async () => {
  const { start, tree } = project()
  const [one, two] = [start("one"), start("../two")]
  await one.command(1, "touch a")
  await two.command(1, "touch b")
  await one.command(2, "touch c")
  expect((await one.undo(0)).removed).toEqual(["a", "c"])
  await one.remove()
  expect(await one.redo(0)).toEqual(NOTHING)
  expect((await two.undo(0)).removed).toEqual(["b"])
  expect(tree()).toEqual({})
})

it("misses nothing in a burst that overflows the watcher's queue", async () => {
  const { read, root, start } = project({ ...padding(), a: "a", b: "b", c: "c" })
  const agent = start()
  await agent.command(1, () => {
    for (let i = 0; i < 20_000; i++) Fs.chmodSync(`${root}/${i % 2 ? "a" : "b"}`, 0o644)
    Fs.writeFileSync(`${root}/c`, "changed")
  })
  await agent.undo(1)
  expect(read("c")).toBe("c")
})

const path = fc.array(fc.constantFrom("p", "q", "é"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"))
const operation = fc.record({
  type: fc.constantFrom("write", "write", "remove", "move", "chmod", "link", "mkdir", "line"),
  path,
  to: path,
  n: fc.nat(9)
})
const turn = fc.record({
  operations: fc.array(operation, { maxLength: 6 }),
  userLine: fc.option(fc.nat(9)),
  restarts: fc.boolean()
})

it("gives back every earlier tree with the user's edits in it, and then every later one", () =>
  fc.assert(
    fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 5 }), fc.boolean(), async (turns, isWatched) => {
      const shared = Array.from({ length: 40 }, (_, i) => `line ${i}\n`).join("")
      const { read, root, start, tree } = project({ shared, "p/q": "q", ...isWatched && padding(20) })
      // The agent's lines and the user's alternate.
      const edited = (text, line, by) => text.replace(new RegExp(`^line ${line}\\b.*`, "m"), `line ${line} by ${by}`)
      const edit = (line, by) => Fs.writeFileSync(`${root}/shared`, edited(read("shared"), line, by))
      const perform = ({ n, path, to, type }, position) => {
        const at = `${root}/${path}`
        if (type === "line") return edit(2 * n, `turn ${position}`)
        if (type === "move") return Fs.renameSync(at, `${root}/${to}`)
        if (type === "chmod") return Fs.chmodSync(at, 0o700 + n)
        if (type === "mkdir") return Fs.mkdirSync(at, { recursive: true })
        if (type !== "write" || n < 3) Fs.rmSync(at, { recursive: true, force: true })
        if (type === "link") Fs.symlinkSync("q", at)
        if (type === "write") Fs.writeFileSync(at, `${n}`)
      }
      const trees = [tree()]
      let agent = start()
      for (const [position, { operations, restarts, userLine }] of turns.entries()) {
        if (restarts) agent = (await agent.stop(), start())
        await agent.command(
          position,
          () => operations.forEach((each) => Effect.runSyncExit(Effect.try(() => perform(each, position))))
        )
        trees.push(tree())
        if (userLine === null) continue
        edit(2 * userLine + 1, `user ${position}`)
        for (const each of trees) each.shared = edited(each.shared, 2 * userLine + 1, `user ${position}`)
      }
      for (const position of [...turns.keys()].reverse()) {
        expect((await agent.undo(position)).conflicts).toEqual([])
        expect(tree()).toEqual(trees[position])
      }
      for (const position of turns.keys()) {
        expect((await agent.redo(position)).conflicts).toEqual([])
        expect(tree()).toEqual(trees[position + 1])
      }
      await agent.stop()
    }),
    { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 30) }
  ))
