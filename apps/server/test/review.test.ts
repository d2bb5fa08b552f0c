import { createAgent } from "#sdk"
import { scriptedModel } from "@mortise/testing"
import { execFileSync } from "node:child_process"
import * as Fs from "node:fs"
import { describe, expect, it, onTestFinished } from "vitest"
import { call, serve } from "./fixture.ts"

const CART = "export function total(a) {\n  return a\n}\n"
const FILES = {
  "cart.js": CART,
  "order.ts": 'import { total } from "./cart"\nexport const order = () => total(1)\n',
  "notes.txt": "one\ntwo\nthree\nfour\nfive\n"
}
const bash = (command) => call("bash", { command })
const DONE = { text: "Done." }

const start = async (script, files = {}) => {
  const server = await serve({ files: { ...FILES, ...files }, script })
  const { root } = server.folder
  const session = await server.session()
  const path = `/sessions/${session.id}`
  const diff = (query = "") => server.ok(`GET ${path}/review/diff${query}`)
  const revertBody = async (name) => ({
    path: name,
    version: (await diff()).items.find((file) => file.path === name).version
  })
  return {
    ...server,
    ...session,
    path,
    diff,
    revertBody,
    facts: () => server.ok(`GET ${path}/review/facts`),
    outline: async () => outlineOf(await diff()),
    revert: async (name) => server.ok(`POST ${path}/reverts`, { ...await revertBody(name), force: true }),
    takeBack: async () => server.ok(`DELETE ${path}/reverts/${(await diff()).reverts[0].id}`),
    act: (action) => server.ok(`POST ${path}/${action}`),
    sh: (script) => execFileSync("sh", ["-ec", script], { cwd: root, encoding: "utf8" }),
    read: (name) => Fs.readFileSync(`${root}/${name}`, "utf8")
  }
}

const outlineOf = ({ items }) => items.map(({ from, path, status }) => `${status} ${from ? `${from} → ` : ""}${path}`)
const linesOf = ({ hunks }) => hunks.flatMap(({ lines }) => lines).filter(({ type }) => type !== "context")
const COMMIT = "git add -A; git -c user.name=t -c user.email=t@example.com commit -qm files"

describe("a session's review", () => {
  it("has the session's own change, committed or not, and the facts of that change", async () => {
    const cart = "export function total(a: number) {\n  return a\n}\n"
    const test = 'import { total } from "./sum"\ntotal(1, 2)\n'
    const s = await start([
      bash(`sed -i 's/a: number/a: number, tax: number/' sum.ts; ${COMMIT}`),
      call("task", { description: "Tidy" }),
      bash("mv notes.txt moved.txt; echo six >> moved.txt; rm cart.js; printf '\\0\\1' > blob"),
      DONE,
      DONE
    ], { "sum.ts": cart, "sum.test.ts": test, "order.ts": FILES["order.ts"].replace("cart", "sum") })
    s.sh(`git init -q; ${COMMIT}; echo '// mine' >> sum.ts; echo mine > mine.txt`)
    await s.run("Add tax")
    expect(s.of("subagent").map(({ event }) => event.name)).toContain("bash")

    expect(await s.outline()).toEqual([
      "added blob",
      "deleted cart.js",
      "moved notes.txt → moved.txt",
      "modified sum.ts"
    ])
    const [diff, facts] = [await s.diff(), await s.facts()]
    expect(linesOf(diff.items[3]).map(({ type }) => type)).toEqual(["removed", "added"])
    expect(facts.version).toBe(diff.version)
    expect(facts.broken.items).toMatchObject([{ file: "order.ts", line: 2 }])
    expect(facts.signatures.items.find(({ file }) => file === "sum.ts")).toMatchObject({
      line: 1,
      symbol: "sum.ts#total",
      callers: { total: 2 }
    })
    expect(facts.tests.items).toMatchObject([{ symbol: { file: "sum.test.ts" }, outcome: "notRun" }])
    s.sh("sed -i 's/(1)/(1, 2)/' order.ts")
    expect(await s.facts()).toMatchObject({ version: diff.version, broken: { total: 0 } })
  })

  it("says that a test passed only while the files are as they were then", async () => {
    const s = await start([
      call("read_file", { path: "sum.mjs" }),
      call("write_file", { path: "sum.mjs", content: "export const sum = () => 2\n" }),
      call("write_file", { path: "other.txt", content: "x" }),
      bash("node --test sum.test.mjs"),
      DONE
    ], { "sum.mjs": "export const sum = () => 1\n", "sum.test.mjs": 'import { sum } from "./sum.mjs"\nsum()\n' })
    const outcome = async () => (await s.facts()).tests.items[0].outcome
    await s.run("Change it")
    expect(await outcome()).toBe("passed")
    s.sh("echo 'export const mine = 1' >> sum.mjs")
    expect(await outcome()).toBe("unknown")
    await s.revert("other.txt")
    expect(await outcome()).toBe("notRun")
  })

  it("is read from a session that another process holds, which it leaves alone", async () => {
    const s = await start()
    const agent = await createAgent({
      ...s.sdk,
      profile: "trusted",
      model: scriptedModel([bash("echo x > x"), DONE]).layer
    })
    onTestFinished(() => agent.close())
    const path = `/sessions/${(await agent.run("Write")).sessionId}`
    const before = await s.ok(`GET ${path}`)
    const diff = await s.ok(`GET ${path}/review/diff`)
    await s.ok(`GET ${path}/review/facts`)
    expect([outlineOf(diff), before.holder, await s.ok(`GET ${path}`)]).toEqual([["added x"], "other", before])
    expect(await s.refusal(`POST ${path}/reverts`, { path: "x", version: diff.items[0].version })).toBe("409 in_use")
  })

  it("shows no secret, in a session or since a ref, even under trusted", async () => {
    const token = `ghp_${"aB3dE5gH7jK9mN1pQ2".repeat(2)}`
    const body = Array.from(
      { length: 20 },
      (_, n) => `${"MIIEvQIBADANBgkqhkiG9w0BAQEFAASC".repeat(2).slice(2)}${n + 10}`
    )
    const s = await start([
      bash(`sed -i 's/(a)/(a, key = "${token}", db = "hunter2-hunter2")/' cart.js; echo A=plain >> .env`),
      bash(`sed -i 's/20$/99/' key.txt; mv id_rsa harmless.txt; echo 'let t = "${token}" (' > bad.js`),
      DONE
    ], {
      ".env": "DB_PASSWORD=hunter2-hunter2\n",
      id_rsa: "the old key\n",
      "key.txt": ["-----BEGIN PRIVATE KEY-----", ...body, "-----END PRIVATE KEY-----\n"].join("\n")
    })
    s.sh(`git init -q; ${COMMIT}`)
    await s.run("Go")
    for (const prefix of [s.path, ""]) {
      const diff = await s.ok(`GET ${prefix}/review/diff`)
      const all = JSON.stringify([diff, await s.ok(`GET ${prefix}/review/facts`)])
      expect(all).not.toMatch(/aB3dE5|hunter2|MIIEv|plain|the old key/)
      expect(all).toContain("[masked:")
      expect(diff.items.filter(({ isSecret }) => isSecret).map(({ path }) => path)).toEqual([".env", "harmless.txt"])
    }
  })

  it("lists 300 files and a huge one, and gives the lines that the list leaves out", async () => {
    const s = await start([bash("mkdir d; for n in $(seq 300); do seq $n 330 > d/$n; done; seq 90000 > huge"), DONE])
    await s.run("Write")
    const { items } = await s.diff()
    expect([items.length, items.flatMap(linesOf).length <= 4000]).toEqual([301, true])
    expect(items.at(-1)).toMatchObject({ path: "huge", added: 90_000, lines: 90_000, hunks: [] })
    expect(linesOf((await s.diff("?path=huge&lines=3")).items[0]).map(({ text }) => text)).toEqual(["1", "2", "3"])
  })
})

describe("reverting a file", () => {
  it.each([
    ["echo more >> notes.txt; chmod +x notes.txt", "notes.txt"],
    ["mkdir -p a/b; echo new > a/b/new", "a/b/new"],
    ["rm -r deep", "deep/file"],
    ["mkdir to; mv deep/file to/file", "to/file"],
    ["mv notes.txt n.txt; echo six >> n.txt", "n.txt"],
    ["rm notes.txt; ln -s cart.js notes.txt", "notes.txt"]
  ])("reverses %s, and can be taken back", async (command, path) => {
    const s = await start([bash(command), DONE], { "deep/file": "deep\n" })
    const tree = () => s.sh("find . -printf '%p %y %m\\n' -type f -exec cat {} ';' | sort")
    const before = tree()
    await s.run("Go")
    const after = tree()
    await s.revert(path)
    expect([tree(), await s.outline()]).toEqual([before, []])
    await s.takeBack()
    expect([tree(), (await s.diff()).reverts]).toEqual([after, []])
    expect([(await s.act("undo")).conflicts, tree()]).toEqual([[], before])
  })

  it("refuses a file that is not what was seen, and asks before it takes the user's edit", async () => {
    const s = await start([call("write_file", { path: "new.txt", content: "theirs\n" }), DONE])
    await s.run("Go")
    const seen = await s.revertBody("new.txt")
    s.sh("echo mine >> new.txt")
    const route = `POST ${s.path}/reverts`
    expect(await s.refusal(route, { ...seen, force: true })).toBe("409 conflict")
    expect(await s.refusal(route, await s.revertBody("new.txt"))).toBe("409 conflict")
    await s.revert("new.txt")
    s.sh("echo other > new.txt")
    expect(await s.refusal(`DELETE ${s.path}/reverts/${(await s.diff()).reverts[0].id}`)).toBe("409 conflict")
    s.sh("rm new.txt")
    await s.takeBack()
    expect(s.read("new.txt")).toBe("theirs\nmine\n")
  })

  it("outlasts undo and redo, in the files and for the model, which must read the file again", async () => {
    const s = await start([
      call("read_file", { path: "notes.txt" }),
      call("write_file", { path: "notes.txt", content: "first\n" }),
      DONE,
      call("write_file", { path: "notes.txt", content: "second\n" }),
      call("write_file", { path: "b.txt", content: "b\n" }),
      DONE,
      call("write_file", { path: "notes.txt", content: "third\n" }),
      DONE,
      DONE
    ])
    await s.run("First")
    await s.run("Second")
    await s.revert("notes.txt")
    await s.run("Third")
    expect(s.of("tool_result").at(-1).content).toContain("has changed since it was read")

    await s.act("undo")
    expect(await s.act("undo")).toMatchObject({ removed: ["b.txt"], restored: [], conflicts: [] })
    expect([s.read("notes.txt"), (await s.diff()).reverts]).toEqual([FILES["notes.txt"], []])
    await s.act("redo")
    expect([s.read("notes.txt"), await s.outline()]).toEqual([FILES["notes.txt"], ["added b.txt"]])
    expect((await s.diff()).reverts).toMatchObject([{ paths: ["notes.txt"] }])

    await s.act("undo")
    await s.run("Fourth")
    expect(JSON.stringify(s.model.requests.at(-1))).toContain("notes.txt is as it was before this session changed it")
  })

  it("keeps its place when a redo brings a change back onto the reverted file", async () => {
    const s = await start([bash("sed -i s/one/1/ notes.txt"), DONE, bash("sed -i s/five/5/ notes.txt"), DONE])
    await s.run("First")
    await s.run("Second")
    await s.act("undo")
    await s.revert("notes.txt")
    await s.act("redo")
    expect(linesOf((await s.diff()).items[0]).map(({ text }) => text)).toEqual(["five", "5"])
    await s.revert("notes.txt")
    expect(s.read("notes.txt")).toBe(FILES["notes.txt"])
  })
})

describe("the changes since a ref", () => {
  it("are all that git lists", async () => {
    const s = await start(undefined, { "run.sh": "true\n", "win.txt": "a\nb\n" })
    expect((await s.send("GET /review/diff")).body.message).toContain("not in a git repository")
    s.sh(`git init -q; ${COMMIT}; git tag v1`)
    expect(await s.ok("GET /review/diff")).toMatchObject({ total: 0, notes: [] })
    s.sh("echo x > staged; git add staged; rm staged")
    expect(await s.ok("GET /review/diff")).toMatchObject({ total: 0, notes: [expect.stringContaining("staged")] })
    s.sh(
      `echo '// why' >> cart.js; ${COMMIT}; rm notes.txt; echo x > é.json; chmod +x run.sh; printf 'a\\r\\nc\\r\\n' > win.txt`
    )
    const diff = await s.ok("GET /review/diff?ref=v1")
    expect(outlineOf(diff)).toEqual(
      ["modified cart.js", "deleted notes.txt", "modified run.sh", "modified win.txt", "added é.json"]
    )
    expect(diff.items[3]).toMatchObject({ added: 1, removed: 1, lineEnds: true })
    expect((await s.ok("GET /review/facts?ref=v1")).version).toBe(diff.version)
    for (const ref of ["nowhere", "v1..v1", "--output=x"]) {
      expect(await s.refusal(`GET /review/diff?ref=${ref}`)).toBe("400 invalid")
    }
  })
})
