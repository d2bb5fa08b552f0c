import * as Fs from "node:fs"
import { expect, it, onTestFinished, vi } from "vitest"
import { LIMITS } from "../src/limits.ts"
import { COMMIT, hasGit, NOTHING, padding, project, treeOf } from "./fixture.ts"

const limit = (limits) => {
  const before = { ...LIMITS }
  Object.assign(LIMITS, limits)
  onTestFinished(() => void Object.assign(LIMITS, before))
}
const filesIn = (folder, ending) =>
  Object.keys(treeOf(folder)).filter((path) => path.endsWith(ending)).map((path) => `${folder}/${path}`)
const BIG = "x".repeat(200)

it.each([
  {
    name: "a file that is too large",
    limits: { fileBytes: 100 },
    named: ["big", "moved"],
    warning: /big \(it is larger/
  },
  { name: "more than the copy holds", limits: { copyBytes: 100 }, named: ["big", "moved"], warning: /big \(the limit/ },
  {
    name: "more than a record holds",
    limits: { recordBytes: 1 },
    named: ["big", "moved", "small"],
    warning: /small \(the limit/
  },
  { name: "too many files", limits: { entries: 1 }, named: ["."], warning: /holds more than 1 files/ },
  { name: "too long a history", limits: { historyBytes: 100 }, named: ["big", "moved", "small"], warning: /size limit/ }
])("names $name, and leaves it alone", async ({ limits, named, warning }) => {
  limit(limits)
  const { read, start } = project({ big: BIG, small: "s" })
  const agent = start()
  await agent.command(1, "mv big moved; rm small")
  expect((await agent.warnings()).join()).toMatch(warning)
  expect((await agent.undo(1)).conflicts.map(({ path }) => path)).toEqual(named)
  expect(read("moved")).toBe(BIG)
})

it("does not copy the home folder", async () => {
  const { root, start } = project({ a: "a" })
  vi.stubEnv("HOME", root)
  onTestFinished(() => void vi.unstubAllEnvs())
  const agent = start()
  await agent.command(1, "rm a")
  await agent.command(2, ":")
  expect(await agent.warnings()).toEqual([expect.stringContaining("it is your home folder")])
})

it("drops old content but keeps its names", async () => {
  const { folder, start } = project({ a: "secret" })
  await start().command(1, "rm a")
  const [record] = filesIn(folder, ".call")
  for (const path of [record, `${folder}/undo/pruned`]) Fs.utimesSync(path, 1, 1)
  await start("other").command(1, ":")
  expect(Fs.readFileSync(record, "utf8")).not.toContain("secret")
  expect((await start().undo(1)).conflicts).toEqual([{ path: "a", reason: expect.stringContaining("limits on age") }])
})

it("sheds the copies of earlier versions", async () => {
  const { folder, read, root, start } = project({ a: "a" })
  const agent = start()
  for (let i = 0; i < 5; i++) await agent.command(i, () => Fs.writeFileSync(`${root}/big`, Buffer.alloc(3e6, i)))
  expect(Fs.statSync(filesIn(folder, "/bytes")[0]).size).toBeLessThan(4e6)
  await agent.stop()
  await start().command(9, "rm a")
  await start().undo(9)
  expect(read("a")).toBe("a")
})

it.each([
  { name: "content", damage: (text) => text.replace("first", "worst"), path: "a" },
  { name: "header", damage: (text) => text.slice(0, -9), path: "." }
])("names a record with damaged $name", async ({ damage, path }) => {
  const { folder, read, start } = project({ a: "first" })
  await start().command(1, "printf second > a")
  const [record] = filesIn(folder, ".call")
  Fs.writeFileSync(record, damage(Fs.readFileSync(record, "utf8")))
  expect((await start().undo(1)).conflicts).toEqual([{ path, reason: expect.stringContaining("damaged") }])
  expect(read("a")).toBe("second")
})

it("keeps its files private", async () => {
  const { folder, start } = project({ a: "a" })
  await start().command(1, "rm a")
  await start().undo(1)
  expect(new Set(Object.values(treeOf(folder)).map((state) => state.split(" ")[0]))).toEqual(
    new Set(["40700", "100600"])
  )
})

it.each([
  {
    name: "a newer format",
    setup: "mkdir -p ../home/project; echo 2 > ../home/project/undo-version",
    message: /format 2.*Update/
  },
  {
    name: "a folder that cannot be made",
    setup: "mkdir ../home; touch ../home/project",
    message: /folder that you can write to/
  }
])("runs the call, warns and touches nothing, given $name", async ({ message, setup }) => {
  const { home, read, sh, start } = project()
  sh(setup)
  const [agent, before] = [start(), treeOf(home)]
  await agent.command(1, "printf ran > a")
  expect([read("a"), await agent.warnings()]).toEqual(["ran", [expect.stringMatching(message)]])
  await expect(agent.undo(1)).rejects.toThrow(message)
  expect(treeOf(home)).toEqual(before)
})

it.skipIf(!Fs.existsSync("/dev/full"))("says that the disk is full, and that the command is not covered", async () => {
  const { folder, start } = project()
  const first = start()
  await first.command(0, ":")
  await first.stop()
  const [bytes] = filesIn(folder, "/bytes")
  Fs.rmSync(bytes)
  Fs.symlinkSync("/dev/full", bytes)
  const agent = start()
  await agent.command(1, "echo a > a")
  expect(await agent.warnings()).toEqual([expect.stringContaining("the disk is full")])
  expect((await agent.undo(1)).conflicts).toMatchObject([{ path: "." }])
})

const largeRepository = () => {
  const attributes = "*.rot filter=rot\n*.txt text\n"
  const made = project({ ...padding(500), "a.rot": "hello\n", "crlf.txt": "1\r\n2\n", ".gitattributes": attributes })
  made.sh(`git init -q; git config filter.rot.clean 'touch ../ran; tr a-z n-za-m'; sleep 0.05; ${COMMIT}; rm ../ran`)
  made.sh("git config core.fsmonitor 'touch ../ran'; echo dirty > pad/7")
  return made
}

it.skipIf(!hasGit)("copies only what git does not hold byte for byte, and leaves the repository alone", async () => {
  const { folder, root, start, tree } = largeRepository()
  const [before, repository] = [tree(), treeOf(`${root}/.git`)]
  await start().command(1, "rm -r pad a.rot crlf.txt")
  expect(Fs.statSync(filesIn(folder, "/bytes")[0]).size).toBe("hello\n1\r\n2\ndirty\n".length)
  expect((await start().undo(1)).conflicts).toEqual([])
  expect([tree(), treeOf(`${root}/.git`), Fs.existsSync(`${root}/../ran`)]).toEqual([before, repository, false])
})

it.skipIf(!hasGit).each(["the program", "the repository"])("makes its own copies without %s", async (missing) => {
  const { read, root, start } = largeRepository()
  onTestFinished(() => void vi.unstubAllEnvs())
  if (missing === "the program") vi.stubEnv("PATH", "/nowhere")
  const agent = start()
  await agent.command(0, () => missing === "the repository" && Fs.rmSync(`${root}/.git`, { recursive: true }))
  await agent.command(1, () => Fs.rmSync(`${root}/pad/1`))
  expect(await agent.undo(1)).toEqual({ ...NOTHING, restored: ["pad/1"] })
  expect(read("pad/1")).toBe("1\n")
})
