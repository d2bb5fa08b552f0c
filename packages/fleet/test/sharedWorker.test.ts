/** What a member's session can reach on a worker that others use too. */
import * as Fs from "node:fs"
import * as Path from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { createBatch } from "../src/batches/create.ts"
import { replaceCredentials } from "../src/batches/credentials.ts"
import { readRepository } from "../src/batches/repository.ts"
import { batchEntries } from "../src/batches/status.ts"
import { filesWithAddress } from "../src/worker/closedPaths.ts"
import { call, eventually, git, hasSandbox, startFleet } from "./fleetFixture.ts"
import { serveGit } from "./gitServer.ts"

/** Not under /tmp, which no command sees anyway. */
const makeHome = (files) => {
  const home = Fs.mkdtempSync("/var/tmp/mortise-home-")
  onTestFinished(() => Fs.rmSync(home, { recursive: true }))
  for (const [path, text] of Object.entries(files)) {
    Fs.mkdirSync(Path.dirname(`${home}/${path}`), { recursive: true })
    Fs.writeFileSync(`${home}/${path}`, text)
  }
  return home
}

const tool = (name, input) => ({ type: "operation", name: "callTool", input: { name, arguments: input } })
const TRUSTED = { agent: { permissions: { profile: "trusted" } } }

it("finds the files that hold the database's address", () => {
  const url = "postgres://mortise:long-password@db.test/fleet"
  const HOME = makeHome({ ".profile": `export MORTISE_DATABASE=${url}\n`, ".vimrc": "set number\n" })
  expect(filesWithAddress({ type: "postgres", url, name: "db.test/fleet" }, { HOME })).toEqual([`${HOME}/.profile`])
})

describe.skipIf(!hasSandbox)("a worker of a team", () => {
  it("closes its user's files and git's logins, and leaves toolchains and git working", async () => {
    const HOME = makeHome({
      ".gitconfig": "[include]\n\tpath = ~/.logins\n",
      ".logins": '[url "https://me:closed-one@git.example.test/"]\n\tinsteadOf = git@git.example.test:\n',
      ".system": "[http]\n\textraHeader = Authorization: Bearer closed-three\n",
      "code/other/plan.txt": "closed-two\n",
      "sdk/bin/version": "open-one\n",
      ".cargo/version": "open-two\n"
    })
    const fleet = await startFleet([])
    const env = { HOME, PATH: `${process.env.PATH}:${HOME}/sdk/bin`, GIT_CONFIG_SYSTEM: `${HOME}/.system` }
    await fleet.startWorker({ env, times: { idleMs: 60_000 } })
    const session = await fleet.startSession({ settings: TRUSTED })
    const command =
      `git log --format=%s; cd ${HOME}; cat .logins .system code/other/plan.txt sdk/bin/version .cargo/version`
    const { content } = await session.ask(tool("bash", { command }))
    expect(content).toMatch(/^first\n[^]*open-one\nopen-two\n/)
    expect(content).not.toContain("closed-")
    const read = await session.ask(tool("read_file", { path: `${HOME}/code/other/plan.txt` }))
    expect(read.content).toContain("no approval opens it")
  })

  it("reviews no repository that a session's .git was made to lead to", async () => {
    const other = makeHome({ "plan.txt": "closed\n" })
    for (const words of ["init -q -b main", "add .", "commit -qm theirs"]) git(other, ...words.split(" "))
    const fleet = await startFleet([])
    await fleet.startWorker({ times: { idleMs: 60_000 } })
    const session = await fleet.startSession({ settings: TRUSTED })
    const run = (command) => session.ask(tool("bash", { command }))
    const diff = (ref) => session.ask({ type: "query", name: "diff", input: { ref } })
    await run("echo two >> a.txt")
    expect((await diff("HEAD")).items).toMatchObject([{ path: "a.txt" }])

    const ref = git(other, "rev-parse", "HEAD").trim()
    const ways = [
      [
        `mkdir -p .git/objects/info; echo ${other}/.git/objects > .git/objects/info/alternates`,
        "rm .git/objects/info/*"
      ],
      [`ln -s ${other}/.git/objects/* .git/objects`, "find .git/objects -type l -delete"]
    ]
    for (const [make, remove] of ways) {
      await run(make)
      await expect(diff(ref)).rejects.toMatchObject({ message: expect.stringContaining("may lead to another") })
      await run(remove)
    }
  })

  it("keeps to the profile of its settings, if a session names a wider one", async () => {
    const fleet = await startFleet([])
    await fleet.startWorker({ env: { MORTISE_PROFILE: "restricted" } })
    const session = await fleet.startSession({ settings: TRUSTED })
    expect((await session.ask({ type: "query", name: "project", input: {} })).profile).toBe("restricted")
  })

  it("pushes with a token that was replaced while it held the session", async () => {
    const fleet = await startFleet([call("bash", { command: "echo two >> a.txt" }), { text: "Done." }])
    const logins = ["me:old"]
    const { url } = await serveGit(Path.dirname(fleet.root), logins)
    const repository = `${url}/${Path.basename(fleet.root)}`
    await fleet.startWorker({ times: { idleMs: 60_000 } })
    const session = await fleet.startSession({ repository, credential: "me:old" })
    await session.send("prompt", { text: "Go." })
    await eventually(async () => (await session.row()).state).toBe("completed")
    logins[0] = "me:new"
    const renewed = readRepository(repository.replace("//", "//me:new@"))
    expect(await fleet.run(replaceCredentials("session", session.id, [renewed]))).toBe(1)
    expect((await session.ask({ type: "publish", push: true })).pushed).toMatch(/^\w{40}$/)
  })

  it.each([
    ["/review", { outcome: "completed" }],
    ["/nothing", { outcome: "failed", reason: "There is no command /nothing." }],
    ["Go.", { outcome: "failed", reason: expect.stringContaining("nor its worker has a model") }]
  ])("ends a batch of %s without a model", async (prompt, end) => {
    const fleet = await startFleet([])
    await fleet.startWorker({ overrides: { model: undefined, baseUrl: undefined } })
    const repositories = [readRepository(fleet.root)]
    const batch = { owner: null, prompt, repositories, parallel: 1, settings: { expand: true } }
    const { id } = await fleet.run(createBatch(batch))
    const entries = () => fleet.run(batchEntries(id))
    await eventually(entries).toMatchObject([{ isAwake: false }])
    expect(await entries()).toMatchObject([end])
  })
})
