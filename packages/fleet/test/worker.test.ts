import { Effect, Fiber } from "effect"
import * as Fs from "node:fs"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { readLog } from "../src/sessions/log.ts"
import { call, eventually, git, hasSandbox, startFleet } from "./fleetFixture.ts"

const write = (path, content) => call("write_file", { path, content })
const bash = (command, more = {}) => call("bash", { command, ...more })
const source = (session, path) => session.ask({ type: "query", name: "source", input: { path } })
const operation = (name, input = {}) => ({ type: "operation", name, input })
const STANDARD = { settings: {} }
const ONCE = { type: "approval", decision: "once" }

describe.skipIf(!hasSandbox)("a worker", () => {
  it("works in a clone, and the next worker has its files and can undo them", async () => {
    const fleet = await startFleet([write("b.txt", "two\n"), bash("echo three >> a.txt"), { text: "Done." }])
    const session = await fleet.startSession()
    const first = await fleet.startWorker()
    await session.send("prompt", { text: "Go.", user: "member" })
    await session.rests("completed")
    await first.drain()
    Fs.rmSync(first.home, { recursive: true })

    await fleet.startWorker({ times: { idleMs: 5000 } })
    expect((await session.events()).find(({ type }) => type === "user")).toMatchObject({ user: "member" })
    expect(await source(session, "a.txt")).toMatchObject({ text: "one\nthree\n" })
    const { branch } = await session.row()
    const push = async () => [
      (await session.ask({ type: "publish", push: true })).files,
      git(fleet.root, "diff", "--name-only", "main", branch)
    ]
    expect(await push()).toEqual([2, "a.txt\nb.txt\n"])
    expect(await session.ask(operation("undo"))).toMatchObject({ restored: ["a.txt"], removed: ["b.txt"] })
    expect(await session.ask({ type: "diff" })).toBe("")
    expect(await push()).toEqual([0, ""])
    expect(git(fleet.root, "status", "--short", "--branch")).toBe("## main\n")
  })

  it("has stored the files when it answers a revert, its return, or a second try of an undo", async () => {
    const fleet = await startFleet([bash("echo two >> a.txt"), { text: "Done." }])
    const session = await fleet.startSession()
    const { home } = await fleet.startWorker({ times: { idleMs: 60_000 } })
    await session.send("prompt", { text: "Go." })
    await eventually(async () => (await session.row()).state).toBe("completed")
    const saves = async () => (await fleet.run(readLog(session.id))).filter(({ save }) => save).length
    const stored = async (name, input) => {
      const before = await saves()
      const result = await session.ask(operation(name, input))
      expect(await saves(), `Saves after ${name}`).toBeGreaterThan(before)
      return result
    }

    const [{ path, version }] = (await session.ask(operation("diff"))).items
    await stored("revert", { path, version, force: true })
    const [{ id }] = (await session.ask(operation("diff"))).reverts
    await stored("unrevert", { revert: id })
    const file = Fs.readdirSync(`${home}/copies`, { recursive: true, encoding: "utf8" })
      .find((name) => name.endsWith("/a.txt"))
    Fs.writeFileSync(`${home}/copies/${file}`, "mine\n")
    expect((await stored("undo")).conflicts).toHaveLength(1)
    expect(await stored("undo", { retry: true, force: ["a.txt"] })).toMatchObject({ isRetry: true })
  })

  it("has stored the memory when it answers /memory forget", async () => {
    const fleet = await startFleet([])
    const session = await fleet.startSession()
    await fleet.startWorker({ times: { idleMs: 60_000 } })
    const saves = async () => (await fleet.run(readLog(session.id))).filter(({ save }) => save).length
    const { content } = await session.ask(
      operation("callTool", { name: "remember", arguments: { content: "Use oak." } })
    )
    const before = await saves()
    await session.send("prompt", { text: `/memory forget ${/memory (\w+)/.exec(content)[1]}`, expand: true })
    await eventually(session.events).toContainEqual(
      expect.objectContaining({ text: expect.stringContaining("Forgot") })
    )
    await eventually(saves).toBeGreaterThan(before)
  })

  it("does nothing that was asked for long ago by a server that is gone", async () => {
    const fleet = await startFleet([])
    const session = await fleet.startSession()
    await session.send("choose", { effort: "high" })
    await fleet.run(fleet.sql`UPDATE mortise_mail SET created = 0`)
    await fleet.startWorker()
    await session.rests("new")

    expect(await session.events()).toEqual([])
  })

  it("lets go of a session that waits, and any worker takes its answers", async () => {
    const questions = [{ question: "Which?", header: "Wood", options: [{ label: "oak" }, { label: "ash" }] }]
    const fleet = await startFleet([
      write("b.txt", "two\n"),
      call("use_tool", { name: "question", arguments: { questions } }),
      write("c.txt", "three\n"),
      { text: "Done." }
    ])
    const session = await fleet.startSession(STANDARD)
    const answerElsewhere = async (answer) => {
      const worker = await fleet.startWorker()
      const { live: { pending }, worker: holder } = await session.rests("waiting")
      expect([pending.length, holder]).toEqual([1, null])
      // A look at it resumes nothing.
      const { length } = await session.events()
      await source(session, "a.txt")
      expect((await session.rests("waiting")).live.pending).toEqual(pending)
      expect(await session.events()).toHaveLength(length)
      await worker.drain()
      await session.send("answer", { id: pending[0].id, answer, user: "member" })
    }
    await session.send("prompt", { text: "Go." })
    await answerElsewhere({ type: "approval", decision: "session" })
    await answerElsewhere({ type: "question", answers: [["ash"]] })
    await fleet.startWorker()
    await session.rests("completed")

    expect(await session.results()).toEqual(["b.txt", "ash", "c.txt"].map((word) => expect.stringContaining(word)))
    expect((await session.events()).filter(({ type }) => type === "answer")).toMatchObject([
      { user: "member" },
      { user: "member" }
    ])
    expect(fleet.provider.requests).toHaveLength(4)
  })

  it("runs a call that names an absolute path after a move, and takes its answer though the row has lost it", async () => {
    const rootOf = ({ body }) => /\S+\/work\/[\w-]+/.exec(body.messages[0].content)[0]
    const fleet = await startFleet([(asked) => write(`${rootOf(asked)}/b.txt`, "two\n"), { text: "Done." }])
    const session = await fleet.startSession(STANDARD)
    const first = await fleet.startWorker()
    await session.send("prompt", { text: "Go." })
    const [{ id }] = (await session.rests("waiting")).live.pending
    await first.drain()
    // As after a worker that died while it resumed the run.
    await fleet.run(fleet.sql`UPDATE mortise_sessions SET live = NULL`)
    await session.send("answer", { id, answer: ONCE })
    await fleet.startWorker({ home: first.home })
    await session.rests("completed")

    expect(await source(session, "b.txt")).toMatchObject({ text: "two\n" })
  })

  it("counts an answer once, though its worker was lost before it had noted that", async () => {
    const command = bash("echo begun; python3 -c pass; sleep 60")
    const fleet = await startFleet([command, command])
    const session = await fleet.startSession(STANDARD)
    await fleet.startWorker()
    await session.send("prompt", { text: "Go." })
    const { live } = await session.rests("waiting")
    await session.send("answer", { id: live.pending[0].id, answer: ONCE })
    await eventually(async () => (await session.row()).live.output.length).toBe(1)
    const { sql } = fleet
    await fleet.run(sql.withTransaction(Effect.gen(function*() {
      yield* sql`UPDATE mortise_sessions SET epoch = epoch + 1, live = ${JSON.stringify(live)}`
      const message = JSON.stringify(operation("answer", { id: live.pending[0].id, answer: ONCE }))
      yield* sql`UPDATE mortise_mail SET reply = NULL, message = ${message} WHERE sequence = 2`
    })))
    await session.rests("waiting")

    expect((await session.events()).filter(({ type }) => type === "decision")).toHaveLength(1)
  })

  it("takes an answer that comes just as it is about to let go", async () => {
    const fleet = await startFleet([write("b.txt", "two\n"), { text: "Done." }])
    const session = await fleet.startSession(STANDARD)
    await fleet.startWorker({ times: { idleMs: 60_000, waitingMs: 60_000 } })
    await session.send("prompt", { text: "Go." })
    await eventually(async () => (await session.row()).live.pending.length).toBe(1)
    const [{ id }] = (await session.row()).live.pending
    // The wait is over at the look that finds the answer.
    const [now, post] = [Date.now, session.send("answer", { id, answer: ONCE })]
    const clock = await post.then(() => vi.spyOn(Date, "now").mockImplementation(() => now() + 60_000))
    onTestFinished(() => clock.mockRestore())

    await eventually(async () => (await session.row()).state).toBe("completed")
    expect(await session.results()).toEqual([expect.stringContaining("b.txt")])
  })

  it("does not apply an approved change to a file that is no longer as it was", async () => {
    const edit = call("edit_file", { path: "made.log", old_string: "fixed", new_string: "mended" })
    const fleet = await startFleet([call("read_file", { path: "made.log" }), edit, { text: "Done." }])
    const session = await fleet.startSession({ settings: { setUp: "printf 'fixed\\n%s\\n' \"$MARK\" > made.log" } })
    const first = await fleet.startWorker({ env: { MARK: "first" } })
    await session.send("prompt", { text: "Go." })
    const [{ id }] = (await session.rests("waiting")).live.pending
    await first.drain()
    await session.send("answer", { id, answer: ONCE })
    await fleet.startWorker({ env: { MARK: "second" } })

    await eventually(async () => (await session.row()).awake).toBe(0)
    expect(await source(session, "made.log")).toMatchObject({ text: "fixed\nsecond\n" })
  })

  it("drains: a command finishes, and the next worker goes on with no step lost or repeated", async () => {
    const fleet = await startFleet([bash("echo begun; sleep 0.7; echo two >> a.txt"), bash("cat a.txt"), {
      text: "Done."
    }])
    const session = await fleet.startSession()
    const first = await fleet.startWorker()
    await session.send("prompt", { text: "Go." })
    await eventually(async () => (await session.events()).some(({ type }) => type === "decision")).toBe(true)
    await first.drain()
    expect(await session.row()).toMatchObject({ state: "working", worker: null })
    await fleet.startWorker()
    await session.rests("completed")

    expect(await session.results()).toEqual(["begun\n[exit code 0]", "one\ntwo\n[exit code 0]"])
    expect(await fleet.run(fleet.sql`SELECT * FROM mortise_counters`)).toEqual([])
  })

  it("cuts off a command that outlasts the drain, keeps its files, and does not run it again", async () => {
    const fleet = await startFleet([bash("echo two >> a.txt; echo begun; sleep 60"), bash("cat a.txt"), {
      text: "Done."
    }])
    const session = await fleet.startSession()
    const first = await fleet.startWorker({ times: { drainMs: 50 } })
    await session.send("prompt", { text: "Go." })
    await eventually(async () => (await session.row()).live.output.length).toBe(1)
    await first.drain()
    await fleet.startWorker()
    await session.rests("completed")

    expect(await session.results()).toEqual([
      expect.stringContaining("may have done some or all"),
      "one\ntwo\n[exit code 0]"
    ])
  })

  it("ends its command once it finds that another has the session", async () => {
    const fleet = await startFleet([bash("echo begun; sleep 60"), { text: "Done." }])
    const session = await fleet.startSession()
    const worker = await fleet.startWorker()
    await session.send("prompt", { text: "Go." })
    await eventually(async () => (await session.row()).live.output.length).toBe(1)
    await fleet.run(fleet.sql`UPDATE mortise_sessions SET epoch = epoch + 1`)
    await session.rests("completed")

    expect(worker.said).toContainEqual(expect.stringContaining("lost to another worker"))
    expect(await session.results()).toEqual([expect.stringContaining("may have done some or all")])
  })

  it("interrupts a command, a set-up and a wait, and loses no prompt", async () => {
    const fleet = await startFleet([bash("echo begun; sleep 60"), { text: "Done." }])
    await fleet.startWorker({ slots: 3, times: { drainMs: 100 } })
    const [running, settingUp, waiting] = [
      await fleet.startSession(),
      await fleet.startSession({ settings: { setUp: "sleep 60" } }),
      await fleet.startSession(STANDARD)
    ]
    for (const session of [running, settingUp, waiting]) await session.send("prompt", { text: "Go." })
    await eventually(async () => (await running.row()).live.output.length).toBe(1)
    await eventually(async () => (await settingUp.row()).live.jobs).toEqual([{ id: "set-up", label: "sleep 60" }])
    await fleet.run(fleet.sql`UPDATE mortise_sessions SET settings = '{}' WHERE id = ${settingUp.id}`)
    for (const session of [running, settingUp, waiting]) {
      await session.ask(operation("interrupt"))
      expect((await session.rests("interrupted")).live).toEqual({ activity: "idle", pending: [], jobs: [], output: [] })
    }

    expect((await running.events()).at(-1)).toMatchObject({ type: "done", outcome: "interrupted" })
    await settingUp.send("retry")
    await eventually(async () => (await settingUp.events()).find(({ type }) => type === "user")?.text).toBe("Go.")
  })

  it("keeps the database, its own secrets and the world outside from a command, in any profile", async () => {
    const fleet = await startFleet([
      () => bash(`env; cat /proc/*/environ /proc/*/cmdline ${fleet.url.slice("sqlite:".length)}*`, { secrets: ["*"] }),
      bash("echo escaped", { unsandboxed: true }),
      { text: "Done." }
    ])
    const secret = "Zq81LmXw02PkRt57YbNc"
    const env = { ANY_NAME: fleet.url, PGPASSWORD: secret, GH_TOKEN: secret, AWS_ENDPOINT_URL: secret, PLAIN: "shown" }
    await fleet.startWorker({ env, overrides: { permissions: { profile: "trusted" } } })
    const session = await fleet.startSession({ settings: { isUnattended: true } })
    await session.send("prompt", { text: "Go." })
    await session.rests("completed")

    const [seen, refused] = await session.results()
    expect(seen).toContain("PLAIN=shown")
    expect(seen).not.toMatch(new RegExp(`${secret}|ANY_NAME|CREATE TABLE|DEEPSEEK`))
    expect(refused).toContain("Nothing runs outside the sandbox on a worker")
  })

  it("fails only the session whose repository or set-up is at fault, and keeps its prompt for a retry", async () => {
    const fleet = await startFleet([{ text: "Done." }])
    await fleet.startWorker()
    const moved = `${fleet.root}-later`
    const [missing, broken] = [
      await fleet.startSession({ repository: moved }),
      await fleet.startSession({ settings: { setUp: "echo no such package; exit 3" } })
    ]
    for (const session of [missing, broken]) await session.send("prompt", { text: "Go." })
    expect((await missing.rests("failed")).problem).toContain(moved)
    expect((await broken.rests("failed")).problem).toMatch(/^The set-up command .* \[exit code 3\]\nno such package$/)

    git(fleet.root, "clone", "-q", ".", moved)
    await missing.send("retry")
    await missing.rests("completed")
    expect((await missing.events()).filter(({ type }) => type === "user")).toHaveLength(1)
  })

  it("gives up a session that has outlived many workers, and stops at a newer schema", async () => {
    const fleet = await startFleet([{ text: "Done." }])
    const session = await fleet.startSession()
    await session.send("prompt", { text: "Go." })
    await fleet.run(fleet.sql`UPDATE mortise_sessions SET failures = 8`)
    const worker = await fleet.startWorker()
    expect((await session.rests("failed")).problem).toContain("8 workers in a row")

    await fleet.run(fleet.sql`INSERT INTO mortise_migrations (migration_id, name) VALUES (99, 'later')`)
    await session.send("retry")
    await expect(Effect.runPromise(Fiber.join(worker.fiber))).rejects.toThrow("version 99 of the schema")
    expect(await session.events()).toEqual([])
  })

  it("counts a session's cost across workers", async () => {
    const usage = { input: 10, cachedInput: 0, output: 1_000_000 }
    const fleet = await startFleet([{ text: "One.", usage }, { text: "Two.", usage }])
    const session = await fleet.startSession({ settings: { agent: { maxCost: 0.1 } } })
    await fleet.startWorker()
    await session.send("prompt", { text: "Go." })
    expect((await session.rests("completed")).cost).toBeGreaterThan(0.1)
    await session.send("prompt", { text: "More." })
    expect((await session.rests("failed")).problem).toContain("Stopped at the cost limit of $0.1")
  })
})
