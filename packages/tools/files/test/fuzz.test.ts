import { start } from "#sdk/fixture.ts"
import { damagedText, runs } from "#sdk/mutations.ts"
import fc from "fast-check"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { expect, it } from "vitest"

const envelope = (body) => `*** Begin Patch\n${body}\n*** End Patch`

const contentOf = (folder) =>
  Object.fromEntries(
    Fs.readdirSync(folder, { withFileTypes: true }).map((entry) => {
      const path = Path.join(folder, entry.name)
      const read = entry.isSymbolicLink() ? Fs.readlinkSync : entry.isFile() ? Fs.readFileSync : contentOf
      return [entry.name, read(path, "latin1")]
    })
  )

it("changes nothing when it refuses, and never anything outside the root or in .git", async () => {
  const { callTool, root } = await start({
    "../outside/a.py": "def f():\n  one\n",
    ".git/config": "def f():\n  one\n"
  })
  const outside = Path.resolve(root, "../outside")
  const reset = () => {
    for (const name of Fs.readdirSync(root)) if (name !== ".git") Fs.rmSync(`${root}/${name}`, { recursive: true })
    Fs.mkdirSync(`${root}/src`)
    for (const name of ["a.py", "src/a.py"]) Fs.writeFileSync(`${root}/${name}`, "def f():\n  one\n\ndef g():\n  two")
    const links = { out: "../outside", link: "../outside/a.py", dangling: "../outside/new", loop: "loop", git: ".git" }
    for (const [name, target] of Object.entries(links)) Fs.symlinkSync(target, `${root}/${name}`)
  }
  const guarded = () => [
    contentOf(outside),
    contentOf(`${root}/.git`),
    Fs.readdirSync(`${root}/..`).filter((name) => name !== "home")
  ]

  const part = fc.constantFrom(..."a.py new src . .. out link dangling loop git .git .GIT config outside".split(" "))
  const path = fc.oneof(
    {
      weight: 2,
      arbitrary: fc.constantFrom("a.py", "src/a.py", "new", "src/new/b", `${outside}/a.py`, `${root}/a.py`)
    },
    fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join("/"))
  )
  const chunk = fc.constantFrom("@@ def f():\n-  one\n+  1", " def f():\n+  0", "-  two\n+  2\n*** End of File", "+end")
  const section = fc.oneof(
    path.map((name) => `*** Add File: ${name}\n+new`),
    path.map((name) => `*** Delete File: ${name}`),
    fc.tuple(path, chunk).map(([name, lines]) => `*** Update File: ${name}\n${lines}`),
    fc.tuple(path, path, chunk).map(([name, to, lines]) => `*** Update File: ${name}\n*** Move to: ${to}\n${lines}`)
  )
  const body = fc.array(section, { minLength: 1, maxLength: 3 }).map((all) => all.join("\n"))
  const damaged = damagedText(body, ["@@", "+", "-", "*** ", "*** End of File", "*** End Patch", "./"])
  // Whatever the tool does, no path may lead beyond the test's own folder.
  const patches = fc.oneof(body, damaged.filter((text) => !/:\s*[/\\]/.test(text)))
    .filter((text) => !/\.\..*\.\./.test(text))

  const untouched = guarded()
  const outcomes = new Set()
  let isDirty = true
  await fc.assert(
    fc.asyncProperty(patches.map(envelope), async (patch) => {
      if (isDirty) reset()
      const before = contentOf(root)
      const { isError } = await callTool("apply_patch", { patch })
      isDirty = !isError
      outcomes.add(isError)
      expect(isError ? contentOf(root) : before).toEqual(before)
      expect(guarded()).toEqual(untouched)
    }),
    runs(150)
  )
  expect(outcomes.size).toBe(2)
}, 0)
