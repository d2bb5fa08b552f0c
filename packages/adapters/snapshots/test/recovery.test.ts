import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { pathsOf, project, write } from "./fixture.ts"

it("brings back what an undo removed, from any session and after later turns", async () => {
  const { read, start } = project({ a: "1\n2\n" })
  const first = start()
  await first.command(1, "printf 'one\\n2\\n' > a; printf mine > saved")
  const { recoveryId } = await first.undo(1)
  await first.command(2, "printf '1\\ntwo\\n' > a")
  const other = start("other")
  expect(await other.recoverable()).toMatchObject([{ id: recoveryId, summary: "An undo changed a, saved" }])
  const recovered = await other.recover(recoveryId)
  expect([read("a"), read("saved")]).toEqual(["one\ntwo\n", "mine"])
  await other.recover(recovered.recoveryId)
  expect(read("a")).toBe("1\ntwo\n")
  await expect(other.recover("nothing")).rejects.toThrow('"mortise recover" lists')
})

it("replaces a later edit only if forced, and keeps that too", async () => {
  const { read, sh, start } = project({ a: "1" })
  const agent = start()
  await agent.command(1, "printf 2 > a")
  const { recoveryId } = await agent.undo(1)
  sh("printf mine > a")
  expect([pathsOf((await agent.recover(recoveryId)).conflicts), read("a")]).toEqual([["a"], "mine"])
  const forced = await agent.recover(recoveryId, { force: true })
  expect(read("a")).toBe("2")
  await agent.recover(forced.recoveryId)
  expect(read("a")).toBe("mine")
})

it("has every version that a file had between two calls", async () => {
  const { read, sh, start } = project({ a: "1" })
  const agent = start()
  await agent.tool(1, [write("a", "1", "2")])
  sh("printf mine > a")
  await agent.command(1, "printf 3 > a")
  const seen = []
  for (const { id } of await agent.recoverable("a")) {
    await agent.recover(id, { path: "a" })
    seen.push(read("a"))
  }
  expect(seen).toEqual(["3", "mine", "2", "1"])
})

it("goes back as far as the user's save, and the rest of the way once that is settled", async () => {
  const { read, sh, start } = project({ a: "1", b: "1" })
  const agent = start()
  await agent.command(1, "printf 2 | tee a b")
  sh("printf mine > a")
  await agent.command(2, "printf 3 > a")
  expect([pathsOf((await agent.undo(1)).conflicts), read("a")]).toEqual([["a"], "mine"])
  expect(pathsOf((await agent.retry()).conflicts)).toEqual(["a"])
  sh("printf 2 > a")
  expect([(await agent.retry()).restored, await agent.retry(), read("a")]).toEqual([["a"], undefined, "1"])
  expect([pathsOf((await agent.redo(1)).conflicts), read("b")]).toEqual([["a"], "2"])
})

it("redoes only the latest undo to a position", async () => {
  const { read, start } = project({ a: "1" })
  const agent = start()
  await agent.command(1, "printf 2 > a")
  await agent.undo(1)
  await agent.undo(1)
  await agent.redo(1)
  expect(read("a")).toBe("1")
})

it.each([
  ["a new script", "printf 2 > new; chmod 755 new", ":"],
  ["a script that the user has edited", "printf 'one\\n2\\n' > a; chmod 755 a", "echo 3 >> a"],
  ["a mode that the user has set", "printf 'one\\n2\\n' > a", "chmod 700 a"],
  ["a mode alone", "chmod 755 a", ":"],
  ["a private folder", "mkdir -m 700 d; touch d/f", ":"]
])("redoes %s with its mode", async (_, command, user) => {
  const { sh, start, tree } = project({ a: "1\n2\n" })
  await start().command(1, command)
  sh(user)
  const after = tree()
  await start().undo(1)
  await start().redo(1)
  expect(tree()).toEqual(after)
})

it("keeps a hard link through undo", async () => {
  const { root, sh, start } = project({ a: "1" })
  sh("ln a ../twin")
  await start().command(1, "printf 2 > a")
  await start().undo(1)
  expect([Fs.readFileSync(`${root}/../twin`, "utf8"), Fs.statSync(`${root}/a`).nlink]).toEqual(["1", 2])
})
