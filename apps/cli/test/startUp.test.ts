import * as Fs from "node:fs"
import Module from "node:module"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { BIN, copyProgram, hasBubblewrap, project, provider } from "./fixture.ts"

/**
 * Before raising this, look for a static import of something heavy, and for an Effect module that is used as a value,
 * as in `const { Struct } = Schema`. Anywhere in the program, that puts the whole module into the start-up chunk.
 */
const MAX_ONE_TURN_BYTES = 990_000

const hasCompileCache = "enableCompileCache" in Module

/** A copy of the program that has never run. */
const installed = () => {
  const { mortise, root } = project()
  const program = join(dirname(root), "program")
  copyProgram(program)
  const run = (args, env) => mortise(args, { bin: join(program, "bin.js"), env })
  return { beside: dirname(root), compiled: join(program, "compiled"), run }
}

/** Runs the program with a script that reports a value as the process exits. */
const observe = async (expression, run) => {
  const { root } = project({
    "observe.cjs":
      `process.on("exit", () => require("fs").writeFileSync(__dirname + "/seen", JSON.stringify(${expression})))`
  })
  const outcome = await run({ NODE_OPTIONS: `--require ${root}/observe.cjs` })
  return { ...outcome, seen: JSON.parse(Fs.readFileSync(`${root}/seen`, "utf8")) }
}

it("loads little for one turn", async () => {
  const { flags } = await provider(() => ({ text: "Hello." }))
  const run = await observe("Object.keys(require.cache)", (env) => project().mortise(["-p", "go", ...flags], { env }))
  expect(run).toMatchObject({ status: 0, stdout: "Hello.\n" })
  expect(run.seen).toContainEqual(expect.stringMatching(/main\.js$/))
  expect(run.seen.reduce((sum, file) => sum + Fs.statSync(file).size, 0)).toBeLessThan(MAX_ONE_TURN_BYTES)
})

it("keeps compiled code among its own files where Node can, and none in the temporary folder", async () => {
  const { beside, compiled, run } = installed()
  const temporary = Fs.mkdtempSync(join(beside, "tmp"))
  expect(await run(["--version"], { TMPDIR: temporary })).toMatchObject({ status: 0 })
  const kept = Fs.existsSync(compiled) ? Fs.readdirSync(compiled, { recursive: true }) : []
  expect(kept.length > 1).toBe(hasCompileCache)
  expect(Fs.readdirSync(temporary)).toEqual([])
})

it("runs where it is told to keep no cache, or cannot", async () => {
  const { compiled, run } = installed()
  const version = { status: 0, stderr: "", stdout: expect.stringMatching(/\d+\.\d+/) }
  expect(await run(["--version"], { NODE_DISABLE_COMPILE_CACHE: "1" })).toMatchObject(version)
  expect(Fs.existsSync(compiled)).toBe(false)
  Fs.writeFileSync(compiled, "")
  expect(await run(["--version"])).toMatchObject(version)
})

it.skipIf(!hasBubblewrap)("lets no sandboxed command write compiled code, even in a writable folder", async () => {
  const { home, root, runTools } = project()
  copyProgram(join(root, "program"))
  Fs.symlinkSync(join(dirname(Fs.realpathSync(BIN)), "../node_modules"), join(dirname(home), "node_modules"))
  const { results } = await runTools(
    ["touch ordinary", "mkdir -p program/compiled && touch program/compiled/planted"],
    ["--profile", "trusted", "--sandbox", "on"],
    { bin: join(root, "program/bin.js") }
  )
  expect(results[1].content).toContain("Read-only file system")
  expect([Fs.existsSync(join(root, "ordinary")), Fs.existsSync(join(root, "program/compiled/planted"))]).toEqual([
    true,
    false
  ])
})

it("turns V8's tiering off while the shell grammar is compiled, and on again", async () => {
  const { mortise, root } = project({
    "flags.cjs": 'require("v8").setFlagsFromString = (flag) => console.error(flag)'
  })
  const env = { NODE_OPTIONS: `--require ${root}/flags.cjs` }
  const { stderr } = await mortise(["check-command", "for n in 1 2; do echo $n; done"], { env })
  expect(stderr.match(/.*tier-up/g)).toEqual(["--no-wasm-tier-up", "--wasm-tier-up"])
})

it("has V8 compile every function only of the start-up chunk, and only for a cache", async () => {
  const { mortise, root } = project({
    "flags.cjs": 'require("v8").setFlagsFromString = (flag) => console.error(flag)'
  })
  const flagsWith = async (env) =>
    (await mortise(["--version"], { env: { NODE_OPTIONS: `--require ${root}/flags.cjs`, ...env } })).stderr
  expect(await flagsWith({})).toBe(hasCompileCache ? "--no-lazy\n--lazy\n" : "")
  expect(await flagsWith({ NODE_DISABLE_COMPILE_CACHE: "1" })).toBe("")
})
