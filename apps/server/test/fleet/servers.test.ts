import { call, hasSandbox } from "#fleet/fleetFixture.ts"
import { hasPostgres, startPostgres } from "#fleet/postgres.ts"
import { once } from "node:events"
import * as Net from "node:net"
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { eventually } from "../fixture.ts"
import { APP, begin, startTeam, TEAM } from "./fixture.ts"

const WRITE = call("write_file", { path: "b.txt", content: "two\n" })

const typesOf = ({ events }) => events.map(({ type }) => type)
const reaches = (client, id, state) =>
  eventually(async () => {
    const status = await client.ok(`GET /sessions/${id}`)
    expect(status.fleet.state).toBe(state)
    return status
  })

/** Every line must be a comment or a sample of the family that was last declared. */
const scrape = async (client) => {
  const { body, headers } = await client.send("GET /metrics")
  expect([headers["content-type"], body.at(-1)]).toEqual(["text/plain; version=0.0.4; charset=utf-8", "\n"])
  const samples = {}
  let family
  for (const line of body.trimEnd().split("\n").filter((each) => !/^# HELP \w+ \S/.test(each))) {
    const declared = /^# TYPE (\w+) (?:gauge|counter)$/.exec(line)?.[1]
    family = declared ?? family
    if (declared) continue
    const [, name, labels = "", value] = /^(\w+)(\{\w+="\w+"\})? (\d+(?:\.\d+)?)$/.exec(line) ?? []
    expect([line, name]).toEqual([line, family])
    samples[`${name.replace("mortise_", "")}${labels}`] = Number(value)
  }
  return samples
}

describe.skipIf(!hasPostgres || !hasSandbox)("servers before a fleet", () => {
  let postgres
  beforeAll(async () => void (postgres = await startPostgres()), 60_000)
  afterAll(() => postgres.close())
  const urlFor = (kind) => kind === "PostgreSQL" ? postgres.create() : undefined

  it.each(["PostgreSQL", "SQLite"])("share a session on %s, whose approval outlasts its worker", async (kind) => {
    const team = await startTeam([WRITE, { text: "Done" }, { text: "Again" }], { url: urlFor(kind) })
    const [one, other] = [await team.startServer(), await team.startServer({ limits: { maxBodyBytes: 2000 } })]
    const id = await begin(one.olga)
    const at = `/sessions/${id}`
    await one.olga.ok(`PUT ${at}/sharing`, { everyone: false, users: ["fred"] })
    const seen = await other.olga.follow(id)
    for (const route of [at, `${at}/cost`, `/project?session=${id}`, `/files/version?session=${id}`]) {
      await other.olga.ok(`GET ${route}`)
    }
    expect((await scrape(one.vic)).queue_depth).toBe(0)

    const prompt = { text: "Write b\0", key: "k\0" }
    const sent = await Promise.all([one, other, one].map(({ olga }) => olga.send(`POST ${at}/prompts`, prompt)))
    expect(sent.map(({ body, status }) => [status, body])).toEqual(
      sent.map(() => [202, { steered: false, position: 0 }])
    )
    await eventually(() => expect(seen.status.queued).toEqual([{ ...prompt, user: "olga" }]))
    expect(await other.olga.refusal(`POST ${at}/prompts`, { text: "More" })).toBe("409 busy")
    expect(await other.olga.refusal(`POST ${at}/prompts`, { text: "x".repeat(2000), steer: true })).toMatch("413")

    const first = await team.startWorker()
    await eventually(() =>
      expect(seen.status).toMatchObject({ holder: "nobody", fleet: { state: "waiting" }, queued: [] })
    )
    await first.drain()
    const { items: [{ files, pending }], total } = await other.fred.ok("GET /inbox")
    expect([total, files[0].path, files[0].added]).toEqual([1, "b.txt", 1])
    const answer = `POST ${at}/pending/${encodeURIComponent(pending.id)}`
    expect(await one.fred.refusal(answer, { type: "plan", accepted: true })).toBe("400 invalid")
    const given = await Promise.all(
      [one, other].map(({ fred }) => fred.send(answer, { type: "approval", decision: "once" }))
    )
    expect(given.map(({ status }) => status).sort((a, b) => a - b)).toEqual([204, 404])
    expect(await one.olga.refusal(answer, { type: "approval", decision: "deny" })).toBe("404 not_found")
    expect((await one.olga.ok("GET /inbox")).total).toBe(0)
    await one.stop()

    // This one keeps the session after its run.
    const second = await team.startWorker({ times: { idleMs: 60_000 } })
    await eventually(() => expect(typesOf(seen)).toContain("done"))
    const again = await other.fred.ok(`POST ${at}/prompts`, { text: "Say it again" })
    await eventually(() => expect(typesOf(seen).slice(again.position)).toContain("done"))
    expect(await reaches(other.olga, id, "completed")).toMatchObject({ holder: "server", activity: "idle" })
    expect(seen.ids).toEqual(seen.ids.map((_, index) => index))
    expect(seen.events.flatMap(({ type, user }) => user ? [`${type} ${user}`] : []))
      .toEqual(["user olga", "answer fred", "user fred"])
    expect(await other.olga.ok(`POST ${at}/prompts`, prompt)).toEqual({
      steered: false,
      position: typesOf(seen).indexOf("user")
    })

    expect((await other.fred.ok(`GET /source?path=b.txt&session=${id}`)).text).toBe("two\n")
    expect((await other.fred.ok(`GET ${at}/diff`)).patch).toContain("+two")
    const { commit, pushed } = await other.olga.ok(`POST ${at}/publish`, { push: true })
    expect([pushed, team.inRemote("app", "show", `${seen.status.fleet.branch}:b.txt`)]).toEqual([commit, "two\n"])

    // A view that follows the files must not be set off by its own questions.
    const version = () => other.olga.ok(`GET /files/version?session=${id}`)
    await second.drain()
    const before = await version()
    await team.startWorker()
    expect((await other.olga.ok(`GET ${at}/review/diff`)).items.map(({ path }) => path)).toEqual(["b.txt"])
    await eventually(async () => expect((await scrape(other.vic)).sessions_held).toBe(0))
    expect(await version()).toEqual(before)
    await other.olga.ok(`POST ${at}/undo`, { to: typesOf(seen).indexOf("user") })
    expect(await version()).not.toEqual(before)

    await other.olga.ok(`DELETE ${at}`)
    await eventually(() => expect(seen.hasEnded).toBe(true))
  })

  it("list jobs, and recover on one worker what an undo replaced on another", async () => {
    const team = await startTeam([WRITE, { text: "Done" }])
    const { olga } = await team.startServer()
    const id = await begin(olga)
    const [at, seen] = [`/sessions/${id}`, await olga.follow(id)]
    const first = await team.startWorker()
    await olga.ok(`POST ${at}/prompts`, { text: "Write b", profile: "auto" })
    await reaches(olga, id, "completed")
    const { recoveryId } = await olga.ok(`POST ${at}/undo`)
    await first.drain()

    const second = await team.startWorker({ times: { idleMs: 60_000 } })
    expect((await olga.ok(`GET /recoverable?session=${id}`)).items).toMatchObject([{ id: recoveryId }])
    const version = await olga.ok(`GET /files/version?session=${id}`)
    expect(await olga.ok(`POST ${at}/recover`, { id: recoveryId })).toMatchObject({ restored: ["b.txt"] })
    expect(await olga.ok(`GET /files/version?session=${id}`)).not.toEqual(version)
    await second.drain()

    await team.startWorker()
    expect((await olga.ok(`GET /source?path=b.txt&session=${id}`)).text).toBe("two\n")
    await olga.ok(`POST ${at}/prompts`, { text: "/jobs", expand: true })
    await eventually(() =>
      expect(seen.events.findLast(({ type }) => type === "report")).toMatchObject({
        text: "There are no jobs.",
        user: "olga"
      })
    )
  })

  it("take a steer and an answer while a question waits, and a rename as a first turn", async () => {
    const questions = [{ question: "Which?", header: "Way", options: [{ label: "Left" }, { label: "Right" }] }]
    const files = { "a.py": "def greet():\n    return 1\n" }
    const team = await startTeam([call("question", { questions }), { text: "Done" }], { files })
    const { olga } = await team.startServer()
    const [asking, renamed] = [await begin(olga), await begin(olga)]
    await team.startWorker()
    await olga.ok(`POST /sessions/${asking}/prompts`, { text: "Go" })
    await eventually(async () =>
      expect(await olga.ok(`GET /sessions/${asking}`)).toMatchObject({ holder: "nobody", fleet: { state: "waiting" } })
    )
    await olga.ok(`POST /sessions/${asking}/profile`, { profile: "auto" })
    const [{ pending }] = (await olga.ok("GET /inbox")).items
    const seen = await olga.follow(asking)
    await olga.ok(`POST /sessions/${asking}/prompts`, { text: "And hurry", steer: true })
    // The steer wakes it, and its question is put again.
    await eventually(() => expect(typesOf(seen)).toContain("steer"))
    await eventually(async () => expect((await olga.ok(`GET /sessions/${asking}`)).holder).toBe("nobody"))
    await olga.ok(`POST /sessions/${asking}/pending/${pending.id}`, { type: "question", answers: [["Right"]] })
    expect((await reaches(olga, asking, "completed")).profile).toBe("auto")
    const { messages } = team.provider.requests.at(-1).body
    expect(messages.filter(({ role }) => role === "tool").at(-1).content).toMatch("Right")
    expect(JSON.stringify(messages)).toMatch("And hurry")

    const { digest } = await olga.ok(`GET /graph/rename?session=${renamed}&symbol=greet&newName=wave`)
    await olga.ok(`POST /sessions/${renamed}/rename`, { symbol: "greet", newName: "wave", digest })
    await reaches(olga, renamed, "completed")
    expect((await olga.follow(renamed)).events.find(({ type }) => type === "user").user).toBe("olga")
  })

  it.each(["PostgreSQL", "SQLite"])("give a status and take a prompt on %s without reading the log", async (kind) => {
    const { run, sql, startServer, startWorker } = await startTeam([{ text: "Done" }], { url: urlFor(kind) })
    const { olga } = await startServer()
    const [id, worker] = [await begin(olga), await startWorker()]
    const prompt = { text: "Go", key: "first", profile: "auto" }
    await olga.ok(`POST /sessions/${id}/prompts`, prompt)
    await reaches(olga, id, "completed")
    await worker.drain()
    const seen = await olga.follow(id)
    await eventually(() => expect(seen.status).toMatchObject({ profile: "auto", length: seen.events.length }))

    await run(sql`UPDATE mortise_log SET events = 'not JSON'`)
    expect(await olga.ok(`GET /sessions/${id}`)).toEqual({ id, ...seen.status })
    expect((await olga.ok(`POST /sessions/${id}/prompts`, prompt)).position).toBe(typesOf(seen).indexOf("user"))
    expect((await olga.ok(`POST /sessions/${id}/prompts`, { text: "More" })).position).toBe(seen.events.length)
  })

  it("give a batch only a model that a worker offers to any client", async () => {
    const team = await startTeam([{ text: "Done" }])
    const { olga } = await team.startServer()
    await team.startWorker()
    const { entries: [{ session }] } = await olga.ok("POST /batches", {
      prompt: "Go",
      repositories: [APP],
      model: "deepseek/../x"
    })
    expect((await reaches(olga, session, "failed")).fleet.problem).toMatch("is not a model's name")
    expect(team.provider.requests).toEqual([])
  })

  it("tell of a missing repository, and go on after a retry", async () => {
    const team = await startTeam([{ text: "Done" }])
    const { olga } = await team.startServer()
    const id = await begin(olga, { repository: `${TEAM}/late.git` })
    await olga.ok(`POST /sessions/${id}/prompts`, { text: "Go" })
    expect(await olga.ok(`POST /sessions/${id}/interrupt`)).toEqual({ interrupted: true })
    await olga.ok(`POST /sessions/${id}/retry`)
    await team.startWorker()
    const { fleet, queued } = await reaches(olga, id, "failed")
    expect([fleet.problem, queued.length]).toEqual([expect.stringContaining("There is no repository at"), 1])
    team.addRepository("late")
    await olga.ok(`POST /sessions/${id}/retry`)
    await reaches(olga, id, "completed")
    expect(team.provider.requests.length).toBe(1)
  })

  it.each(["PostgreSQL", "SQLite"])("give the queue's and the sessions' figures on %s", async (kind) => {
    const { run, sql, startServer } = await startTeam([], { url: urlFor(kind) })
    const { olga, vic } = await startServer()
    const repositories = ["a", "b", "c"].map((name) => `${TEAM}/${name}`)
    const { entries, id } = await olga.ok("POST /batches", { prompt: "Go", repositories, parallel: 2 })
    await begin(olga)
    await run(sql`UPDATE mortise_sessions SET queued = queued - 100000`)
    const figures = await scrape(vic)
    expect(figures).toMatchObject({ queue_depth: 2, takeovers_total: 0, sessions_held: 0 })
    expect(["new", "pending", "working", "failed"].map((state) => figures[`sessions{state="${state}"}`]))
      .toEqual([1, 1, 2, 0])
    expect(Math.floor(figures.queue_oldest_age_seconds / 100)).toBe(1)

    // As a worker leaves it that died an hour ago.
    const [{ session }] = entries
    const then = new Date(Date.now() - 3_600_000).toISOString().slice(0, 19).replace("T", " ")
    await run(sql`UPDATE mortise_sessions SET worker = 'dead' WHERE id = ${session}`)
    await run(sql`UPDATE mortise_queue SET acquired_at = ${sql.literal(`'${then}'`)} WHERE id = ${`${session}:1`}`)
    await run(sql`INSERT INTO mortise_counters VALUES ('takeovers', 3)`)
    const later = await scrape(vic)
    expect(later).toMatchObject({ queue_depth: 2, takeovers_total: 3, sessions_held: 1 })
    expect(Math.floor(later.queue_oldest_age_seconds / 100)).toBe(36)

    await olga.ok(`PUT /batches/${id}/sharing`, { everyone: true, users: ["sam"] })
    expect([(await vic.ok("GET /batches")).total, (await vic.ok("GET /sessions?batches=false")).total]).toEqual([1, 0])
    expect(await olga.ok(`POST /batches/${id.slice(0, 8)}/cancel`)).toEqual({ count: 3 })
    expect((await scrape(vic))['sessions{state="interrupted"}']).toBe(3)
  })

  it("answer 503 while the database is down or silent, and go on where they were", async () => {
    const team = await startTeam([{ text: "Done" }], { url: postgres.create() })
    const links = new Set<Net.Socket>()
    const proxy = Net.createServer((client) => {
      const server = Net.connect(postgres.port, "127.0.0.1")
      for (const [from, to] of [[client, server], [server, client]]) {
        links.add(from.on("data", (bytes) => to.write(bytes)).on("error", () => {}).on("close", () => to.destroy()))
        if (isSilent) from.pause()
      }
    })
    let isSilent = false
    await once(proxy.listen(0, "127.0.0.1"), "listening")
    onTestFinished(() => void proxy.close())
    const { olga, said } = await team.startServer({
      url: team.url.replace(`:${postgres.port}/`, `:${proxy.address().port}/`)
    })
    const id = await begin(olga)
    const seen = await olga.follow(id)
    await olga.ok(`POST /sessions/${id}/prompts`, { text: "Go" })

    const expectDown = async () => {
      const answers = await Promise.all([
        olga.send("GET /health", undefined, { authorization: undefined }),
        olga.send("POST /sessions", { repository: APP }),
        olga.send(`POST /sessions/${id}/prompts`, { text: "Lost?", steer: true }),
        ...["/sessions", "/inbox", "/metrics", `/sessions/${id}/events`].map((path) => olga.send(`GET ${path}`))
      ])
      expect(new Set(answers.map(({ body, status }) => `${status} ${body.message}`))).toEqual(
        new Set(["503 The fleet's database cannot be used at the moment. Nothing is lost: try again."])
      )
      expect((await olga.send("GET /", undefined, { authorization: undefined })).status).toBe(200)
    }
    await postgres.stop()
    await expectDown()
    expect(said).toEqual([expect.stringContaining("The database at 127.0.0.1:")])
    await postgres.start()
    await eventually(() => olga.ok("GET /health"))

    isSilent = true
    for (const link of links) link.pause()
    await expectDown()
    isSilent = false
    for (const link of links) link.resume()

    await team.startWorker()
    await eventually(() => expect(typesOf(seen)).toContain("done"))
    expect([seen.hasEnded, seen.ids]).toEqual([false, seen.ids.map((_, index) => index)])
    expect(seen.events.filter(({ type }) => type === "user" || type === "steer").map(({ text }) => text)).toEqual([
      "Go"
    ])
    expect((await olga.ok("GET /sessions")).total).toBe(1)

    await team.run(team.sql`INSERT INTO mortise_migrations (migration_id, name) VALUES (99, 'later')`)
    expect(await olga.refusal("GET /health")).toBe("503 no_database")
    expect(await olga.refusal("POST /sessions", { repository: APP })).toBe("503 no_database")
  })
})
