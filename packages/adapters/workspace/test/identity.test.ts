import { applyChanges, recoverChanges, Workspace } from "@mortise/core"
import { makeTempFolder } from "@mortise/testing"
import * as Xattr from "@napi-rs/xattr"
import { Effect, Exit } from "effect"
import Fs from "node:fs"
import { syncBuiltinESMExports } from "node:module"
import { describe, expect, it, onTestFinished } from "vitest"
import { layerDiskWorkspace } from "../src/index.ts"
import { replaceFile } from "../src/state.ts"

/** Runs `action` while `fails` decides whether each call that changes the project fails. A failed write has done half. */
const withFaults = async (fails, action) => {
  const names = ["writeFileSync", "renameSync", "linkSync", "unlinkSync", "ftruncateSync", "fsyncSync"]
  const real = Object.fromEntries(names.map((name) => [name, Fs[name]]))
  for (const name of names) {
    Fs[name] = (target, ...rest) => {
      const isInProject = typeof target === "number" || String(target).includes("/workspace/")
      if (!isInProject || !fails(name)) return real[name](target, ...rest)
      if (name === "writeFileSync") real[name](target, rest[0].subarray(0, rest[0].length / 2), rest[1])
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" })
    }
  }
  syncBuiltinESMExports()
  try {
    return await action()
  } finally {
    Object.assign(Fs, real)
    syncBuiltinESMExports()
  }
}

const project = (files) => {
  const folder = makeTempFolder(files)
  onTestFinished(folder.remove)
  const at = (name) => `${folder.root}/${name}`
  const run = (effect) => Effect.runPromiseExit(Effect.provide(effect, layerDiskWorkspace(folder)))
  const contents = () =>
    Object.fromEntries(Fs.readdirSync(folder.root).map((name) => [name, Fs.readFileSync(at(name), "utf8")]))
  return { at, run, contents }
}

const write = (path, before, after) => ({ type: "write", path, before: Buffer.from(before), after: Buffer.from(after) })

/** The owner, user 65534 and the mask may read and write. */
const ACL = Buffer.from(
  "02000000" + "01000600ffffffff" + "02000600feff0000" + "04000000ffffffff" + "10000600ffffffff" + "20000000ffffffff",
  "hex"
)
const attributesOf = (path) =>
  Object.fromEntries(Xattr.listAttributesSync(path).map((name) => [name, Xattr.getAttributeSync(path, name)]))
const identityOf = (path) => {
  const { gid, mode, nlink, uid } = Fs.statSync(path)
  return { gid, mode, nlink, uid, attributes: attributesOf(path) }
}
const decorate = (path) => {
  if (process.getuid() === 0) Fs.chownSync(path, 1234, 5678)
  Xattr.setAttributeSync(path, "user.tag", Buffer.of(0, 255))
  Xattr.setAttributeSync(path, "system.posix_acl_access", ACL)
}

describe.skipIf(process.platform !== "linux")("owner, attributes and ACL", () => {
  it.each([["one name", false], ["a hard link", true]])("survive an edit of a file with %s", async (_, isLinked) => {
    const { at, contents, run } = project({ a: "old" })
    decorate(at("a"))
    if (isLinked) Fs.linkSync(at("a"), at("b"))
    const identity = identityOf(at("a"))
    await run(applyChanges([write("a", "old", "new")]))
    expect([contents(), identityOf(at("a"))]).toEqual([{ a: "new", ...(isLinked && { b: "new" }) }, identity])
  })

  it.each([["one name", false], ["a hard link", true]])(
    "follow a moved and edited file with %s",
    async (_, isLinked) => {
      const { at, contents, run } = project({ a: "old" })
      decorate(at("a"))
      if (isLinked) Fs.linkSync(at("a"), at("b"))
      const identity = identityOf(at("a"))
      const { value: stat } = await run(Workspace.use((workspace) => workspace.stat("a")))
      await run(applyChanges([
        { type: "delete", path: "a", entries: [{ path: "a", stat, bytes: Buffer.from("old") }] },
        { type: "write", path: "c", from: "a", after: Buffer.from("new") }
      ]))
      expect([contents(), identityOf(at("c"))]).toEqual([{ c: "new", ...(isLinked && { b: "new" }) }, identity])
    }
  )

  it("do not gain the folder's default ACL", async () => {
    const { at, run } = project({ a: "old" })
    Xattr.setAttributeSync(at("."), "system.posix_acl_default", ACL)
    const identity = identityOf(at("a"))
    await run(applyChanges([write("a", "old", "new")]))
    expect(identityOf(at("a"))).toEqual(identity)
  })

  it("survive where they cannot be copied, as under a name that is not UTF-8", () => {
    const { at } = project({ a: "old", staged: { content: "new", mode: 0o660 } })
    decorate(at("a"))
    const identity = identityOf(at("a"))
    const odd = Buffer.concat([Buffer.from(at("a")), Buffer.of(0xff)])
    Fs.renameSync(at("a"), odd)
    replaceFile(at("staged"), odd)
    Fs.renameSync(odd, at("a"))
    expect([Fs.readFileSync(at("a"), "utf8"), identityOf(at("a"))]).toEqual(["new", identity])
  })
})

describe.each([["grows", "old", "a longer text"], ["shrinks", "a longer text", "new"]])(
  "a linked file that %s",
  (_, before, after) => {
    const attempt = async (fails) => {
      const made = project({ a: before, c: before })
      Fs.linkSync(made.at("a"), made.at("b"))
      const changes = [write("a", before, after), write("c", before, after)]
      const exit = await withFaults(fails, () => made.run(applyChanges(changes)))
      return { ...made, exit }
    }

    it.each([
      ["one operation fails", (count, point) => count === point],
      ["all fail from one on, as in a crash", (count, point) => count >= point],
      ["the rollback is cut off", (count, point) => count === point || count >= point + 2 + point % 5]
    ])("is all old or all new, and still linked, when %s", async (_, isFailing) => {
      let point = 0
      for (let count = Infinity; count > point - 1; point++) {
        count = 0
        const { at, contents, exit, run } = await attempt(() => isFailing(count++, point))
        expect([before, after, undefined]).toContain(contents().a)
        await run(recoverChanges)
        const text = Exit.isSuccess(exit) ? after : before
        expect([point, contents(), Fs.statSync(at("a")).nlink]).toEqual([point, { a: text, b: text, c: text }, 2])
      }
      expect(point).toBeGreaterThan(12)
    })

    it("keeps what was written through its other name after a crash", async () => {
      let hasCrashed = false
      const { at, contents, run } = await attempt((name) => (hasCrashed ||= name === "ftruncateSync"))
      Fs.writeFileSync(at("b"), "the user's")
      const { value: notes } = await run(recoverChanges)
      expect([contents(), notes[1]]).toEqual([
        { a: before, b: "the user's", c: before },
        expect.stringMatching(/no longer linked/)
      ])
    })
  }
)
