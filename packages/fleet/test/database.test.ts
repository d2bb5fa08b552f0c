import { project, works } from "#cli/fixture.ts"
import { makeTempFolder } from "@mortise/testing"
import { Effect, Result } from "effect"
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Net from "node:net"
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { retryBatch } from "../src/batches/control.ts"
import { createBatch } from "../src/batches/create.ts"
import { readRepository } from "../src/batches/repository.ts"
import { parseAddress } from "../src/database/address.ts"
import { openBlobs } from "../src/database/blobStore.ts"
import { Database } from "../src/database/Database.ts"
import { letGo, note, take } from "../src/sessions/fence.ts"
import { appendWrite, readLog } from "../src/sessions/log.ts"
import { post } from "../src/sessions/mail.ts"
import { lockBatch } from "../src/sessions/waking.ts"
import { connect, eventually, startFleet } from "./fleetFixture.ts"
import { freePort, hasPostgres, PASSWORD, startPostgres } from "./postgres.ts"

let postgres
beforeAll(async () => void (postgres = hasPostgres && await startPostgres()))
afterAll(() => postgres && postgres.close())

const messageOf = (url) => connect(url).runPromise(Effect.void).then(() => "It opened.", ({ message }) => message)

describe.each(["SQLite", "PostgreSQL"])("on %s", (kind) => {
  const isMissing = kind === "PostgreSQL" && !hasPostgres
  const start = () => startFleet([], { url: kind === "PostgreSQL" ? postgres.create() : undefined })
  const write = (sequence, message) => ({ sequence, length: sequence + 1, events: [{ type: "warning", message }] })
  const awake = async (fleet) => {
    const session = await fleet.startSession()
    await session.send("prompt", { text: "Go." })
    const hold = async (attempt, waking = 1) => {
      const row = await fleet.run(take({ session: session.id, waking }, attempt, `worker ${attempt}`))
      return row && { session: session.id, epoch: row.epoch }
    }
    return { ...session, hold }
  }

  it.skipIf(isMissing)("takes nothing more from a worker whose session another has taken", async () => {
    const fleet = await start()
    const { events, hold, row } = await awake(fleet)
    const odd = "NUL \0 and half a pair \ud83d"
    const first = await hold(1)
    // The second is a write whose reply was lost.
    for (const _ of [1, 2]) expect(await fleet.run(appendWrite(first, write(0, odd)))).toBe(true)

    const second = await hold(2)
    expect(await hold(1)).toBeUndefined()
    expect(await fleet.run(appendWrite(first, write(1, "late")))).toBe(false)
    expect(await fleet.run(appendWrite(second, write(1, "next")))).toBe(true)
    expect(await fleet.run(appendWrite(first, write(1, "late")))).toBe(false)
    expect(await fleet.run(note(first, { cost: 9 }))).toBe(false)
    await fleet.run(letGo(first, { mail: 1, end: { state: "failed" } }))

    expect((await events()).map(({ message }) => message)).toEqual([odd, "next"])
    expect(await row()).toMatchObject({ state: "working", awake: 1, worker: "worker 2", cost: 0, failures: 1 })
    expect(await fleet.run(fleet.sql`SELECT value FROM mortise_counters`)).toEqual([{ value: 1 }])
  })

  it.skipIf(isMissing)("wakes a session again if mail came while its worker let go", async () => {
    const fleet = await start()
    const { hold, row, send } = await awake(fleet)
    const fence = await hold(1)
    await send("prompt", { text: "And this." })
    await fleet.run(letGo(fence, { mail: 1, end: { state: "completed" } }))

    expect(await row()).toMatchObject({ state: "working", awake: 1, waking: 2, worker: null })
    expect(await hold(2, 1)).toBeUndefined()
    await fleet.run(letGo(await hold(1, 2), { mail: 2, end: { state: "completed" } }))
    expect(await row()).toMatchObject({ state: "completed", awake: 0 })
  })

  it.skipIf(isMissing)("keeps pieces of any size, for their session alone", async () => {
    const fleet = await start()
    const [one, other] = [await fleet.startSession(), await fleet.startSession()]
    const blobs = await fleet.run(Effect.scoped(openBlobs({})))
    const bytes = Buffer.alloc(17 * 1024 * 1024, "\0\xff", "latin1")
    const hash = await fleet.run(blobs.put(one.id, bytes))

    expect(bytes.equals(await fleet.run(blobs.get(one.id, hash)))).toBe(true)
    await expect(fleet.run(blobs.get(other.id, hash))).rejects.toThrow("is missing in the database")
  })

  it.skipIf(isMissing)("refuses a newer schema, and leaves it as it is", async () => {
    const fleet = await start()
    await fleet.run(fleet.sql`INSERT INTO mortise_migrations (migration_id, name) VALUES (99, 'later')`)
    await fleet.run(fleet.sql`DROP TABLE mortise_queue_migrations`)

    expect(await messageOf(fleet.url)).toMatch(
      /has version 99 of the schema, and this Mortise knows version \d\. Upgrade/
    )
    const reading = Database.use(({ once, sql }) => once(sql`SELECT 1 FROM mortise_queue_migrations`))
    await expect(fleet.run(reading)).rejects.toThrow(/no such table|does not exist/)
  })
})

it.skipIf(!hasPostgres)("migrates once when several processes start together", async () => {
  const url = postgres.create()
  expect(await Promise.all([1, 2, 3, 4].map(() => messageOf(url)))).toEqual(Array(4).fill("It opened."))
})

it.skipIf(!hasPostgres)("says why it cannot connect, and never with the password", async () => {
  const [url, port] = [postgres.create(), await freePort()]
  expect([
    await messageOf(url.replace(`:${postgres.port}/`, `:${port}/`)),
    await messageOf(url.replace(PASSWORD, "wrong")),
    await messageOf(`${url}x`)
  ]).toEqual([
    expect.stringMatching(
      /^The database at 127\.0\.0\.1:\d+\/fleet\d+ cannot be reached \(connect ECONNREFUSED [\d.:]+\)\.$/
    ),
    expect.stringMatching(/refused the user or the password \(password authentication failed for user "mortise"\)\.$/),
    expect.stringMatching(/database "fleet\d+x" does not exist/)
  ])
})

it.skipIf(!hasPostgres || !works("openssl version"))(
  "speaks TLS, and refuses a certificate that it cannot trust",
  async () => {
    const secure = await startPostgres({ settings: ["fsync=off", "ssl=on"], certifies: true })
    onTestFinished(() => secure.close())
    const url = `${secure.create()}?sslmode=require`
    expect(await messageOf(url)).toMatch(/cannot be reached \(self.signed certificate/)

    const { mortise } = project()
    const run = await mortise(["users", "add", "ada", "--database", url], {
      env: { NODE_EXTRA_CA_CERTS: secure.certificate }
    })
    expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\S{32,}\n$/) })
  }
)

it.skipIf(!hasPostgres)("outlasts a restart, and says so once", async () => {
  const said = []
  const runtime = connect(postgres.create(), { report: (line) => said.push(line) })
  await runtime.runPromise(Effect.void)
  await postgres.stop()
  const reading = runtime.runPromise(Database.use(({ patiently }) => patiently(readLog("none"))))
  await eventually(() => said.length).toBe(1)
  await postgres.start()

  expect(await reading).toEqual([])
  expect(said).toEqual([expect.stringContaining("Trying again until it answers."), "The database answers again."])
})

it.skipIf(!hasPostgres)("takes from the queue again when its connections have fallen silent for good", async () => {
  const fleet = await startFleet([], { url: postgres.create() })
  const pairs = []
  const relay = Net.createServer((near) => {
    const far = Net.connect(postgres.port, "127.0.0.1")
    pairs.push([near, far].map((socket) => socket.on("error", () => {})))
    near.pipe(far).pipe(near)
  })
  await once(relay.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void relay.close())
  onTestFinished(() => pairs.flat().forEach((socket) => socket.destroy()))
  const runtime = connect(fleet.url.replace(`:${postgres.port}/`, `:${relay.address().port}/`))
  const queue = await runtime.runPromise(Database.use(({ queue }) => queue("team")))
  const takeNext = async () => {
    const session = await fleet.startSession()
    await session.send("prompt", { text: "Go." })
    expect(await runtime.runPromise(queue.take(Effect.succeed))).toMatchObject({ session: session.id })
  }
  await takeNext()
  for (const socket of pairs.flat()) socket.unpipe()
  await takeNext()
})

it.skipIf(!hasPostgres)("locks a batch before its session, as whoever admits one does", async () => {
  const { root, run, sql } = await startFleet([], { url: postgres.create() })
  const repositories = [readRepository(root)]
  const batch = await run(createBatch({ owner: null, prompt: "Go.", repositories, parallel: 1, settings: {} }))
  const [{ id: session }] = await run(sql`SELECT id FROM mortise_sessions`)
  const blocked = sql`SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()`
  const interrupt = { id: "stop", message: { type: "operation", name: "interrupt", input: {} } }

  for (const other of [letGo({ session, epoch: 0 }, { mail: 1 }), post(session, interrupt), retryBatch(batch.id)]) {
    const { ended } = await run(sql.withTransaction(Effect.gen(function*() {
      yield* lockBatch(batch.id)
      const ended = run(other)
      yield* Effect.promise(() => eventually(() => run(blocked)).toHaveLength(1))
      expect(yield* sql`SELECT id FROM mortise_sessions FOR UPDATE SKIP LOCKED`).toHaveLength(1)
      return { ended }
    })))
    await ended
  }
})

it.skipIf(!hasPostgres)("does not try for ever to store what cannot be stored", async () => {
  const storing = Database.use(({ patiently, sql }) => patiently(sql`SELECT CAST(${"many"} AS INTEGER)`))
  await expect(connect(postgres.create()).runPromise(storing)).rejects.toThrow("invalid input syntax")
})

it("refuses a file that is no database, and leaves it as it is", async () => {
  const { remove, root } = makeTempFolder({ "notes.txt": "These are my notes, and no database. ".repeat(9) })
  onTestFinished(remove)
  expect(await messageOf(`sqlite:${root}/notes.txt`)).toMatch(/notes\.txt cannot be opened \(.*not a database\)\.$/)
  expect(Fs.readFileSync(`${root}/notes.txt`, "utf8")).toMatch(/^These are my notes/)
})

it.each([
  ["mysql://me:secret@host/db", "is of no known kind"],
  ["host:5432", "is of no known kind"],
  ["", "is of no known kind"],
  ["postgres://me:sec/ret@host/db", "is not a URL"],
  ["postgres:///db", "names no host"],
  ["postgres://host/db?port=many", "has a port that is not"]
])("refuses the address %j", (text, why) => {
  const { message } = Result.merge(parseAddress(text))
  expect(message).toContain(why)
  expect(message).not.toContain("sec")
})
