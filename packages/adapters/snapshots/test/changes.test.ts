import { formatDiff } from "@mortise/core"
import { expect, it } from "vitest"
import { padding, project } from "./fixture.ts"

const outline = async (session) =>
  (await session.changes()).map(({ added, kind, path, removed, status }) =>
    `${status} ${kind} ${path} +${added} -${removed}`
  )

it.each([
  [["echo 2 > a", "echo 3 >> a"], ["modified text a +2 -1"]],
  [["echo 2 > a", "echo 1 > a; echo x > b", "rm b"], []],
  [["mkdir d; echo é > d/é; rm a"], ["deleted text a +0 -1", "added text d/é +1 -0"]],
  [["mv a b"], ["moved unread b +0 -0"]],
  [
    ["rm a; mkdir a; ln -s x a/l; printf '\\0\\1\\2' > z"],
    ["deleted text a +0 -1", "added symlink a/l +0 -0", "added binary z +0 -0"]
  ]
])("sums up %j", async (scripts, expected) => {
  const session = project({ a: "1\n" }).start()
  for (const [position, script] of scripts.entries()) await session.command(position, script)
  expect(await outline(session)).toEqual(expected)
})

it("follows undo and redo, and ends at what is on disk", async () => {
  const { sh, start } = project({ a: "1\n" })
  const session = start()
  await session.command(0, "echo 2 > a")
  await session.command(1, "echo b > b")
  await session.undo(1)
  sh("echo mine >> a; echo mine > c")
  expect((await start().changes()).map(formatDiff)).toEqual(["--- a/a\n+++ b/a\n@@ -1,1 +1,2 @@\n-1\n+2\n+mine\n"])
  await session.redo(1)
  expect(await outline(session)).toEqual(["modified text a +2 -1", "added text b +1 -0"])
})

it.each(["finishes", "overlaps a command", "is cut off"])("a warm-up that %s leaves undo exact", async (how) => {
  const { sh, start, tree } = project(padding(1200))
  let session = start()
  const warming = session.warm().catch(() => {})
  if (how === "finishes") await warming
  if (how === "is cut off") {
    await new Promise((resolve) => setTimeout(resolve, 10))
    await session.stop()
    session = start()
  }
  sh("echo mine > pad/1")
  const before = tree()
  await session.command(0, "echo x > pad/2; rm pad/1199")
  expect((await session.undo(0)).restored.toSorted()).toEqual(["pad/1199", "pad/2"])
  expect([tree(), await session.warnings()]).toEqual([before, []])
})
