import { layerTools } from "#sdk"
import { hasBubblewrap, start } from "#sdk/fixture.ts"
import { InfrastructureError, Sandbox, SessionLog, Workspace } from "@mortise/core"
import { hooks as hooksPart } from "@mortise/policy"
import { makeTempFolder } from "@mortise/testing"
import { Effect, ManagedRuntime, Scope } from "effect"
import * as Fs from "node:fs"
import { expect, it, onTestFinished } from "vitest"

/** An agent with hooks around its calls. They run in the real sandbox layer, and have a log of their own. */
const withHooks = async (hooks, { mode = "off", sandbox } = {}) => {
  const folder = makeTempFolder()
  const options = { cwd: folder.root, home: folder.home, sandbox: { mode } }
  const runtime = ManagedRuntime.make(layerTools(options))
  onTestFinished(() => runtime.dispose().finally(() => folder.remove()))
  const events = []
  await runtime.runPromise(
    Scope.provide(SessionLog.use((log) => log.subscribe((it) => events.push(it))), runtime.scope)
  )
  const stages = Effect.all(hooksPart(hooks).stages)
  const { followUp: after, guard: before } = await runtime.runPromise(
    sandbox ? Effect.provideService(stages, Sandbox, sandbox) : stages
  )
  const { callTool, events: logged } = await start({}, { ...options, middleware: [before, after] })
  const { root } = await runtime.runPromise(Workspace)
  return {
    callTool,
    write: (content = "text") => callTool("write_file", { path: "a.txt", content }),
    read: (name) => Fs.existsSync(`${root}/${name}`) ? Fs.readFileSync(`${root}/${name}`, "utf8") : undefined,
    events,
    logged
  }
}

it("gives hooks the call as JSON, and never as shell text", async () => {
  const { read, write } = await withHooks({ before: [{ command: "cat > in" }], after: [{ command: "cat > out" }] })
  const content = `'"$(touch made)\`touch made\`\n${"語".repeat(100_000)}`
  const result = await write(content)
  const call = { tool: "write_file", input: { path: "a.txt", content }, paths: ["a.txt"] }
  expect([JSON.parse(read("in")), JSON.parse(read("out"))]).toEqual([call, { ...call, result }])
  expect([result.isError, read("made")]).toEqual([false, undefined])
})

const broken = { run: () => Effect.fail(new InfrastructureError({ message: "No bash." })) }

it.each([
  [{ command: "echo Not today >&2; exit 2" }, /Not today\n\[exit code 2\]$/],
  [{ command: "sleep 30", timeoutMs: 50 }, /Timed out after 50 ms/],
  [{ command: "./missing" }, /exit code 127/],
  [{ command: "kill -9 $$" }, /SIGKILL|137/],
  [{ command: "true\0" }, /could not start/],
  [{ command: "seq 200000; false" }, /:\n1\n2\n.{1,2050}left out.{1,2050}200000\n\[exit code 1\]$/s],
  [{ command: "true" }, /could not start. No bash/, broken]
])("refuses a call by %j", async (hook, reason, sandbox) => {
  const { events, read, write } = await withHooks({ before: [hook, { command: "touch later" }] }, { sandbox })
  expect(await write()).toEqual({ isError: true, content: expect.stringMatching(reason) })
  expect([read("a.txt"), read("later")]).toEqual([undefined, undefined])
  expect(events).toMatchObject([
    { type: "decision", tool: "write_file", allowed: false, by: "settings", reason: expect.stringMatching(reason) }
  ])
})

it("matches the tool that is really called", async () => {
  const { callTool, write } = await withHooks({ before: [{ command: "false", tools: ["MK*"] }] })
  expect((await write("x".repeat(500_000))).isError).toBe(false)
  expect((await callTool("use_tool", { name: "mkdir", args: { path: "b" } })).content).toMatch(/^Denied/)
})

it("adds what later hooks say, and tells that the call ran when one fails", async () => {
  const { logged, read, write } = await withHooks({
    after: [{ command: "echo Bad style; false" }, { command: "cat a.txt" }]
  })
  const { content, isError } = await write()
  expect(content).toMatch(/^The call did run.*Bad style\n\[exit code 1\].*own result:.*a\.txt.*`cat a\.txt`:\ntext$/s)
  expect([isError, read("a.txt")]).toEqual([true, "text"])
  expect((await logged()).at(-1)).toMatchObject({ type: "tool_result", isError: true, applied: true })
})

it("runs no later hook for a call that could not be carried out", async () => {
  const { callTool, read } = await withHooks({ after: [{ command: "touch ran" }] })
  expect([(await callTool("read_file", { path: "gone" })).isError, read("ran")]).toEqual([true, undefined])
})

it.skipIf(!hasBubblewrap).each([[false, undefined], [true, "write_file"]])(
  "lets a hook write outside the root if unsandboxed is %s",
  async (unsandboxed, written) => {
    const hook = { command: "grep -o write_file | tee inside > ../outside", unsandboxed }
    const { read, write } = await withHooks({ before: [hook] }, { mode: "on" })
    await write()
    expect(read("../outside")?.trim()).toBe(written)
  }
)
