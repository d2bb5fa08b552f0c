/** Terminals and jobs, which go on while the files around them change, and the sockets of the host. */
import { hasBubblewrap } from "#sdk/fixture.ts"
import { startConfined, TESTS } from "#sdk/sandboxFixture.ts"
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { describe, expect, it, onTestFinished, vi } from "vitest"

const until = (test) => vi.waitUntil(test, { timeout: 20_000, interval: 50 })

/** A job of the project's tests, which does `suite` once `go` is called. */
const startJob = async (suite, options) => {
  const agent = await startConfined(options)
  Fs.writeFileSync(agent.at("../suite"), `touch up; until [ -e ../go ]; do sleep .05; done; ${suite}`)
  await agent.ok("background_bash", { command: TESTS })
  await until(() => agent.exists("up"))
  return {
    ...agent,
    go: () => agent.sh("touch ../go"),
    end: () => agent.ok("task_status", { job_id: "job-1", wait_ms: 20_000 })
  }
}

describe.skipIf(!hasBubblewrap)("a job", () => {
  it("cannot write git's settings after the user has changed them", async () => {
    const { end, go, read, sh } = await startJob("echo '[core] fsmonitor = x' >> .git/config")
    sh("git config user.name Other")
    go()
    expect(await end()).toContain("Read-only")
    expect(read(".git/config")).not.toContain("fsmonitor")
  })

  it("leaves no hook in a new repository while it runs on", async () => {
    const { exists, go } = await startJob("repo x; plant x/.git/hooks/pre-commit; sleep 60")
    go()
    await until(() => exists("x/.git/hooks/pre-commit.blocked"))
    expect(exists("x/.git/hooks/pre-commit")).toBe(false)
  })

  it("is ended when a protected file is replaced", async () => {
    const { end, sh } = await startJob("", { files: { ".mcp.json": "{}" } })
    sh("echo '{ }' > new; mv new .mcp.json")
    expect(await end()).toContain("since .mcp.json was made or replaced")
  })

  it.each([
    [["write_file", { path: ".mcp.json", content: "{}" }], ".mcp.json"],
    [["bash", { command: "git clone -q . copy" }], "copy/.git/HEAD"]
  ])("gives way to what is approved: %j", async (call, made) => {
    const { end, exists, ok } = await startJob("", { answer: "once" })
    await ok(...call)
    expect(await end()).toContain("The sandbox ended it")
    expect(exists(made)).toBe(true)
  })
})

describe.skipIf(!hasBubblewrap)("a terminal", () => {
  const open = async (options) => {
    const agent = await startConfined({ answer: "session", ...options })
    await agent.ok("terminal", { action: "start", session_id: "t" })
    const type = (command) => agent.call("terminal", { action: "execute", session_id: "t", command })
    return { ...agent, type: async (command) => (await type(command)).content }
  }

  it("commits, and goes on after an ordinary change to git's settings, but can add no program to them", async () => {
    const { exists, read, sh, type } = await open()
    sh("git config user.name Other")
    expect(await type("git commit -q --allow-empty -m second")).toContain("[exit code 0]")
    await type("git config core.fsmonitor x")
    await until(() => exists(".git/config.blocked"))
    expect(read(".git/config")).toMatch(/Other/)
    expect(read(".git/config")).not.toContain("fsmonitor")
  })

  it("goes on after it has made a repository", async () => {
    const { type } = await open({ init: false })
    await type("git init -q")
    expect(await type("git commit -q --allow-empty -m first")).toContain("[exit code 0]")
  })

  it("gets no further line once it has lost a protection", async () => {
    const { read, sh, type } = await open({ files: { ".mcp.json": "{}" } })
    sh("echo mine > new; mv new .mcp.json")
    expect(await type("echo planted > .mcp.json")).toContain("The sandbox ended it")
    expect(read(".mcp.json")).toBe("mine\n")
  })
})

describe.skipIf(!hasBubblewrap)("a Unix socket", () => {
  const serve = (path) =>
    `require("net").createServer((s) => s.end("reached")).listen("${path}", () => console.log("up"))`
  const connect = (path) =>
    `node -e 'require("net").connect("${path}").on("data", (data) => console.log(String(data)))'`

  it.each([
    ["beside the project", "../own.sock", true],
    ["in the project", "own.sock", true],
    ["bound by a relative name", "own.sock", false]
  ])("of the host cannot be reached: %s", async (_, name, isAbsolute) => {
    const { at, root, runSuite, sh } = await startConfined()
    const server = spawn(process.execPath, ["-e", serve(isAbsolute ? at(name) : name)], { cwd: root })
    onTestFinished(() => void server.kill())
    await once(server.stdout, "data")
    expect(sh(connect(name))).toBe("reached\n")
    expect(await runSuite(connect(name))).toMatch(/ECONNREFUSED|ENOTSOCK|EACCES|EROFS/)
  })

  it("of the session's own job can", async () => {
    const { exists, go, runSuite } = await startJob(`node -e '${serve("job.sock")}'`)
    go()
    await until(() => exists("job.sock"))
    expect(await runSuite(connect("job.sock"))).toBe("reached\n[exit code 0]")
  })
})
