import { call, hasBubblewrap, start } from "#sdk/fixture.ts"
import { fromRoot, processesIn, works } from "#sdk/programs.ts"
import { makeTempFolder, scriptedModel } from "@mortise/testing"
import { spawnSync } from "node:child_process"
import { mkdirSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"

const open = async (files, options) => {
  const agent = await start(files, options)
  return {
    ...agent,
    debug: (program, args) => agent.output("debug_start", { program, wait_ms: 50_000, ...args }),
    control: (action, args) => agent.output("debug_control", { action, wait_ms: 50_000, ...args }),
    evaluate: (expression, args) => agent.output("debug_evaluate", { expression, ...args })
  }
}

const idIn = (text, label, after = "") => Number(new RegExp(`${after}.*\\[${label} (\\d+)`).exec(text)?.[1])
const goCache = spawnSync("go", ["env", "GOCACHE"], { encoding: "utf8" }).stdout?.trim()
// Go makes it on first use, which it cannot do inside the sandbox.
if (goCache) mkdirSync(goCache, { recursive: true })
/** Only the program is built for debugging, so that the standard library is the one that go test has cached. */
const buildFlags = ["-gcflags=all=", "-gcflags=-N -l"]

/** Each adds up 0 to 3 and prints the sum. Given "throw" it throws, and given "spin" it never ends. */
const PROGRAMS = [
  {
    name: "debugpy",
    isMissing: !works("python3", "-c", "import debugpy"),
    program: "main.py",
    source: `import sys
def add(a, b):
    box = {"inner": [a, b]}
    return a + b  # break
total = 0
while sys.argv[1] == "spin": total += 1
for i in range(4):
    total = add(total, i)  # call
print("total", total, sys.argv[1])
if sys.argv[1] == "throw": raise ValueError("no wood")
`
  },
  {
    name: "Delve",
    isMissing: !works("dlv", "version") || !goCache,
    program: "main.go",
    files: { "go.mod": "module shop\n\ngo 1.21\n" },
    source: `package main
import "os"
func add(a, b int) int {
	box := struct{ inner []int }{[]int{a, b}}
	return a + box.inner[1] // break
}
func main() {
	mode := os.Args[1]
	total := 0
	for mode == "spin" { total++ }
	for i := 0; i < 4; i++ {
		total = add(total, i) // call
	}
	println("total", total, mode)
	if mode == "throw" { panic("no wood") }
}
`
  },
  {
    name: "Node",
    program: "a b[é].cjs",
    source: `function add(a, b) {
  const box = { inner: [a, b] }
  return a + b // break
}
let total = 0
while (process.argv[2] === "spin") total++
for (let i = 0; i < 4; i++) {
  total = add(total, i) // call
}
console.log("total", total, process.argv[2])
if (process.argv[2] === "throw") throw new Error("no wood")
`.replaceAll("\n", "\r\n")
  }
]

for (const { files, isMissing, name, program, source } of PROGRAMS) {
  const lineOf = (mark) => source.split("\n").findIndex((line) => line.trim().endsWith(mark)) + 1
  const openIn = (mode) =>
    open(
      { ...files, [program]: source },
      {
        // With a cache of its own, Go would build its runtime anew.
        sandbox: { mode, writable: goCache ? [goCache] : [] },
        debug: { adapters: { delve: { launch: { env: { GOCACHE: goCache }, buildFlags } } } }
      }
    )

  it.skipIf(isMissing)(`${name} stops, shows, evaluates, steps and runs to the end`, async () => {
    const { control, debug, evaluate, output, root } = await openIn(hasBubblewrap ? "on" : "off")
    const stop = await debug(program, { args: ["$x y"], breakpoints: [{ line: lineOf("break"), condition: "b == 2" }] })
    expect(stop).toContain(`add at ${program}:${lineOf("break")} `)
    expect(stop).toMatch(/^Stopped in thread \d+: breakpoint[^]*>\d+\t\s+return[^]*a = 1.*\n {2}b = 2/)

    const stack = await output("debug_get_stack_trace", { thread_id: 1, levels: 2 })
    expect(stack.split("\n")[1]).toContain(`${program}:${lineOf("call")} `)
    expect(await evaluate("i * 21", { frame_id: idIn(stack, "frame_id", "#1") })).toMatch(/^42\b/)
    expect(await evaluate("nowhere")).toContain("nowhere")
    const parts = (text, after) => output("debug_get_variables", { reference: idIn(text, "reference", after) })
    expect(await parts(await parts(await output("debug_get_variables", {}), "box ="), "inner")).toMatch(/1\]? = 2/)

    expect(await control("step_out")).not.toContain("add at")
    expect(await evaluate("b", { frame_id: 99_999 })).toContain("There is no frame_id")
    expect(await control("continue", { breakpoints: [{ line: lineOf("call") }] })).toContain(`>${lineOf("call")}\t`)
    expect(await control("set_breakpoints", { breakpoints: [] })).not.toContain("Breakpoints")
    expect(await control("step_into")).toContain("add at")
    expect(await control("step_over")).toMatch(/: step\.\n.*add at/)
    expect(await control("continue")).toBe("The program exited with code 0.\nOutput:\ntotal 6 $x y")
    expect(processesIn(root)).toEqual([])
    expect(await output("debug_get_stack_trace", {})).toContain("Run it again")
  }, 120_000)

  it.skipIf(isMissing)(`${name} stops at an exception, and pauses a program that never ends`, async () => {
    const { control, debug, evaluate, output, root } = await openIn("off")
    expect(await debug(program, { args: ["throw"] })).toMatch(/: exception\.\n.*no wood[^]*>\d+\t.*no wood/)
    expect(await debug(program, { args: ["spin"], wait_ms: 0 })).toContain("is running")
    expect(await evaluate("1")).toContain("Pause it")
    expect(await control("pause")).toMatch(/^Stopped/)
    expect(await output("debug_get_state", {})).toMatch(/^Stopped/)
    expect(await control("stop")).toBe("The program was stopped.")
    expect(processesIn(root)).toEqual([])
  }, 120_000)
}

it("follows source maps, pages a long list, and reports breakpoints that are not set", async () => {
  const { control, debug, evaluate, output, root } = await open({
    "package.json": '{ "type": "module" }',
    "src/main.ts":
      "type A = 1\ntype B = 2\nconst list = Array.from({ length: 500 }, (_, at) => at)\n\nconsole.log(list[3])\n",
    "unused.js": "1"
  })
  spawnSync(fromRoot("node_modules/.bin/tsc"), "src/main.ts --outDir dist --sourceMap --noCheck".split(" "), {
    cwd: root
  })
  const breakpoints = [
    { path: "src/main.ts", line: 4 },
    { path: "unused.js", line: 1 },
    { path: "src/main.ts", line: 3, condition: "a ==(" }
  ]
  const stop = await debug("dist/main.js", { breakpoints })
  for (const part of ["at src/main.ts:5", "main.ts:4 moved to line 5", "unused.js:1 is not set", "does not parse"]) {
    expect(stop).toContain(part)
  }
  const reference = idIn(await evaluate("list"), "reference")
  expect(await output("debug_get_variables", { reference, start: 498 })).toBe("  498 = 498\n  499 = 499")
  expect(await control("continue")).toMatch(/code 0[^]*Output:\n3$/)
})

it("debugs an ES module whose class has private members, and shows its this", async () => {
  const { debug, evaluate } = await open({
    "a.mjs": "class Saw {\n  #teeth = 3\n  cut(n) {\n    return n * this.#teeth\n  }\n}\nnew Saw().cut(2)\n"
  })
  expect(await debug("a.mjs", { breakpoints: [{ line: 4 }] })).toMatch(/Locals:\n {2}this = Saw .*\n {2}n = 2\n/)
  expect(await evaluate("{ n, teeth: this.#teeth }")).toMatch(/^\{n: 2, teeth: 3\}/)
})

it("bounds output, lets a forked child run, and ends what the program leaves behind", async () => {
  const { debug, root } = await open({
    "child.js": "process.send(1); setInterval(() => {}, 1000)",
    "main.js": `require("child_process").fork("child.js", { detached: true }).on("message", () =>
      process.stdout.write("x".repeat(100000) + "end", () => process.exit(7)))`
  })
  expect(await debug("main.js")).toMatch(/^The program exited with code 7.\nOutput:\n\[89.7 KiB .*\]\nx{8189}end$/)
  expect(processesIn(root)).toEqual([])
})

it("ends a sub-agent's program with its task", async () => {
  const script = [
    call("task", { description: "Look" }),
    call("debug_start", { program: "a.js", wait_ms: 0 }),
    { text: "Seen." },
    { text: "Done." }
  ]
  const model = scriptedModel(script)
  const { output, root, run } = await open({ "a.js": "setInterval(() => {}, 1000)" }, { model: model.layer })
  expect((await run("Go")).text).toBe("Done.")
  expect(JSON.stringify(model.requests[2])).toContain("The program is running")
  expect(await output("debug_get_state", {})).toBe("No program is being debugged.")
  await expect.poll(() => processesIn(root), { timeout: 20_000 }).toEqual([])
})

it("says what is wrong, and how to install what is missing", async () => {
  const bin = makeTempFolder({ bash: { symlink: "/bin/bash" } })
  onTestFinished(bin.remove)
  const adapters = { dying: { command: "echo no licence >&2; exit 4", extensions: ["toy"] } }
  const files = { "a.py": "1\n", "a.go": "", "a.txt": "", "a.toy": "" }
  const { control, debug } = await open(files, { env: { PATH: bin.root }, debug: { adapters } })
  expect(await control("continue")).toContain("Start one with debug_start")
  for (
    const [program, args, answer] of [
      ["a.py", {}, "pip install debugpy"],
      ["a.go", {}, "go install github.com/go-delve"],
      ["a.txt", {}, "Give one of dying, debugpy, delve, node"],
      ["a.py", { adapter: "gdb" }, "no such adapter"],
      ["b.py", {}, "does not exist"],
      ["../a.py", {}, "outside the workspace"],
      ["a.py", { breakpoints: [{ line: 2 }] }, "which has 1 line"],
      ["-m pytest", { breakpoints: [{ line: 2 }] }, "needs a path"],
      ["a.toy", {}, "ended. [exit code 4]\nno licence"]
    ]
  ) expect(await debug(program, args)).toContain(answer)
})

it("gives up on an adapter that never answers", async () => {
  const adapters = { node: { command: "sleep 600" } }
  const { debug, root } = await open({ "a.js": "" }, { debug: { adapters, timeoutMs: 200 } })
  expect(await debug("a.js")).toContain("did not launch the program within 0.2 s")
  expect(processesIn(root)).toEqual([])
})

it("asks before it runs code, and not before it looks or stops", async () => {
  const asked = []
  const approve = ({ input, tool }) => (asked.push(input.action ?? tool), { type: "once" })
  const { control, debug, evaluate, output } = await open(
    { "a.js": "let a = 1\na++\n" },
    { profile: "standard", sandbox: { mode: "off" }, approve }
  )
  expect(await debug("a.js", { stop_on_entry: true })).toContain(": entry.")
  for (const tool of ["debug_get_state", "debug_get_stack_trace", "debug_get_variables"]) await output(tool, {})
  await control("set_breakpoints", { breakpoints: [{ line: 2 }] })
  await control("step_over")
  await evaluate("a")
  await control("set_breakpoints", { breakpoints: [{ line: 2, condition: "a" }] })
  await control("stop")
  expect(asked).toEqual(["debug_start", "step_over", "debug_evaluate", "set_breakpoints"])
})
