/** `mortise batch`, as built. */
import { project, provider } from "#cli/fixture.ts"
import { once } from "node:events"
import * as Fs from "node:fs"
import { describe, expect, it, onTestFinished } from "vitest"
import { createBatch } from "../src/batches/create.ts"
import { readRepository } from "../src/batches/repository.ts"
import { Database } from "../src/database/Database.ts"
import { call, connect, eventually, git, hasSandbox } from "./fleetFixture.ts"
import { serveGit } from "./gitServer.ts"
import { freePort, hasPostgres, PASSWORD, startPostgres } from "./postgres.ts"

const bash = (command) => call("bash", { command })
const DONE = { text: "Done." }
const RUN = ["run", "--repos", "repos.txt", "-p", "Go.", "--branch", "work"]
const PRICED = ["--model", "deepseek/deepseek-chat"]

/** Each repository has its name in name.txt. The model's reply goes by how many it has given in that conversation. */
const start = async (names, replies) => {
  const { launch, root } = project(Object.fromEntries(names.map((name) => [`${name}/name.txt`, `${name}\n`])))
  for (const name of names) {
    for (const words of ["init -q -b main", "add .", "commit -qm first"]) git(`${root}/${name}`, ...words.split(" "))
  }
  const list = (text) => Fs.writeFileSync(`${root}/repos.txt`, text)
  list(names.join("\n"))
  const model = await provider((asked) => {
    const reply = replies[asked.body.messages.filter(({ role }) => role === "assistant").length]
    return typeof reply === "function" ? reply(asked) : reply
  })
  const begin = (words, options = {}) => {
    const started = launch(words, { ...options, env: { DEEPSEEK_API_KEY: "key", ...options.env } })
    onTestFinished(() => void started.child.kill("SIGKILL"))
    return started
  }
  const batch = (words, options) => begin(["batch", ...words], options).done
  const rows = async (words, options) => {
    const { stderr, stdout } = await batch([...words, "--json"], options)
    expect(stdout || stderr).toMatch(/^\[.*\]\n$/)
    return JSON.parse(stdout)
  }
  const changes = (name) => git(`${root}/${name}`, "diff", "--numstat", "main", "work")
  const branches = (name) => git(`${root}/${name}`, "branch", "--format=%(refname:short)").trim().split("\n")
  return { root, model, list, begin, batch, rows, changes, branches }
}

/** A reply that is held back for some of the requests. */
const withheld = (isHeld, reply) => (asked) => isHeld(asked) ? { body: "", ending: "stall" } : reply

describe.skipIf(!hasSandbox)("mortise batch", () => {
  it("takes a list as people save it, leaves the sources alone, and can then show and push the work", async () => {
    const fleet = await start(
      ["one", "my two"],
      [
        bash("grep -q one name.txt && cat made.log >> name.txt; rm made.log"),
        call("write_file", { path: ".mortise/config.json", content: "{}" }),
        DONE
      ]
    )
    const lines = ["\ufeff# Ours", "", "./one # first", "~/my two main", "one/", "missing", "ftp://host/\x1b[2Ja", ""]
    fleet.list(Buffer.from(lines.join("\r\n"), "utf16le"))
    Fs.writeFileSync(`${fleet.root}/one/draft.txt`, "")
    const words = ["run", "--repos", "repos.txt", "--branch", "work", "--setup", "echo made > made.log"]
    const run = await fleet.batch([...words, "-p", "Go. @name.txt", ...fleet.model.flags], {
      input: "And @made.log",
      env: { HOME: fleet.root }
    })
    const [first] = fleet.model.requests.map(({ body }) => JSON.stringify(body))
    expect([first.includes("@name.txt\\nname.txt"), first.includes("@made.log\\nmade.log")]).toEqual([true, false])
    expect(first).toContain("And @made.log")

    expect(run.status).toBe(1)
    expect(run.stderr).toContain("The clones lack the uncommitted changes in ./one.")
    expect(run.stdout).toMatch(/^\.\/one +completed +- +1 file \+1 -0 +1 call denied$/m)
    expect(run.stdout).toMatch(/^~\/my two#main +completed +- +no change/m)
    expect(run.stdout).toContain(`missing:\n  There is no repository at ${fleet.root}/missing`)
    expect(run.stdout + run.stderr).not.toContain("\x1b")
    expect([fleet.branches("one"), git(`${fleet.root}/one`, "status", "-s")]).toEqual([["main"], "?? draft.txt\n"])
    expect((await fleet.batch(["diff", "one"])).stdout).toMatch(/^diff --git [^]*\n one\n\+made\n$/)
    expect((await fleet.batch(["show", "my two"])).stdout).toContain("## User\n\nGo.")

    const pushed = await fleet.rows(["push"])
    expect(pushed).toMatchObject([
      { repo: "./one", outcome: "completed", branch: "work", pushed: true },
      { repo: "~/my two", ref: "main", outcome: "completed", commit: null, pushed: false },
      { repo: "missing", outcome: "failed" },
      { outcome: "failed" }
    ])
    expect([fleet.changes("one"), fleet.branches("my two")]).toEqual(["1\t0\tname.txt\n", ["main"]])
    expect(await fleet.batch(["remove", pushed[0].batch.slice(0, 3)])).toMatchObject({ status: 0 })
    expect(await fleet.batch(["status"])).toMatchObject({ status: 2, stderr: expect.stringContaining("no batch") })
  }, 60_000)

  it(
    "stops all at the limit on cost, and a retry redoes nothing: not a step, and for a failed push no run",
    async () => {
      const usage = { input: 10, cachedInput: 0, output: 1_000_000 }
      const fleet = await start(
        ["one", "two", "three"],
        [{ ...bash("echo a >> name.txt"), usage }, DONE, bash("touch ready"), DONE]
      )
      const flags = [...PRICED, "--base-url", fleet.model.url, "--until", "test -f ready", "--push", "--parallel", "1"]
      const stopped = await fleet.rows([...RUN, ...flags, "--max-cost", "0.1"])
      expect(stopped.map(({ outcome, reason }) => [outcome, /^(Stopped at|It was not begun)/.exec(reason)?.[0]]))
        .toEqual([
          ["failed", "Stopped at"],
          ["failed", "It was not begun"],
          ["failed", "It was not begun"]
        ])
      expect([fleet.model.requests.length, fleet.branches("one")]).toEqual([1, ["main"]])

      const hook = `${fleet.root}/two/.git/hooks/pre-receive`
      Fs.writeFileSync(hook, "#!/bin/sh\nexit 1\n", { mode: 0o755 })
      expect(await fleet.rows(["retry", "one", "two", "--max-cost", "100", "--parallel", "2"])).toMatchObject([
        { outcome: "completed", pushed: true },
        { outcome: "failed", pushed: false, reason: expect.stringContaining("refused the push") },
        { outcome: "failed" }
      ])
      Fs.rmSync(hook)
      expect(await fleet.batch(["retry", "two", "--setup", "false"])).toMatchObject({ status: 0 })
      expect(fleet.model.requests).toHaveLength(8)
      for (const name of ["one", "two"]) expect(fleet.changes(name)).toBe("1\t0\tname.txt\n0\t0\tready\n")
    },
    60_000
  )

  it("goes on after kill -9 and after Ctrl-C, in two processes at once, and runs no begun call twice", async () => {
    let isHeld = true
    const fleet = await start(
      ["one", "two", "three"],
      [
        bash("echo first >> name.txt"),
        bash("grep -q two name.txt && sleep 100; echo second >> name.txt"),
        withheld(({ body }) => isHeld && JSON.stringify(body).includes("some or all"), bash("echo third > last.txt")),
        DONE
      ]
    )
    const words = ["batch", ...RUN, ...fleet.model.flags, "--push", "--parallel", "1", "--json"]
    const killed = fleet.begin(words)
    await eventually(() => killed.seen.stderr).toContain("two: working")
    await eventually(async () => (await fleet.batch(["show", "two", "--json"])).stdout.split('"decision"').length).toBe(
      3
    )
    killed.child.kill("SIGKILL")

    const stopped = fleet.begin(words)
    await eventually(() => fleet.model.requests.length).toBe(7)
    stopped.child.kill("SIGINT")
    expect(await stopped.done).toMatchObject({ status: 130, stdout: "", stderr: expect.stringContaining("--wait") })
    isHeld = false
    const rejoined = fleet.begin(words)
    await eventually(() => rejoined.seen.stderr).toContain("Going on with batch")
    const [again, beside] = await Promise.all([rejoined.done, fleet.batch(["status", "--wait", "--json"])])

    expect(again.status).toBe(0)
    expect(beside).toMatchObject({ status: 0, stdout: again.stdout })
    const expected = (lines) => `1\t0\tlast.txt\n${lines}\t0\tname.txt\n`
    expect(["one", "two", "three"].map(fleet.changes)).toEqual([2, 1, 2].map(expected))
    expect(fleet.model.requests).toHaveLength(13)
  }, 90_000)

  it("is cancelled from another process, and keeps the work, which is pushed only by name", async () => {
    const fleet = await start(["one", "two"], [bash("echo a >> name.txt"), withheld(() => true)])
    const running = fleet.begin(["batch", ...RUN, ...fleet.model.flags, "--push", "--parallel", "1", "--json"])
    await eventually(() => fleet.model.requests.length).toBe(2)
    expect(await fleet.batch(["cancel"])).toMatchObject({ status: 0 })
    const { status, stdout } = await running.done
    expect([status, JSON.parse(stdout)]).toMatchObject([1, [
      { outcome: "interrupted", files: 1, pushed: false },
      { outcome: "interrupted", files: 0 }
    ]])
    expect(await fleet.rows(["push", "one"])).toMatchObject([{ outcome: "interrupted", pushed: true }, {}])
    expect([fleet.changes("one"), fleet.model.requests.length]).toEqual(["1\t0\tname.txt\n", 2])
  }, 60_000)

  it("logs in with what a URL holds, and no command, log or output shows that", async () => {
    const look = "env; cat /proc/*/cmdline /proc/*/environ; git remote -v; grep -ra 'hunte[r]' .; echo a >> name.txt"
    const fleet = await start(["one", "two", "three"], [bash(look), DONE])
    const { url } = await serveGit(fleet.root, ["x-access-token:hunter-one", "me:hunter/two@"])
    const [one, two, three] = [["hunter-one", "one"], ["me:hunter%2Ftwo@", "two"], ["hunter-wrong", "three"]]
      .map(([login, name]) => `${url.replace("//", `//${login}@`)}/${name}`)
    fleet.list([one, two, three].join("\n"))
    const run = await fleet.batch([...RUN, ...fleet.model.flags, "--profile", "trusted", "--push", "--json"])

    expect(JSON.parse(run.stdout)).toMatchObject([
      { repo: `${url}/one`, pushed: true },
      { repo: `${url}/two`, pushed: true },
      { outcome: "failed", reason: expect.stringContaining("no access") }
    ])
    const shown = JSON.stringify([run, fleet.model.requests, await fleet.batch(["show", "two", "--json"])])
    expect(shown).toContain(`origin\\t${url}/two`)
    expect(shown).not.toContain("hunter")

    // Not under /tmp, which no command sees anyway.
    const folder = Fs.mkdtempSync("/var/tmp/mortise-list-")
    onTestFinished(() => Fs.rmSync(folder, { recursive: true }))
    Fs.writeFileSync(`${folder}/new.txt`, three.replace("hunter-wrong", "hunter-one"))
    const retry = ["retry", "--repos", `${folder}/new.txt`, "--setup", `ls ${folder}/* && ! cat ${folder}/new.txt`]
    expect((await fleet.rows(retry))[2]).toMatchObject({ outcome: "completed", pushed: true })
  }, 60_000)

  it("says once what would fail every repository, and stores no batch", async () => {
    const fleet = await start(["one"], [])
    const { flags } = fleet.model
    const cases = [
      [["run", "--repos", "none.txt", "-p", "Go.", ...flags], "none.txt, does not exist"],
      [["run", "--repos", "/dev/null", "-p", "Go.", ...flags], "names none"],
      [RUN, "No model is configured"],
      [[...RUN, "--model", "anthropic/any"], "ANTHROPIC_API_KEY"],
      [[...RUN, ...flags, "--max-cost", "1"], "No price is known"],
      [[...RUN, ...PRICED, "--base-url", "http://127.0.0.1:1/?key=hunter"], "seems to hold a key"],
      [[...RUN, "--database", "mysql://me:hunter@127.0.0.1/a"], "is of no known kind"],
      [[...RUN, "--database", `postgres://me:hunter@127.0.0.1:${await freePort()}/a`], "cannot be reached"]
    ]
    for (const [words, message] of cases) {
      const { status, stderr, stdout } = await fleet.batch(words)
      expect([status > 0, stdout, stderr.split("mortise: ").length]).toEqual([true, "", 2])
      expect(stderr).toContain(message)
      expect(stderr).not.toContain("hunter")
    }
    Fs.symlinkSync(process.execPath, `${fleet.root}/one/node`)
    const { stderr } = await fleet.batch([...RUN, ...flags], { env: { PATH: `${fleet.root}/one` } })
    expect(stderr).toContain("only in the sandbox")
    expect(stderr).not.toContain("--sandbox off")
    expect((await fleet.batch(["status"])).stderr).toContain("There is no batch")
  }, 60_000)

  it("needs the store's keys to work or to remove, and touches no newer schema", async () => {
    const fleet = await start(["one"], [])
    const database = ["--database", `sqlite:${fleet.root}/fleet.db`]
    const runtime = connect(database[1])
    const { sql } = await runtime.runPromise(Database.useSync((service) => service))
    const batch = { owner: null, prompt: "Go.", repositories: [readRepository("x")], parallel: 3, settings: {} }
    const { id } = await runtime.runPromise(createBatch(batch))
    await runtime.runPromise(sql`INSERT INTO mortise_settings VALUES ('store', 's3://fleet/blobs')`)
    for (const words of [["worker"], ["batch", "remove", id]]) {
      expect((await fleet.begin([...words, ...database]).done).stderr).toContain("needs AWS_ACCESS_KEY_ID")
    }
    await runtime.runPromise(sql`INSERT INTO mortise_migrations (migration_id, name) VALUES (99, 'later')`)
    expect(await fleet.batch([...RUN, ...database]))
      .toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("Upgrade Mortise") })
    expect(await runtime.runPromise(sql`SELECT parallel FROM mortise_batches`)).toEqual([{ parallel: 3 }])
  }, 60_000)

  it.skipIf(!hasPostgres)("waits for a team's workers, through a drain and a restart of the database", async () => {
    const postgres = await startPostgres()
    onTestFinished(() => postgres.close())
    let isHeld = true
    const fleet = await start(["one", "two"], [bash("echo a >> name.txt"), withheld(() => isHeld, DONE)])
    const database = ["--database", postgres.create()]
    const words = ["batch", ...RUN, ...fleet.model.flags, "--push", ...database]
    const left = fleet.begin(words)
    await eventually(() => left.seen.stderr).toContain("No worker is taking")
    left.child.kill("SIGINT")
    expect((await left.done).stderr).toContain("The batch goes on without you")

    const [rejoined, first] = [fleet.begin(words), fleet.begin(["worker", ...database])]
    await eventually(() => fleet.model.requests.length).toBe(4)
    await eventually(() => rejoined.seen.stderr).toContain("two: working")
    first.child.kill("SIGTERM")
    expect(await once(first.child, "exit")).toEqual([0, null])
    await postgres.stop()
    await eventually(() => rejoined.seen.stderr).toContain("Trying again")
    await postgres.start()
    isHeld = false
    fleet.begin(["worker", ...database])

    const { status, stderr } = await rejoined.done
    expect([status, stderr]).toEqual([0, expect.stringContaining("Going on with batch")])
    expect(stderr).not.toContain(PASSWORD)
    expect(["one", "two"].map(fleet.changes)).toEqual(["1\t0\tname.txt\n", "1\t0\tname.txt\n"])
    expect((await fleet.batch(["diff", "two", ...database])).stdout).toContain(" two\n+a\n")
  }, 90_000)
})
