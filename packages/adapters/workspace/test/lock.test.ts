import { makeTempFolder } from "@mortise/testing"
import { Effect } from "effect"
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { lockFiles } from "../src/state.ts"

const project = (files) => {
  const folder = makeTempFolder(files)
  onTestFinished(folder.remove)
  return { ...folder, at: (name) => `${folder.root}/${name}` }
}

const start = (program, ...args) => {
  const child = spawn(process.execPath, ["--input-type=module", "-e", program, ...args], {
    cwd: import.meta.dirname,
    stdio: ["pipe", "pipe", "inherit"]
  })
  onTestFinished(() => void child.kill("SIGKILL"))
  return child
}

const tryLock = (home, path) =>
  Effect.scoped(lockFiles(home, [path], { patienceMs: 50 })).pipe(
    Effect.match({ onSuccess: () => "free", onFailure: (error) => error.message })
  )

it.each([
  ["d/a", "d/a", true],
  ["d/a", "link", true],
  ["d", "d/a", true],
  ["d/new/file", "d", true],
  ["d/new", "D/NEW", true],
  ["d/a", "d/ab", false]
])("while %s is locked, %s is held too: %s", async (held, wanted, isHeld) => {
  const { at, home } = project({ "d/a": "" })
  Fs.linkSync(at("d/a"), at("link"))
  const second = tryLock(`${home}2`, at(wanted))
  const during = await Effect.runPromise(Effect.scoped(Effect.andThen(lockFiles(home, [at(held)]), second)))
  expect([during !== "free", await Effect.runPromise(second)]).toEqual([isHeld, "free"])
})

it("names a stopped holder and does not rob it, and passes over a dead one", async () => {
  const { at, home } = project({})
  const holder = start(
    `import { lockFiles } from "@mortise/adapters-workspace/state"
    import { Effect } from "effect"
    const wait = Effect.callback(() => void process.stdin.resume().once("end", process.exit) + console.log("held"))
    Effect.runFork(Effect.scoped(Effect.andThen(lockFiles(process.argv[1], [process.argv[2]]), wait)))`,
    home,
    at("a")
  )
  await once(holder.stdout, "data")
  holder.kill("SIGSTOP")
  expect(await Effect.runPromise(tryLock(home, at("a")))).toContain(`process ${holder.pid} seems to be stopped`)
  expect(await Effect.runPromise(tryLock(home, at("b")))).toBe("free")
  holder.kill("SIGKILL")
  await once(holder, "exit")
  expect(await Effect.runPromise(tryLock(home, at("a")))).toBe("free")
})

it("loses no edit among processes with other roots, state folders and names for one file", async () => {
  const { at, home, root } = project({ "sub/log": "" })
  Fs.linkSync(at("sub/log"), at("link"))
  const program = `
    import { applyChanges } from "@mortise/core"
    import { layerDiskWorkspace } from "@mortise/adapters-workspace"
    import { Effect, Exit } from "effect"
    import * as Fs from "node:fs"
    const [root, home, path] = process.argv.slice(1)
    console.log("ready")
    await process.stdin.toArray()
    for (let done = 0; done < 10;) {
      const before = Fs.readFileSync(root + "/" + path)
      const after = Buffer.from(before + process.pid + " " + done + "\\n")
      const change = applyChanges([{ type: "write", path, before, after }])
      if (Exit.isSuccess(await Effect.runPromiseExit(Effect.provide(change, layerDiskWorkspace({ root, home }))))) done++
    }`
  const writers = [[root, "sub/log"], [root, "sub/log"], [at("sub"), "log"], [root, "link"]]
    .map(([folder, path], index) => start(program, folder, home + index, path))
  await Promise.all(writers.map((writer) => once(writer.stdout, "data")))
  await Promise.all(writers.map((writer) => once(writer.stdin.end() && writer, "exit")))
  const expected = writers.flatMap(({ pid }) => Array.from({ length: 10 }, (_, index) => `${pid} ${index}`))
  expect(Fs.readFileSync(at("link"), "utf8").trim().split("\n").sort()).toEqual(expected.sort())
})
