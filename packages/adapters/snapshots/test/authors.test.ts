import { applyChanges } from "@mortise/core"
import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { expect, it, onTestFinished } from "vitest"
import { announced } from "../src/index.ts"
import { padding, pathsOf, project, write } from "./fixture.ts"

const pause = () => new Promise((resolve) => setTimeout(resolve, 50))

it("leaves what another process's tools and undo write during a command", async () => {
  const { folder, root, sh, start, tree } = project({ a: "a", b: "b", c: "c", d: "d" })
  const [one, two] = [start("one"), start("two")]
  await two.tool(1, [write("c", "c", "undone")])
  const end = await one.hold(1)
  await two.undo(1)
  await two.tool(2, [write("a", "a", "theirs"), write("new/file", undefined, "theirs")])
  const changes = [write("d", "d", "unrecorded")]
  await two.plain(announced({ home: folder, root }, { session: "three", changes }, applyChanges(changes)))
  const theirs = tree()
  sh("printf ours > b")
  await end()
  expect(await one.undo(1)).toMatchObject({ restored: ["b"], removed: [], conflicts: [] })
  expect(tree()).toEqual(theirs)
})

it("names what either of two commands may have written, unless only one of them names it", async () => {
  const { sh, start } = project()
  const [one, two] = [start("one"), start("two")]
  const endOne = await one.hold(1, "make; touch mine")
  sh("touch early")
  await pause()
  const endTwo = await two.hold(1, "make; echo >./theirs")
  sh("touch mine theirs either")
  await endTwo()
  await endOne()
  const undone = await one.undo(1)
  expect([undone.removed, pathsOf(undone.conflicts)]).toEqual([["early", "mine"], ["either", "theirs"]])
  expect((await two.undo(1)).removed).toEqual(["theirs"])
  expect((await one.retry({ force: ["either"] })).removed).toEqual(["either"])
})

it("leaves a file that another session's job names", async () => {
  const { sh, start } = project()
  await start("two").job(1, "build > theirs")
  const end = await start().hold(1, "make")
  sh("touch ours theirs")
  await end()
  expect(await start().undo(1)).toMatchObject({ removed: ["ours"], conflicts: [{ path: "theirs" }] })
})

it("follows what a command leaves running for the rest of the turn", async () => {
  const { sh, start } = project()
  const agent = start()
  await agent.command(1, "true &")
  sh("touch late")
  await agent.endTurn()
  expect((await agent.undo(1)).removed).toEqual(["late"])
})

it("lists what changed during a command as unsure, and leaves out what it is told to", async () => {
  const { read, start } = project({ tool: "1", mine: "1", ours: "1" })
  const agent = start()
  await agent.tool(1, [write("tool", "1", "2")])
  await agent.command(1, "printf 2 | tee mine ours")
  expect((await agent.undo(1, { dryRun: true })).unsure).toEqual(["mine", "ours"])
  await expect(agent.undo(1, { keep: ["mien"] })).rejects.toThrow("mien is not among the changes")
  expect(pathsOf((await agent.undo(1, { keep: ["mine"] })).kept)).toEqual(["mine"])
  await agent.undo(0)
  expect(["tool", "mine", "ours"].map(read)).toEqual(["1", "2", "1"])
})

it("takes back what a job writes in its turn, ends the job, and names what changed after the turn", async () => {
  const { read, sh, start } = project({ a: "1\n2\n", out: "old" })
  const agent = start()
  const job = await agent.job(1)
  sh("printf job > out")
  await agent.tool(2, [write("a", "1\n2\n", "one\n2\n")])
  sh("printf job > log")
  await agent.endTurn()
  sh("echo mine >> a; printf later > late")
  await agent.undo(1, { dryRun: true })
  expect(job.hasEnded()).toBe(false)
  const undone = await agent.undo(1)
  expect(undone).toMatchObject({ restored: ["out"], removed: ["log"], merged: ["a"] })
  expect([pathsOf(undone.conflicts), read("a"), job.hasEnded()]).toEqual([["a", "late"], "1\n2\nmine\n", true])
})

it("leaves an earlier turn's job running, and its writes", async () => {
  const { read, sh, start } = project()
  const agent = start()
  const job = await agent.job(1)
  await agent.endTurn()
  sh("printf job > log")
  await agent.command(5, "touch new")
  expect(await agent.undo(5)).toMatchObject({ removed: ["new"], conflicts: [] })
  expect([job.hasEnded(), read("log")]).toEqual([false, "job"])
})

it.skipIf(process.platform !== "linux")("leaves a file that a running program is writing", async () => {
  const { root, start } = project({ "dev.db": "1" })
  await start().command(1, "printf 2 > dev.db")
  const server = spawn("sh", ["-c", "exec 3>>dev.db; echo open; read end"], { cwd: root })
  onTestFinished(() => void server.kill())
  await once(server.stdout, "data")
  expect((await start().undo(1)).conflicts).toEqual([{
    path: "dev.db",
    reason: `sh (process ${server.pid}) has it open for writing`
  }])
  server.kill()
  await once(server, "exit")
  expect((await start().retry()).restored).toEqual(["dev.db"])
})

it.skipIf(spawnSync("python3", ["-V"]).status !== 0)("takes back a write through a memory map", async () => {
  const { read, start } = project({ ...padding(), data: "old" })
  const agent = start()
  await pause()
  await agent.command(1, `python3 -c 'import mmap; f = open("data", "r+b"); mmap.mmap(f.fileno(), 0)[:] = b"new"'`)
  await agent.endTurn()
  await agent.undo(1)
  expect(read("data")).toBe("old")
})
