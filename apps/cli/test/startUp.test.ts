import * as Fs from "node:fs"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { copyProgram, project, provider } from "./fixture.ts"

/**
 * Before raising this, look for a static import of something heavy, and for an Effect module that is used as a value,
 * as in `const { Struct } = Schema`. Anywhere in the program, that puts the whole module into the start-up chunk.
 */
const MAX_ONE_TURN_BYTES = 800_000

/** A copy of the program that has never run. */
const installed = () => {
  const { mortise, root } = project()
  const program = join(dirname(root), "program")
  copyProgram(program)
  const compiled = join(program, "compiled")
  const run = (args, env) => mortise(args, { bin: join(program, "bin.js"), env })
  const cache = (name = "") => join(compiled, Fs.readdirSync(compiled)[0], name)
  return { program, compiled, run, cache }
}

it("loads little for one turn, and adds what that compiled to the cache once", async () => {
  const { cache, program, run } = installed()
  const { flags } = await provider(() => ({ text: "Hello." }))
  await run(["--version"])
  const first = Fs.readFileSync(cache("main.js.v8"))

  expect(await run(["-p", "go", ...flags])).toMatchObject({ status: 0, stdout: "Hello.\n" })
  const second = Fs.statSync(cache("main.js.v8"))
  expect(second.size).toBeGreaterThan(first.length)
  const loaded = Fs.readdirSync(cache()).flatMap((name) => /^.+(?=\.v8$)/.exec(name) ?? [])
  expect(loaded.reduce((sum, name) => sum + Fs.statSync(join(program, name)).size, 0)).toBeLessThan(MAX_ONE_TURN_BYTES)

  expect(await run(["-p", "go", ...flags])).toMatchObject({ status: 0, stdout: "Hello.\n" })
  expect(Fs.statSync(cache("main.js.v8")).mtimeMs).toBe(second.mtimeMs)

  // As a run at the same time might.
  Fs.writeFileSync(cache("main.js.v8"), first)
  await run(["-p", "go", ...flags])
  expect(Fs.statSync(cache("main.js.v8")).size).toBeGreaterThan(first.length)
})

it("never runs a cache that is damaged, or is of another source of the same length", async () => {
  const { cache, program, run } = installed()
  const change = (file, to) => Fs.writeFileSync(file, Fs.readFileSync(file, "latin1").replace("A coding", to), "latin1")
  const { stdout } = await run(["--help"])
  expect(Fs.readFileSync(cache("main.js.v8"), "latin1")).toContain("A coding agent")

  change(cache("main.js.v8"), "A broken")
  expect((await run(["--help"])).stdout).toBe(stdout)
  expect(Fs.readFileSync(cache("main.js.v8"), "latin1")).toContain("A coding agent")

  change(join(program, "main.js"), "A better")
  expect((await run(["--help"])).stdout).toContain("A better agent")
})

it("keeps the caches of few versions of Node, and few of the files that killed runs leave", async () => {
  const { compiled, run } = installed()
  const leave = (path, seconds) => {
    Fs.mkdirSync(path, { recursive: true })
    Fs.utimesSync(path, seconds, seconds)
  }
  for (const version of [1, 2, 3, 4, 5]) leave(join(compiled, `v0.${version}`), version)
  await run(["--version"])
  const folders = Fs.readdirSync(compiled).toSorted()
  expect(folders).toEqual(["v0.3", "v0.4", "v0.5", expect.any(String)])

  const own = join(compiled, folders[3])
  Fs.rmSync(own, { recursive: true })
  for (let pid = 0; pid < 250; pid++) leave(join(own, `0${pid}.draft`), pid)
  await run(["--version"])
  expect(Fs.readdirSync(own).filter((name) => !name.endsWith(".v8"))).toHaveLength(200)
  expect(Fs.readdirSync(own)).toContain("main.js.v8")
})

it("runs where it is told to keep no cache, or cannot", async () => {
  const { compiled, run } = installed()
  const version = { status: 0, stderr: "", stdout: expect.stringMatching(/\d+\.\d+/) }
  expect(await run(["--version"], { NODE_DISABLE_COMPILE_CACHE: "1" })).toMatchObject(version)
  expect(Fs.existsSync(compiled)).toBe(false)
  Fs.writeFileSync(compiled, "")
  expect(await run(["--version"])).toMatchObject(version)
})
