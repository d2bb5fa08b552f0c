import { Effect } from "effect"
import * as fc from "fast-check"
import { spawnSync } from "node:child_process"
import { createHash, randomBytes } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { setTimeout } from "node:timers/promises"
import { expect, it } from "vitest"
import { decodeBlob, decodeText, encodeBlob, encodeText } from "../../src/copy/format.ts"
import { BRANCH, contentsOf, startSession } from "./fixture.ts"

const STATUS = "git status --porcelain=v2 -b; git ls-files -s; git stash list; git log --all --format='%H %D'; git fsck"

/** Saves, and gives the next worker's copy, which must be the same. */
const checkMove = async (session, worker, status = STATUS) => {
  await worker.save()
  const next = await session.open()
  expect(contentsOf(next.root)).toEqual(contentsOf(worker.root))
  expect(await next.save()).toBeUndefined()
  expect(next.sh(status)).toBe(worker.sh(status))
  return next
}

it("moves files of every kind, and all that git holds", async () => {
  const session = startSession({
    ".gitattributes": "*.bat text eol=crlf\n*.c ident\n",
    ".gitignore": ".env\ndata/\n",
    "a.txt": "a\n",
    "gone.txt": "gone\n",
    "run.bat": "one\n",
    "stay.bat": "one\n",
    "id.c": "$Id$\n",
    "folder/inner.txt": "inner\n",
    "file": "file\n",
    "link": { symlink: "a.txt" }
  }, "git add -A; git commit -qm first; git tag -am one v1")
  const first = await session.open()
  expect(await first.save()).toBeUndefined()
  expect(first.sh("git describe; git branch --show-current; git rev-parse origin/HEAD"))
    .toBe(`v1\n${BRANCH}\n${first.copy.base}`)
  first.sh(String.raw`
    echo b >> a.txt; git commit -qam second; git branch tmp_side; git tag v2; git gc -q
    echo stashed > a.txt; git stash -q; echo staged > a.txt; git add a.txt; echo unstaged > a.txt
    rm -r gone.txt folder file link; ln -s /etc folder; mkdir -p file/empty link data; echo x > link/x
    printf 'one\n' > run.bat; printf 'x\r\ny\n\0\xff' > $'odd\n"\xff name'; echo é > ':é*'; : > empty
    chmod 750 id.c; echo KEY=1 > .env; chmod 600 .env; echo 1 > data/rows; git branch tmp_loose
    git init -q nested; cd nested; echo n > n; git add n; git -c user.name=N -c user.email=n@n commit -qm n`)
  Fs.writeFileSync(first.at("large.bin"), randomBytes(5 * 1024 * 1024))
  const second = await checkMove(session, first)
  expect(second.copy.unkept).toEqual([])

  const uploaded = session.store.bytes
  second.sh("mv large.bin moved.bin; rm folder; git checkout -q -- folder; git checkout -q -- gone.txt; rm -r nested")
  const third = await checkMove(session, second)
  expect(session.store.bytes - uploaded).toBeLessThan(20_000)
  third.sh("rm -rf .git")
  await checkMove(session, third, "ls")
})

it("leaves installs behind and names them, but not what git tracks or a file tool wrote there", async () => {
  const files = { ".gitignore": "node_modules\n", "node_modules/kept/index.js": "1\n" }
  const session = startSession(files, "git add -Af; git commit -qm first")
  const first = await session.open()
  first.sh(`mkdir -p node_modules/x web/node_modules/y; echo 2 > node_modules/kept/index.js
    touch node_modules/x/{installed,forced} web/node_modules/y/{installed,patched}; git add -f node_modules/x/forced
    git worktree add -q -b side ../side`)
  await first.save(["web/node_modules/y/patched", "../side/.gitignore"])
  const second = await session.open()
  expect(second.sh("cat node_modules/kept/index.js; find . -path '*node_modules*' -type f | sort").split("\n"))
    .toEqual(["2", "./node_modules/kept/index.js", "./node_modules/x/forced", "./web/node_modules/y/patched"])
  expect(second.copy.unkept.map(({ path }) => path)).toEqual([".git/worktrees/side", "web/node_modules"])
  second.sh("echo later > web/node_modules/y/patched; git checkout -q side")
  await second.save()
  expect((await session.open()).sh("cat web/node_modules/y/patched")).toBe("later")
})

it("is the same after any changes, with saves that fail or are never stored", async () => {
  const path = fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"))
  const verb = fc.constantFrom("write", "write", "folder", "link", "remove", "chmod", "fail", "save", "save")
  const session = startSession({ "a/a": "1", "a/b/a": "2", "b": "3" })
  let worker = await session.open()
  for (
    const steps of fc.sample(fc.array(fc.tuple(verb, path), { minLength: 25, maxLength: 25 }), { seed: 1, numRuns: 6 })
  ) {
    for (const [count, [verb, name]] of steps.entries()) {
      if (verb === "save") await worker.save()
      if (verb === "fail") {
        session.store.failsIn = 0
        await worker.save().catch(() => undefined)
        session.store.failsIn = -1
      }
      if (verb === "save" || verb === "fail") continue
      for (let end = 1; end < name.length; end += 2) {
        const above = worker.at(name.slice(0, end))
        if (Fs.lstatSync(above, { throwIfNoEntry: false })?.isDirectory()) continue
        Fs.rmSync(above, { force: true })
        Fs.mkdirSync(above)
      }
      const target = worker.at(name)
      const old = Fs.lstatSync(target, { throwIfNoEntry: false })
      if (verb === "chmod" && old && !old.isSymbolicLink()) Fs.chmodSync(target, 0o700 + count)
      else if (!(verb === "write" && old?.isFile())) Fs.rmSync(target, { recursive: true, force: true })
      if (verb === "write") Fs.writeFileSync(target, String(count % 10))
      if (verb === "folder") Fs.mkdirSync(target)
      if (verb === "link") Fs.symlinkSync(session.beside("user"), target)
    }
    await worker.save()
    const expected = contentsOf(worker.root)
    Fs.writeFileSync(worker.at("fenced"), "")
    expect(await Effect.runPromise(worker.copy.save())).toBeDefined()
    worker = await session.open()
    expect(contentsOf(worker.root)).toEqual(expected)
  }
  expect(Fs.readdirSync(session.beside("user"))).toEqual([])
})

it("reads few blobs, however many saves there were", async () => {
  const session = startSession()
  const worker = await session.open()
  for (let step = 0; step < 205; step++) {
    Fs.writeFileSync(worker.at(`${step}.txt`), `${step}\n`)
    await worker.save([`${step}.txt`])
  }
  expect(session.saves).toHaveLength(5)
  await checkMove(session, worker)
  expect(session.store.gets).toBe(5)
})

it.runIf(process.platform === "linux")("misses no change while another copy floods the kernel's queue", async () => {
  const session = startSession({ "a.txt": "a\n", "b.txt": "b\n" })
  const [quiet, busy] = [await session.open(), await session.open()]
  const size = Number(Fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"))
  for (let count = 0; count <= size; count++) Fs.utimesSync(busy.at(count % 2 ? "a.txt" : "b.txt"), 1, 1)
  Fs.writeFileSync(quiet.at("a.txt"), "changed\n")
  await setTimeout()
  await checkMove(session, quiet)
})

it("refuses changes past its limit, and saves again once they are gone", async () => {
  const session = startSession()
  const worker = await session.open()
  Fs.writeFileSync(worker.at("huge"), "")
  Fs.truncateSync(worker.at("huge"), 2 ** 31)
  await expect(worker.save()).rejects.toThrow(
    "The working copy cannot be saved: its changed files are over the limit of 1 GiB, and the largest is huge (2,048 MiB)."
  )
  worker.sh("rm huge; echo b > a.txt")
  await checkMove(session, worker)
})

it("keeps to its base when the source moves on, and says so when that commit is gone", async () => {
  const session = startSession()
  const first = await session.open()
  first.sh("echo b > b.txt")
  session.origin("echo other > a.txt; git commit -qa --amend -m rewritten")
  await checkMove(session, first)
  const unsaved = await session.open({ saves: [], source: { base: first.copy.base } })
  expect(unsaved.sh("cat a.txt")).toBe("a")
  session.origin("git reflog expire --expire=now --all; git gc -q --prune=now")
  await expect(session.open()).rejects.toThrow(`no longer has the commit ${first.copy.base} that this session began at`)
})

it.for([
  ["an empty repository", ""],
  [
    "SHA-256",
    "rm -rf .git; git init -q --object-format=sha256; git add .; git -c user.name=A -c user.email=a@a commit -qm 1"
  ],
  ["a shallow clone", "git add .; git commit -qm 1; git commit -qm 2 --allow-empty; git rev-parse HEAD > .git/shallow"]
])("works from %s", async ([, setUp]) => {
  const session = startSession(undefined, setUp)
  const first = await session.open()
  first.sh("echo b > b.txt; git add .; git commit -qm b; echo c > c.txt")
  const second = await checkMove(session, first)
  expect(await second.publish()).toMatchObject({ files: 2, added: 2, removed: 0 })
  expect(session.origin(`git log -2 --format=%s ${BRANCH}; git fsck --no-dangling`)).toBe("Do the task\nb")
})

it("gives the same modes under another umask", async () => {
  const session = startSession({ "folder/run": { content: "", mode: 0o755 }, "a.txt": "a\n" })
  const umask = process.umask(0o077)
  const worker = await session.open().finally(() => process.umask(umask))
  expect(["folder", "folder/run", "a.txt"].map((name) => Fs.statSync(worker.at(name)).mode & 0o777))
    .toEqual([0o755, 0o755, 0o644])
})

it("refuses a newer or damaged save, and writes nothing outside", async () => {
  const session = startSession({ "out": { symlink: "../../../../../user" } })
  const { base } = (await session.open()).copy
  const openWith = (...files) => {
    const blob = encodeBlob({ files, state: [], named: [], unkept: [] }, [])
    const hash = createHash("sha256").update(blob).digest("hex")
    session.store.blobs.set(hash, blob)
    return session.open({ saves: [encodeText(base, hash)] })
  }
  const file = (path) => ({ path, kind: "file", mode: 0o644, id: "", parts: [] })
  const link = (path) => ({ ...file(path), kind: "link", id: session.beside("user") })
  const outside = [[file("../../../../../user/x")], [file(session.beside("user/x"))], [file("out/x")]]
  for (const files of [...outside, [link("l"), link("l/x")], [{ ...file("x"), parts: [["", 0, 9]] }]]) {
    await expect(openWith(...files)).rejects.toThrow("The working copy cannot be made: a save of it is damaged.")
  }
  await expect(openWith(link("l"), file("l/x"))).rejects.toThrow("The working copy cannot be made")
  expect(Fs.readdirSync(session.beside("user"))).toEqual([])
  await expect(session.open({ saves: ['{"version":2}'] })).rejects.toThrow(
    "it was saved in format 2, and this worker knows format 1. Update Mortise."
  )

  const blob = fc.oneof(fc.uint8Array(), fc.jsonValue().map((header) => encodeBlob(header, [])))
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), blob, (text, bytes) => {
      expect(() => decodeText(text)).toThrow("damaged")
      expect(() => decodeBlob(bytes).header()).toThrow("damaged")
    }),
    { seed: 1 }
  )
})

it("deletes its own folder and those of dead workers, and no other", async () => {
  const session = startSession()
  const frozen = await session.open()
  const copies = Path.join(frozen.home, "copies")
  const own = Fs.readdirSync(Path.join(frozen.root, "../..")).find((name) => name.includes("."))
  const left = {
    dead: `${"0".repeat(12)}.${own.split(".")[1]}.${spawnSync("true").pid}-1`,
    old: `${"1".repeat(12)}.00000000.1-1`,
    elsewhere: `${"2".repeat(12)}.00000000.1-1`
  }
  for (const name of Object.values(left)) Fs.mkdirSync(Path.join(copies, name, "work"), { recursive: true })
  Fs.utimesSync(Path.join(copies, left.old), 1, 1)
  Fs.mkdirSync(Path.join(copies, "3".repeat(12), left.dead), { recursive: true })
  const successor = await session.open({ home: frozen.home })
  expect(Fs.readdirSync(copies)).toHaveLength(3)
  await frozen.close()
  expect(successor.sh("cat a.txt")).toBe("a")
  await successor.close()
  expect(Fs.readdirSync(copies)).toEqual([left.elsewhere])
  expect(successor.root).not.toBe(frozen.root)
  expect((await session.open({ home: frozen.home })).root).toBe(frozen.root)
})
