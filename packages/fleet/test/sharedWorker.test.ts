/** What a member's session can reach on a worker that others use too. */
import { makeTempFolder } from "@mortise/testing"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { createBatch } from "../src/batches/create.ts"
import { replaceCredentials } from "../src/batches/credentials.ts"
import { readRepository } from "../src/batches/repository.ts"
import { batchEntries } from "../src/batches/status.ts"
import { filesWithAddress } from "../src/worker/closedPaths.ts"
import { installations } from "../src/worker/openPaths.ts"
import { call, eventually, git, hasSandbox, startFleet } from "./fleetFixture.ts"
import { serveGit } from "./gitServer.ts"

/** Not under /tmp, which no command sees anyway. */
const makeFolder = (files) => {
  const folder = Fs.mkdtempSync("/var/tmp/mortise-worker-")
  onTestFinished(() => Fs.rmSync(folder, { recursive: true }))
  for (const [path, text] of Object.entries(files)) {
    Fs.mkdirSync(Path.dirname(`${folder}/${path}`), { recursive: true })
    Fs.writeFileSync(`${folder}/${path}`, text)
  }
  return folder
}

const tool = (name, input) => ({ type: "operation", name: "callTool", input: { name, arguments: input } })
const TRUSTED = { agent: { permissions: { profile: "trusted" } } }

it("finds the files that hold the database's address among the programs", () => {
  const url = "postgres://mortise:long-password@db.test/fleet"
  const own = makeFolder({ "bin/start": `MORTISE_DATABASE=${url}\n`, "bin/lint": "true\n", "worker.env": url })
  expect(filesWithAddress({ type: "postgres", url, name: "db.test/fleet" }, installations({ PATH: `${own}/bin` })))
    .toEqual([`${own}/bin/start`, `${own}/worker.env`])
})

it("takes a Python environment for one installation, wherever it lies", () => {
  const own = makeFolder({
    ".local/pyvenv.cfg": "",
    ".local/bin/pip": "",
    "conda/conda-meta/history": "",
    "conda/condabin/conda": ""
  })
  expect(installations({ PATH: `${own}/.local/bin:${own}/conda/condabin` }))
    .toEqual(expect.arrayContaining([`${own}/.local`, `${own}/conda`]))
})

describe.skipIf(!hasSandbox)("a worker of a team", () => {
  it("shows toolchains and nothing else of its disk, and leaves git working", async () => {
    const HOME = makeFolder({
      ".gitconfig": "[include]\n\tpath = ~/.logins\n",
      ".logins": '[url "https://me:closed-1@git.example.test/"]\n\tinsteadOf = git@git.example.test:\n',
      ".system": "[http]\n\textraHeader = Authorization: Bearer closed-2\n",
      ".config/service/settings": "closed-3\n",
      ".local/share/service/settings": "closed-4\n",
      ".docker/bin/plugin": "closed-5\n",
      ".cargo/credentials.toml": "closed-6\n",
      ".config/pip/pip.conf": "[global]\nindex-url = https://me:closed-7@open-1.example.test/\n",
      ".cargo/version": "open-2\n",
      ".local/bin/version": "open-3\n",
      "code/other/plan.txt": "closed-8\n"
    })
    const disk = makeFolder({
      "service/password": "closed-9\n",
      "sdk-1/lib/version": "open-4\n",
      "sdk-1/bin/build": "",
      "linter-1/bin/lint": "",
      "linter-1/lib/version": "open-5\n",
      "jdk/version": "open-6\n",
      "data/version": "open-7\n"
    })
    for (const name of ["sdk", "linter"]) Fs.symlinkSync(`${name}-1`, `${disk}/${name}`)
    const { remove, root: inTemp } = makeTempFolder({ "kit-1/bin/version": "open-8\n", "other": "closed-11\n" })
    onTestFinished(remove)
    Fs.symlinkSync("kit-1", `${inTemp}/kit`)
    Fs.symlinkSync(`${disk}/linter/bin/lint`, `${HOME}/.local/bin/lint`)
    const fleet = await startFleet([])
    const env = {
      HOME,
      PATH: [process.env.PATH, `${disk}/sdk/bin`, `${HOME}/.local/bin`, `${HOME}/.docker/bin`, HOME].join(":"),
      JAVA_HOME: `${disk}/jdk`,
      GRADLE_HOME: `${inTemp}/kit`,
      SERVICE_FILE: `${disk}/service/password`,
      GIT_CONFIG_SYSTEM: `${HOME}/.system`
    }
    const settings = { sandbox: { readOnly: [`${disk}/data`] } }
    await fleet.startWorker({ env, settings, times: { idleMs: 60_000, waitingMs: 60_000 } })
    const session = await fleet.startSession({ settings: TRUSTED })
    const use = async (name, input) => (await session.ask(tool(name, input))).content
    expect(await use("bash", { command: "git log --format=%s; whoami; getent hosts localhost" }))
      .toMatch(new RegExp(`^first\n${Os.userInfo().username}\n.*localhost`))

    Fs.writeFileSync(`${disk}/later`, "closed-10\n")
    const found = await use("bash", { command: `grep -srhoE '(open|closed)-[0-9]+' ${HOME} ${disk} ${inTemp} | sort` })
    expect(found.match(/\w+-\d+/g)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((number) => `open-${number}`))
    expect(
      await use("bash", { command: `cat ${disk}/sdk/lib/version ~/.local/bin/lint $GRADLE_HOME/bin/* && ls /etc` })
    )
      .toMatch(/^open-4\nopen-8\n(?![^]*(profile|fstab))[^]*passwd/)
    expect(await use("bash", { command: `cat ${disk}/later` })).toMatch(/is hidden\. Nothing runs outside the sandbox/)
    expect(await use("bash", { command: "cat password", workdir: `${disk}/service` })).toContain("outside")
    for (const path of [`${HOME}/code/other/plan.txt`, `${HOME}/.config/pip/pip.conf`, env.SERVICE_FILE]) {
      expect(await use("read_file", { path })).toContain("no approval opens it")
    }

    const reading = use("read_file", { path: `${disk}/sdk/lib/version` })
    const pending = async () => (await session.row()).live.pending
    await eventually(pending).toHaveLength(1)
    await session.send("answer", { id: (await pending())[0].id, answer: { type: "approval", decision: "once" } })
    expect(await reading).toContain("open-4")
  })

  it("keeps a session's temporary files from the file tools of another", async () => {
    const fleet = await startFleet([])
    await fleet.startWorker({ times: { idleMs: 60_000 } })
    const [one, other] = [
      await fleet.startSession({ settings: TRUSTED }),
      await fleet.startSession({ settings: TRUSTED })
    ]
    await one.ask(tool("bash", { command: `echo closed > /tmp/${one.id}` }))
    const [path] = Fs.readdirSync(Os.tmpdir()).map((name) => `${Os.tmpdir()}/${name}/temp/${one.id}`)
      .filter((each) => Fs.existsSync(each))
    expect((await other.ask(tool("read_file", { path }))).content).toContain("no approval opens it")
  })

  it("reviews no repository that a session's .git was made to lead to", async () => {
    const other = makeFolder({ "plan.txt": "closed\n" })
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

  it("follows no link or pointer that leads out of a session's files", async () => {
    const other = makeFolder({ "settings.json": '{ "closed-1": true }' })
    for (const words of ["init -q -b closed-2", "add .", "commit -qm theirs"]) git(other, ...words.split(" "))
    const fleet = await startFleet([])
    Fs.mkdirSync(`${fleet.root}/.mortise`)
    Fs.symlinkSync(`${other}/settings.json`, `${fleet.root}/.mortise/config.json`)
    Fs.symlinkSync(other, `${fleet.root}/build`)
    for (const words of ["add .", "commit -qm links"]) git(fleet.root, ...words.split(" "))
    await fleet.startWorker({ settings: { sandbox: { writable: ["build"] } }, times: { idleMs: 60_000 } })
    const session = await fleet.startSession({ settings: TRUSTED })
    const use = async (name, input) => (await session.ask(tool(name, input))).content

    const command = `mkdir -p .git/worktrees/w; cat build/settings.json; cd .git/worktrees/w
      echo ${other}/.git > gitdir; echo ../.. > commondir; echo ref: refs/heads/w > HEAD`
    expect(await use("bash", { command })).toContain("No such file")
    expect(await use("worktree", { action: "status" })).toContain(`${other} w (missing)`)
    expect(JSON.stringify(await session.events())).not.toContain("closed-")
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
