import * as Fs from "node:fs"
import { expect, it, onTestFinished, vi } from "vitest"
import { LIMITS } from "../src/limits.ts"
import { prune } from "../src/store/prune.ts"
import { Store } from "../src/store/Store.ts"
import { COMMIT, hasGit, lists, NOTHING, padding, pathsOf, project, treeOf, write } from "./fixture.ts"

const limit = (limits) => {
  const before = { ...LIMITS }
  Object.assign(LIMITS, limits)
  onTestFinished(() => void Object.assign(LIMITS, before))
}
const filesIn = (folder, ending) =>
  Object.keys(treeOf(folder)).filter((path) => path.endsWith(ending)).map((path) => `${folder}/${path}`)
const BIG = "x".repeat(200)

it("takes back and brings back changes to files that are too large for memory", async () => {
  limit({ memoryBytes: 100 })
  const { sh, start, tree } = project({ edited: BIG, gone: `${BIG}1`, moved: `${BIG}2`, written: `${BIG}3` })
  const [agent, before] = [start(), tree()]
  await agent.command(1, "echo more >> edited; rm gone; mv moved there; cp there new")
  await agent.tool(1, [write("written", `${BIG}3`, `${BIG}4`)])
  const after = tree()
  expect([(await agent.undo(1)).conflicts, tree(), await agent.warnings()]).toEqual([[], before, []])
  // A restored file must not share its bytes with the record.
  sh(": > edited")
  await agent.redo(1)
  expect(
    await agent.recover((await agent.recoverable("edited")).find(({ summary }) => summary.startsWith("200 B")).id, {
      path: "edited"
    })
  ).toMatchObject({ conflicts: [] })
  expect(tree()).toEqual({ ...after, edited: before.edited })
})

it("says before and after what it has no room for, and still moves that back", async () => {
  limit({ copyBytes: 100 })
  const { read, start } = project({ "data/big": BIG, "huge": `${BIG}!`, "small": "s" })
  const agent = start()
  expect(new Set(pathsOf(await agent.atRisk()))).toEqual(new Set(["data", "huge"]))
  const deletion = { type: "delete", path: "data", entries: [] }
  expect(pathsOf(await agent.atRisk([deletion, write("small", "s", "t"), { type: "move", from: "huge", path: "h" }])))
    .toEqual(["data"])
  await agent.command(1, "mv data moved; rm small huge")
  await agent.tool(1, [{ type: "move", from: "moved", path: "again" }])
  expect(await agent.warnings()).toEqual(["Undo cannot restore huge (it is too large to keep a copy of)."])
  expect(pathsOf((await agent.undo(1)).conflicts)).toEqual(["huge"])
  expect([read("data/big"), read("small")]).toEqual([BIG, "s"])
})

it("covers the rest of a project beside an ignored folder with too many files", async () => {
  limit({ ignoredEntries: 10 })
  const { start } = project({ ...padding(20), ".gitignore": "pad\nfew\n", "few/a": "a" })
  const agent = start()
  expect(await agent.atRisk()).toEqual([{ path: "pad", reason: "it holds too many files to keep a copy of" }])
  await agent.command(1, "rm -r pad few")
  expect((await agent.warnings()).join()).toMatch(/cannot restore pad/)
  expect(await agent.undo(1)).toMatchObject({ restored: ["few/a"], conflicts: [{ path: "pad" }] })
})

it("names a change within a folder that has no copy", async () => {
  limit({ ignoredEntries: 10, buildEntries: 10 })
  const built = Object.fromEntries(Object.entries(padding()).map(([path, text]) => [`dist/${path}`, text]))
  const agent = project({ ...padding(), ...built, "dist/top": "", "package.json": "", ".gitignore": "pad\ndist\n" })
    .start()
  await agent.command(1, () => {})
  await new Promise((resolve) => setTimeout(resolve, 20))
  await agent.command(1, "rm p*/1 d*/top")
  expect(await agent.undo(1)).toMatchObject({ conflicts: [{ path: "pad" }], kept: [{ path: "dist" }] })
})

it("names the root when it holds too many files", async () => {
  limit({ entries: 1 })
  const agent = project({ a: "a", b: "b" }).start()
  expect(await agent.atRisk()).toEqual([{ path: ".", reason: "it holds more than 1 files" }])
  await agent.command(1, "rm a")
  expect(pathsOf((await agent.undo(1)).conflicts)).toEqual(["."])
})

it("names dependencies that came or went, and no cache", async () => {
  const agent = project({ ".gitignore": "node_modules\n__pycache__\n", "node_modules/a": "a" }).start()
  await agent.command(1, "rm -r node_modules; mkdir __pycache__")
  expect(await agent.undo(1)).toMatchObject({ conflicts: [], kept: [{ path: "node_modules" }] })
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

it("keeps records of any age while there is room", async () => {
  const { folder, read, start } = project({ a: "only copy" })
  await start().command(1, "rm a")
  for (const path of [...filesIn(folder, ".call"), `${folder}/undo/pruned`]) Fs.utimesSync(path, 1, 1)
  await start("other").command(1, ":")
  await start().undo(1)
  expect(read("a")).toBe("only copy")
})

it("drops large copies first when the disk runs short, and keeps their names", async () => {
  limit({ memoryBytes: 100, spareHistoryBytes: 5000 })
  const { folder, root, start } = project({ small: "s", large: "x".repeat(10_000) })
  const first = start()
  await first.command(1, "rm small")
  await first.command(2, "rm large")
  const store = new Store(folder)
  store.addedBytes = Infinity
  const warnings = []
  prune(store, (message) => warnings.push(message), "growth", () => 0)
  expect(warnings).toEqual([expect.stringContaining("short of space")])
  expect(await first.undo(1)).toMatchObject({
    restored: ["small"],
    conflicts: [{ path: "large", reason: expect.stringContaining("ran short of space") }]
  })
  expect(Fs.readdirSync(root)).toEqual(["small"])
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
    setup: "mkdir -p ../home/project; echo 3 > ../home/project/undo-version",
    message: /format 3.*Update/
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
  const copies = Fs.readFileSync(filesIn(folder, "/bytes")[0], "latin1")
  expect(["hello\n", "1\r\n2\n", "dirty\n", "499\n"].map((text) => copies.includes(text))).toEqual([
    true,
    true,
    true,
    false
  ])
  expect((await start().undo(1)).conflicts).toEqual([])
  expect([tree(), treeOf(`${root}/.git`), Fs.existsSync(`${root}/../ran`)]).toEqual([before, repository, false])
})

it.skipIf(!hasGit)("restores what it had not copied even if the same command destroys the repository", async () => {
  const { sh, start, tree } = largeRepository()
  const before = tree()
  await start().command(1, "rm -rf pad .git")
  expect([(await start().undo(1)).conflicts, tree()]).toEqual([[], before])
  expect(sh("git -c core.fsmonitor= status -s pad")).toBe(" M pad/7\n")
})

it.skipIf(!hasGit).each(["the program", "the repository"])("makes its own copies without %s", async (missing) => {
  const { read, root, start } = largeRepository()
  onTestFinished(() => void vi.unstubAllEnvs())
  if (missing === "the program") vi.stubEnv("PATH", "/nowhere")
  const agent = start()
  await agent.command(0, () => missing === "the repository" && Fs.rmSync(`${root}/.git`, { recursive: true }))
  await agent.command(1, () => Fs.rmSync(`${root}/pad/1`))
  expect(lists(await agent.undo(1))).toEqual({ ...NOTHING, restored: ["pad/1"] })
  expect(read("pad/1")).toBe("1\n")
})
