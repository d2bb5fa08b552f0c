import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { expect, it } from "vitest"
import { COMMIT, hasGit, lists, NOTHING, padding, project } from "./fixture.ts"

const killWhen = async ({ home, root }, isDue, ...words) => {
  const child = spawn(process.execPath, [`${import.meta.dirname}/victim.js`, root, home, ...words], {
    stdio: "inherit"
  })
  const exited = once(child, "exit")
  while (child.exitCode === null && !isDue()) await new Promise((resolve) => setTimeout(resolve, 1))
  child.kill("SIGKILL")
  await exited
}

/** Whether the victim has shown that it is alive since its command made "done". */
const hasBeaten = ({ folder, home }) => {
  if (!Fs.existsSync(`${home}/done`)) return false
  const [marker] = Fs.readdirSync(`${folder}/undo/open`)
  return Fs.statSync(`${home}/done`).mtimeMs < Fs.statSync(`${folder}/undo/open/${marker}`).mtimeMs
}

it("takes back a killed command's changes, and names those that may be the user's", async () => {
  const made = project({ "a": "a", "both": "b", "d/gone": "g", "e/gone": "g", "mine": "m", "u/f": "f" })
  const { read, sh, start, tree } = made
  await killWhen(
    made,
    () => hasBeaten(made),
    "echo 2 > a; echo 2 > both; rm d/gone; mkdir n; echo 2 > n/new; touch ../home/done"
  )
  sh("printf user > both; printf user > mine; rm e/gone; mv u v")
  const { conflicts, removed, restored } = await start().undo(1)
  expect([restored, removed]).toEqual([["a", "d/gone"], ["n/new"]])
  expect(conflicts.map(({ path }) => path)).toEqual(["both", "e/gone", "mine", "u", "u/f", "v/f"])
  expect(["a", "d/gone", "both", "mine", "v/f"].map(read)).toEqual(["a", "g", "user", "user", "f"])
  expect(tree()).not.toHaveProperty("n")
})

it("takes back a killed file tool's change around a later edit", async () => {
  const made = project({ a: "1\n2\n3\n" })
  await killWhen(made, () => made.read("a") === "one\n2\n3\n", String.raw`printf 'one\n2\n3\n' > a`, "one\n2\n3\n")
  made.sh("echo 4 >> a")
  expect(lists(await made.start().undo(1))).toEqual({ ...NOTHING, merged: ["a"] })
  expect(made.read("a")).toBe("1\n2\n3\n4\n")
})

it.each(["one", "another"])("finishes an undo that was killed when session %s starts", async (session) => {
  const made = project({ ...padding(200), "gone/file": "" })
  const before = made.tree()
  await made.start().command(1, "rm -r gone; for f in pad/*; do echo changed > $f; done")
  const after = made.tree()
  await killWhen(made, () => made.read("pad/1") === "1\n", "undo")
  const cutOff = made.tree()
  for (const path in padding(200)) expect([before[path], after[path]]).toContain(cutOff[path])
  await made.start(session).resume(0)
  expect(made.tree()).toEqual(before)
  expect(await made.start().resume(7)).toMatchObject({ type: "undo", position: 1, files: { conflicts: [] } })
  expect(await made.start().resume(8)).toBeUndefined()
  await made.start().redo(1)
  expect(made.tree()).toEqual(after)
})

it.skipIf(!hasGit)("takes back a killed command's commit", async () => {
  const made = project({ a: "1\n" })
  made.sh(`git init -q; ${COMMIT}`)
  const head = made.sh("git rev-parse HEAD")
  const commit = "echo 2 > a; git -c user.name=t -c user.email=t@example.com commit -qam two; touch ../home/done"
  await killWhen(made, () => hasBeaten(made), commit)
  expect((await made.start().undo(1)).conflicts).toEqual([])
  expect([made.sh("git rev-parse HEAD; git status -s"), made.read("a")]).toEqual([head, "1\n"])
})
