import Database from "libsql"
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { text } from "node:stream/consumers"
import { describe, expect, it, vi } from "vitest"
import { callerIds, onDisk, open } from "./fixture.ts"

const FILES = { "lib.py": "def f(): ...\n", "a.py": "from lib import f\nf()\n" }
const MANY = {
  ...FILES,
  ...Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`m${n}.py`, FILES["a.py"].repeat(40)]))
}

/** Runs `body` in a process of its own, with `options` for `openGraph` in scope. */
const inProcess = ({ home, root }, body) => {
  const program = `import { openGraph } from "@mortise/codegraph"\nconst options = ${
    JSON.stringify({ root, home })
  }\n${body}`
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], {
    cwd: import.meta.dirname,
    stdio: ["ignore", "pipe", "inherit"]
  })
  return Promise.all([text(child.stdout), once(child, "close")]).then(([output, [, signal]]) => signal ?? output.trim())
}

it("keeps the index under the state folder, and reuses it", async () => {
  const project = onDisk(FILES)
  expect((await project.open().refresh()).parsed).toBe(2)
  expect((await project.open().refresh()).parsed).toBe(0)
  expect((await project.open().status()).index.startsWith(project.home)).toBe(true)
  expect(Fs.readdirSync(project.root).sort()).toEqual(["a.py", "lib.py"])
})

it("sees an edit made at once that keeps the size and the time", async () => {
  const project = onDisk(FILES)
  const graph = project.open()
  for (let round = 0; round < 20; round++) {
    project.write("a.py", `from lib import f\n${round % 2 ? "f" : "g"}()\n`)
    Fs.utimesSync(`${project.root}/a.py`, 1e9, 1e9)
    expect((await graph.callers("f")).total).toBe(round % 2)
  }
})

it("follows ignore files as they change, and new folders", async () => {
  const project = onDisk({
    ...FILES,
    "sub/b.py": FILES["a.py"],
    "node_modules/c.py": FILES["a.py"],
    ".gitignore": "#  \n"
  })
  const graph = project.open()
  const settled = async () => (await new Promise((resolve) => setTimeout(resolve, 50)), callerIds(graph, "f"))
  expect(await settled()).toEqual(["a.py", "sub/b.py"])
  project.write(".gitignore", "\ufeffb.py\r\n")
  expect(await settled()).toEqual(["a.py"])
  project.write("sub/.gitignore", "!b.py")
  project.write("new/deep/d.py", FILES["a.py"])
  expect(await settled()).toEqual(["a.py", "new/deep/d.py", "sub/b.py"])
})

it("enters a folder that an inner ignore file lets back in", async () => {
  const project = onDisk({
    ...FILES,
    ".gitignore": "gen/",
    "sub/.gitignore": "!gen/",
    "sub/gen/b.py": FILES["a.py"],
    "gen/c.py": FILES["a.py"]
  })
  expect(await callerIds(project.open(), "f")).toEqual(["a.py", "sub/gen/b.py"])
})

it("follows a branch switch, and keeps a second worktree apart", async () => {
  const project = onDisk(FILES)
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
      cwd: project.root,
      stdio: "pipe"
    })
  for (const args of ["init -b one", "add .", "commit -m one", "switch -c two", "mv a.py b.py", "commit -m two"]) {
    git(...args.split(" "))
  }
  const graph = project.open()
  expect(await callerIds(graph, "f")).toEqual(["b.py"])
  git("switch", "one")
  git("worktree", "add", "inner", "two")
  expect(await callerIds(open({ root: `${project.root}/inner`, home: project.home }), "f")).toEqual(["b.py"])
  expect(await callerIds(graph, "f")).toEqual(["a.py"])
})

describe("rebuilds an index that is", () => {
  const run = (sql) => (path) => new Database(path).exec(sql)
  it.each([
    ["not a database", (path) => Fs.writeFileSync(path, "rubbish".repeat(1000))],
    ["cut short", (path) => Fs.truncateSync(path, 30_000)],
    ["overwritten in the middle", (path) => Fs.writeFileSync(path, Fs.readFileSync(path).fill(7, 8192))],
    ["of an older version", run("UPDATE meta SET version = '0'; DELETE FROM calls")],
    ["of another shape", run("DROP TABLE meta; CREATE TABLE meta (other)")],
    [
      "holding broken facts",
      run("UPDATE contents SET content = '{'; UPDATE files SET stamp = '', digest = '' WHERE path = 'a.py'")
    ]
  ])("%s", async (_, damage) => {
    const project = onDisk(MANY)
    const index = await inProcess(
      project,
      "const graph = openGraph(options); console.log((await graph.status()).index); await graph.close()"
    )
    run("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = DELETE")(index)
    damage(index)
    expect(await inProcess(project, "console.log((await openGraph(options).callers('f')).total)")).toBe("6001")
  })
})

it.each(["parse", "resolve"])(
  "survives kill -9 in the %s phase, of a first build and of a later one",
  async (phase) => {
    const project = onDisk(MANY)
    const die =
      `await openGraph({ ...options, onProgress: (p) => p.phase === "${phase}" && p.done === 100 && process.kill(process.pid, "SIGKILL") }).refresh()`
    expect(await inProcess(project, die)).toBe("SIGKILL")
    expect((await project.open().callers("f")).total).toBe(6001)
    for (const path of Object.keys(MANY).slice(2)) project.write(path, FILES["a.py"])
    expect(await inProcess(project, die)).toBe("SIGKILL")
    expect((await project.open().callers("f")).total).toBe(151)
  }
)

it("lets processes index at once, and does the work once", async () => {
  const project = onDisk(MANY)
  const body =
    "const graph = openGraph(options); console.log((await graph.refresh()).parsed, (await graph.callers('f')).total)"
  expect((await Promise.all([1, 2, 3, 4].map(() => inProcess(project, body)))).map(String).sort()).toEqual([
    "0 6001",
    "0 6001",
    "0 6001",
    "152 6001"
  ])
})

it("sees what another graph has written", async () => {
  const project = onDisk(FILES)
  const [one, other] = [project.open(), project.open()]
  await one.refresh()
  project.write("b.py", FILES["a.py"])
  await other.refresh()
  Fs.rmSync(`${project.root}/b.py`)
  expect(await callerIds(one, "f")).toEqual(["a.py"])
})

it("refreshes in the background when it watches", async () => {
  const project = onDisk(FILES)
  const heard = []
  project.open({ watch: ({ parsed }) => heard.push(parsed) })
  await vi.waitUntil(() => heard.length === 1, 10_000)
  project.write("new/b.py", FILES["a.py"])
  await vi.waitUntil(() => heard.length === 2, 10_000)
  expect(heard).toEqual([2, 1])
})

it("names a state folder that cannot be used, and a root that is not there", async () => {
  const project = onDisk(FILES)
  await expect(project.open({ home: `${project.root}/a.py` }).refresh()).rejects.toThrow(/set MORTISE_HOME/)
  expect(() => open({ root: `${project.root}/gone` })).toThrow(/not a folder/)
})
