import { makeTempFolder } from "@mortise/testing"
import fc from "fast-check"
import * as Os from "node:os"
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { cancelBatch, retryBatch } from "../src/batches/control.ts"
import { createBatch } from "../src/batches/create.ts"
import { removeBatch, removeSession } from "../src/batches/remove.ts"
import { readRepository } from "../src/batches/repository.ts"
import { batchEntries, listBatches, markReported } from "../src/batches/status.ts"
import { call, eventually, hasSandbox, startFleet } from "./fleetFixture.ts"
import { hasPostgres, startPostgres } from "./postgres.ts"

describe("a repository as typed", () => {
  it.each([
    ["https://host/a.git", "https://host/a.git", null, null],
    ["https://host:8443/@team/a v1.2", "https://host:8443/@team/a", null, "v1.2"],
    ["https://hunter2@host/a#next", "https://host/a", "hunter2", "next"],
    ["https://me:hunter2@host/@team/a", "https://host/@team/a", "me:hunter2", null],
    ["https://me:hun/ter#2@host/a", "https://host/a", "me:hun/ter#2", null],
    ["https://me@work.com:hunter2@host/a", "https://host/a", "me@work.com:hunter2", null],
    ["git@host:team/a.git release/2", "git@host:team/a.git", null, "release/2"],
    ["ssh://git@host:22/a", "ssh://git@host:22/a", null, null],
    ['"/srv/my app" main', "/srv/my app", null, "main"]
  ])("reads %s", (text, repository, credential, ref) => {
    expect(readRepository(text)).toEqual({ typed: repository, repository, credential, ref, problem: null })
  })

  it("finds a path in the first folder that has it", () => {
    const { remove, root } = makeTempFolder({ "my app/a": "", "c#/a": "", "lists/near/a": "" })
    onTestFinished(remove)
    const read = (text) => readRepository(text, [root, `${root}/lists`])
    expect(["my app", "my app main", "./c#", "c##v1", "near/", "~", "no such"].map(read)).toMatchObject([
      { repository: `${root}/my app`, ref: null },
      { repository: `${root}/my app`, ref: "main", typed: "my app" },
      { repository: `${root}/c#`, ref: null },
      { repository: `${root}/c#`, ref: "v1" },
      { repository: `${root}/lists/near`, typed: "near/" },
      { repository: Os.homedir() },
      { repository: `${root}/no such`, problem: null }
    ])
  })

  it("shows no credential, however the line is wrong", () => {
    const parts = (...choices) => fc.constantFrom(...choices)
    const line = fc.tuple(
      parts("https://", "HTTP://", "ssh://", "git://", "ftp://", "https:/", "https//", "", "- https://", '"https://'),
      parts("me:hunter2", "ghp_hunter2", "hunter2:", "me:hunter2/x", "me:a@hunter2", "me:a hunter2", "me:#hunter2"),
      parts("@host/a", "@host:a", "@[/a", "@host/a?token=hunter2", "@"),
      fc.string()
    )
    fc.assert(
      fc.property(line, (pieces) => {
        const { credential: _credential, ...shown } = readRepository(pieces.join(""), ["/nowhere"])
        expect(JSON.stringify(shown)).not.toContain("hunter2")
        expect(shown.repository === "").toBe(shown.problem !== null)
      }),
      { seed: 1, numRuns: 2000 }
    )
  })
})

describe.each([["SQLite", true], ["PostgreSQL", hasPostgres]])("a batch in %s", (name, isThere) => {
  let postgres
  beforeAll(async () => void (postgres = isThere && name === "PostgreSQL" ? await startPostgres() : undefined))
  afterAll(() => postgres?.close())
  const start = (replies) => startFleet(replies, { url: postgres?.create() })
  const batchOf = (lines, more = {}) => ({
    owner: null,
    prompt: "Go.",
    repositories: lines.map((line) => readRepository(line)),
    parallel: 2,
    settings: {},
    ...more
  })

  it.skipIf(!isThere)("is made once, cancelled, retried and removed, with thousands of repositories", async () => {
    const { run, sql } = await start([])
    const lines = Array.from({ length: 2000 }, (_, index) => `/srv/${index}`)
    const batch = batchOf([...lines, "/srv/0", '"/srv/0" next', "nonsense"], { key: "same", budget: 0.5 })
    const made = await Promise.all([run(createBatch(batch)), run(createBatch(batch))])
    const [{ id }] = made
    expect([made[1].id, made.filter(({ isNew }) => isNew).length]).toEqual([id, 1])
    const counts = async () => (await run(listBatches({ id: id.slice(0, 4) })))[0].counts
    expect(await counts()).toMatchObject({ working: 2, pending: 1999, failed: 1 })
    const entries = await run(batchEntries(id))
    expect(entries.at(-2)).toMatchObject({ repo: "/srv/0", ref: "next", branch: `${entries[0].branch}-2` })

    expect(await run(cancelBatch(id, [entries[0].session]))).toBe(1)
    expect(await counts()).toMatchObject({ working: 2, pending: 1998, interrupted: 1 })
    expect(await run(cancelBatch(id))).toBe(2000)
    expect(await run(retryBatch(id, { parallel: 3, budget: 2.5 }))).toHaveLength(2001)
    expect(await run(removeSession(entries[0].session, {}))).toBe(true)
    expect(await run(listBatches())).toMatchObject([{ budget: 2.5, counts: { working: 3, pending: 1997, failed: 1 } }])
    expect(await run(listBatches({ owner: "another" }))).toEqual([])
    await run(markReported(id))
    expect(await run(createBatch(batch))).toEqual({ id, isNew: false })

    expect([await run(removeBatch(id, {})), await run(removeBatch(id, {}))]).toEqual([true, false])
    expect(await run(sql`SELECT id FROM mortise_sessions UNION SELECT id FROM mortise_mail`)).toEqual([])
  })

  it.skipIf(!isThere || !hasSandbox)("keeps what a cancelled session did, and goes on from there", async () => {
    const fleet = await start([call("bash", { command: "echo two >> a.txt; echo begun; sleep 60" }), { text: "Done." }])
    const { run, sql } = fleet
    const { id } = await run(createBatch(batchOf([fleet.root, `"${fleet.root}" main`], { parallel: 1 })))
    await fleet.startWorker()
    const entries = () => run(batchEntries(id))
    await eventually(() => run(sql`SELECT 1 FROM mortise_sessions WHERE live LIKE '%begun%'`)).toHaveLength(1)
    await run(cancelBatch(id))
    const stopped = { outcome: "interrupted", isAwake: false }
    await eventually(entries).toMatchObject([{ ...stopped, files: 1, added: 1 }, { ...stopped, hasBegun: false }])

    await run(retryBatch(id, { sessions: [(await entries())[0].session] }))
    await eventually(entries).toMatchObject([{ outcome: "completed", added: 1, pushed: false }, stopped])
    expect(fleet.provider.requests.map(({ body }) => JSON.stringify(body).split('Go."').length - 1)).toEqual([1, 1])
    await run(removeBatch(id, {}))
    expect(await run(sql`SELECT session FROM mortise_log UNION SELECT session FROM mortise_blobs`)).toEqual([])
  })
})
