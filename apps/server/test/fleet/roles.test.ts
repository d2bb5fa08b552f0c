import { issueToken, revokeToken } from "@mortise/fleet/team"
import { expect, it, onTestFinished } from "vitest"
import { FleetApi } from "../../src/fleet/FleetApi.ts"
import { eventually, serve } from "../fixture.ts"
import { APP, begin, startTeam, TEAM } from "./fixture.ts"

/** The test plays a worker that refuses all that reaches it. */
const WORKER = "409 conflict"
const [FORBIDDEN, HIDDEN] = ["403 forbidden", "404 not_found"]
const ASKING = JSON.stringify({
  activity: "idle",
  pending: [{ type: "plan", id: "x", plan: "" }],
  jobs: [],
  output: []
})
const SHARING = { everyone: false, users: ["fred", "vera"] }

/** Olga owns the session and the batch, and shares them with Fred and Vera. Sam and Vic are strangers to them. */
const REFUSED = {
  anyone: {},
  user: {},
  member: { vera: FORBIDDEN, vic: FORBIDDEN },
  admin: { olga: FORBIDDEN, fred: FORBIDDEN, sam: FORBIDDEN, vera: FORBIDDEN, vic: FORBIDDEN },
  read: { sam: HIDDEN, vic: HIDDEN },
  work: { sam: HIDDEN, vic: HIDDEN, vera: FORBIDDEN },
  own: { sam: HIDDEN, vic: HIDDEN, vera: FORBIDDEN, fred: FORBIDDEN }
}

const ofCopy = (query = "", body?) => ["read", WORKER, body, `?session=:session&${query}`]

/** For each route: what it needs, its answer to one who has that, its body, and its query. */
const ROUTES = {
  "GET /health": ["anyone", "200"],
  "GET /me": ["user", "200"],
  "GET /inbox": ["user", "200"],
  "GET /metrics": ["user", "200"],
  "GET /sessions": ["user", "200"],
  "POST /sessions": ["member", "201", { repository: APP }],
  "GET /sessions/:id": ["read", "200"],
  "DELETE /sessions/:id": ["own", "204"],
  "GET /sessions/:id/events": ["read", "400 invalid", undefined, "?after=7"],
  "GET /sessions/:id/cost": ["read", "200"],
  "GET /sessions/:id/review/diff": ["read", WORKER],
  "GET /sessions/:id/review/facts": ["read", WORKER],
  "GET /sessions/:id/diff": ["work", WORKER],
  "POST /sessions/:id/prompts": ["work", "202", { text: "Go" }],
  "POST /sessions/:id/resume": ["work", "409 nothing_to_resume"],
  "POST /sessions/:id/retry": ["work", "409 nothing_to_retry"],
  "POST /sessions/:id/pending/:pending": ["work", "400 invalid", { type: "question", answers: [] }],
  "POST /sessions/:id/profile": ["work", WORKER, { profile: "auto" }],
  "POST /sessions/:id/model": ["work", WORKER, { model: "a/b" }],
  "POST /sessions/:id/effort": ["work", WORKER, { effort: "low" }],
  "POST /sessions/:id/interrupt": ["work", "200"],
  "POST /sessions/:id/undo": ["work", WORKER],
  "POST /sessions/:id/redo": ["work", WORKER],
  "POST /sessions/:id/recover": ["work", WORKER, { id: "5ecd88bf" }],
  "POST /sessions/:id/reverts": ["work", WORKER, { path: "a", version: "1" }],
  "DELETE /sessions/:id/reverts/:revert": ["work", WORKER],
  "POST /sessions/:id/compact": ["work", WORKER],
  "POST /sessions/:id/tool-calls": ["work", WORKER, { name: "read_file" }],
  "POST /sessions/:id/rename": ["work", WORKER, { symbol: "a", newName: "b", digest: "c" }],
  "DELETE /sessions/:id/jobs/:job": ["work", WORKER],
  "POST /sessions/:id/release": ["work", "204"],
  "POST /sessions/:id/publish": ["work", WORKER],
  "GET /sessions/:id/sharing": ["own", "200"],
  "PUT /sessions/:id/sharing": ["own", "200", SHARING],
  "PUT /sessions/:id/credentials": ["own", "200", { repositories: [APP] }],
  "GET /project": ["read", "200", undefined, "?session=:session"],
  "GET /files/version": ["read", "200", undefined, "?session=:session"],
  "GET /review/diff": ofCopy(),
  "GET /review/facts": ofCopy(),
  "GET /recoverable": ofCopy(),
  "GET /tools": ofCopy(),
  "GET /models": ofCopy(),
  "GET /model": ofCopy("id=a/b"),
  "GET /commands": ofCopy(),
  "GET /files": ofCopy("query=a"),
  "GET /source": ofCopy("path=a"),
  "GET /graph/status": ofCopy(),
  "GET /graph/search": ofCopy("query=a"),
  "GET /graph/node": ofCopy("symbol=a"),
  "GET /graph/outline": ofCopy("path=a"),
  "GET /graph/architecture": ofCopy(),
  "GET /graph/focus": ofCopy("symbol=a"),
  "POST /graph/explore": ofCopy("", { query: "a" }),
  "GET /graph/modules": ofCopy(),
  "GET /graph/dependency": ofCopy("from=a&to=b"),
  "GET /graph/rename": ofCopy("symbol=a&newName=b"),
  "GET /graph/callers": ofCopy("symbol=a"),
  "GET /graph/callees": ofCopy("symbol=a"),
  "GET /graph/references": ofCopy("symbol=a"),
  "GET /graph/impact": ofCopy("symbol=a"),
  "GET /graph/changes": ofCopy(),
  "GET /batches": ["user", "200"],
  "POST /batches": ["member", "201", { prompt: "Go", repositories: [APP] }],
  "GET /batches/:id": ["read", "200"],
  "DELETE /batches/:id": ["own", "204", undefined, "?force=true"],
  "POST /batches/:id/retry": ["work", "200"],
  "POST /batches/:id/cancel": ["work", "200"],
  "POST /batches/:id/push": ["work", "200"],
  "GET /batches/:id/sharing": ["own", "200"],
  "PUT /batches/:id/sharing": ["own", "200", SHARING],
  "PUT /batches/:id/credentials": ["own", "200", { repositories: [APP] }],
  "GET /users": ["admin", "200"],
  "POST /users": ["admin", "201", { name: "new", role: "viewer" }],
  "PATCH /users/:name": ["admin", "200", { role: "member" }],
  "GET /users/:name/tokens": ["admin", "200"],
  "POST /users/:name/tokens": ["admin", "201"],
  "DELETE /tokens/:id": ["admin", "204"],
  "DELETE /users/:name": ["admin", "204"]
}

const outcomeOf = ({ body, status }) => [status, body.error ?? []].flat().join(" ")

it("has a row for each route", () => {
  const endpoints = Object.values(FleetApi.groups).flatMap((group) => Object.values(group.endpoints))
  expect(Object.keys(ROUTES).sort()).toEqual(endpoints.map(({ method, path }) => `${method} ${path}`).sort())
})

it("answers each route as the caller's role and share allow, and a refusal changes nothing", async () => {
  const { run, sql, startServer } = await startTeam()
  const server = await startServer()
  const [expired, revoked] = [await run(issueToken("ada", -1)), await run(issueToken("ada"))]
  await run(revokeToken(revoked.id))
  const outsiders = { none: undefined, expired: `Bearer ${expired.token}`, revoked: `Bearer ${revoked.token}` }
  const reply = JSON.stringify({ problem: { error: "conflict", message: "It reached the worker." } })
  const worker = setInterval(() => run(sql`UPDATE mortise_mail SET reply = ${reply} WHERE work = 0`), 5)
  onTestFinished(() => clearInterval(worker))

  const makeSubject = async (route) => {
    if (route.includes(" /tokens")) return (await run(issueToken("vic"))).id
    const kind = route.includes(" /batches") ? "batches" : "sessions"
    const made = kind === "batches" ? { prompt: "Go", repositories: [APP] } : { repository: APP }
    const { id } = await server.olga.ok(`POST /${kind}`, made)
    await server.olga.ok(`PUT /${kind}/${id}/sharing`, SHARING)
    if (route.includes("/pending/")) {
      await run(sql`UPDATE mortise_sessions SET state = 'waiting', live = ${ASKING} WHERE id = ${id}`)
    }
    return id
  }
  const changes = async () =>
    (await run(sql`
    SELECT (SELECT COUNT(*) || ' ' || TOTAL(mail) FROM mortise_sessions) || ' ' || (SELECT COUNT(*) FROM mortise_shares)
      || ' ' || (SELECT GROUP_CONCAT(name || role) FROM mortise_users) || (SELECT COUNT(*) FROM mortise_tokens) AS sum`))[
      0
    ]

  for (const [route, [need, admitted, body, query = ""]] of Object.entries(ROUTES)) {
    const send = async (client, id, headers?) => {
      const target = `${route}${query}`.replace(/:id|:session/, id).replace(":name", "new").replace(/:\w+/, "x")
      return outcomeOf(await client.send(target, body, headers))
    }
    const [found, expected] = [{}, {}]
    const shared = await makeSubject(route)
    const before = await changes()
    for (const [name, authorization] of Object.entries(outsiders)) {
      found[name] = await send(server.ada, shared, { authorization })
      expected[name] = need === "anyone" ? admitted : "401 unauthorized"
    }
    for (const [name, refusal] of Object.entries(REFUSED[need])) {
      found[name] = await send(server[name], shared)
      expected[name] = refusal
    }
    expect([route, await changes()]).toEqual([route, before])
    const allowed = ["ada", "olga", "fred", "sam", "vera", "vic"].filter((name) => !(name in expected))
    await Promise.all(allowed.map(async (name) => {
      expected[name] = admitted
      found[name] = await send(server[name], route.startsWith("GET") ? shared : await makeSubject(route))
    }))
    expect({ route, ...found }).toEqual({ route, ...expected })
  }
})

it("tells a member nothing of another's session or batch until it is shared", async () => {
  const { run, sql, startServer } = await startTeam()
  const { ada, olga, sam, vera } = await startServer()
  const { id } = await olga.ok("POST /sessions?key=k", { repository: APP })
  const batch = await olga.ok("POST /batches?key=k", { prompt: "Secret", repositories: [APP] })
  const inBatch = batch.entries[0].session
  await run(sql`UPDATE mortise_sessions SET state = 'waiting', asking = 1, live = ${ASKING}`)
  const totals = (client) =>
    Promise.all(["sessions", "batches", "inbox"].map(async (list) => (await client.ok(`GET /${list}`)).total))
  expect([await totals(olga), await totals(ada), await totals(sam)]).toEqual([[2, 1, 2], [2, 1, 2], [0, 0, 0]])

  for (const [kind, hidden] of [["sessions", id], ["sessions", inBatch], ["batches", batch.id]]) {
    for (const length of [4, 36]) {
      const ask = async (given) => JSON.stringify((await sam.send(`GET /${kind}/${given}`)).body).replace(given, "ID")
      expect(await ask(hidden.slice(0, length))).toBe(await ask("z".repeat(length)))
    }
  }
  expect(await sam.refusal("GET /sessions/%25")).toBe("404 not_found")
  expect(await sam.refusal("GET /source?path=a&session=%00")).toBe("404 not_found")
  expect((await olga.ok("POST /sessions?key=k", { repository: APP })).id).toBe(id)
  expect((await olga.ok("POST /batches?key=k", { prompt: "Secret", repositories: [APP] })).id).toBe(batch.id)
  const own = (await sam.ok("POST /sessions?key=k", { repository: APP })).id
  expect(own).not.toBe(id)

  // An id's start is unique among those that the caller can see.
  await run(sql`UPDATE mortise_sessions SET id = ${`${id.slice(0, 8)}${own.slice(8)}`} WHERE id = ${own}`)
  expect((await sam.ok(`GET /sessions/${id.slice(0, 8)}`)).fleet.owner).toBe("sam")
  expect((await ada.send(`GET /sessions/${id.slice(0, 8)}`)).body.message).toMatch("the start of 2 sessions")

  await olga.ok(`PUT /sessions/${inBatch}/sharing`, { everyone: false, users: ["SAM"] })
  expect(await totals(sam)).toEqual([2, 0, 1])
  expect(JSON.stringify([await sam.ok("GET /sessions"), await sam.ok(`GET /sessions/${inBatch}`)])).not.toMatch(
    `"${batch.id}"`
  )
  await olga.ok(`PUT /batches/${batch.id}/sharing`, { everyone: true, users: [] })
  expect((await vera.ok(`GET /sessions/${inBatch}`)).fleet).toMatchObject({ batch: batch.id, access: "read" })
  expect(await totals(vera)).toEqual([1, 1, 0])
  expect(await olga.refusal(`PUT /sessions/${id}/sharing`, { everyone: false, users: ["nobody"] })).toBe("400 invalid")

  // A later user of the same name inherits nothing.
  await ada.ok("DELETE /users/sam")
  await ada.ok("POST /users", { name: "sam", role: "member" })
  await olga.ok(`PUT /batches/${batch.id}/sharing`, { everyone: false, users: [] })
  const { token } = await ada.ok("POST /users/sam/tokens")
  expect((await sam.send("GET /sessions", undefined, { authorization: `Bearer ${token}` })).body.total).toBe(0)
  expect(await sam.refusal("GET /me")).toBe("401 unauthorized")
  expect(await ada.refusal("DELETE /users/ADA")).toBe("403 forbidden")
  expect(JSON.stringify(await run(sql`SELECT * FROM mortise_tokens`))).not.toContain(token.slice(8))
})

it("ends a stream on any server when its token or its share goes, before any later event", async () => {
  const { run, sql, startServer } = await startTeam()
  const [one, other] = [await startServer(), await startServer()]
  const id = await begin(one.olga)
  await one.olga.ok(`PUT /sessions/${id}/sharing`, { everyone: false, users: ["fred", "sam", "vera", "vic"] })
  const names = ["olga", "fred", "sam", "vera", "vic"]
  const [owner, ...guests] = await Promise.all(names.map((name) => other[name].follow(id)))

  await one.ada.ok(`DELETE /tokens/${(await one.ada.ok("GET /users/fred/tokens")).items[0].id}`)
  await one.ada.ok("DELETE /users/sam")
  await run(sql`UPDATE mortise_tokens SET expires = ${Date.now()} WHERE name = 'vera'`)
  await one.olga.ok(`PUT /sessions/${id}/sharing`, { everyone: false, users: ["fred", "vera"] })
  await one.ada.ok("PATCH /users/olga", { role: "viewer" })
  const events = JSON.stringify([{ type: "warning", message: "Later" }])
  await run(sql`INSERT INTO mortise_log VALUES (${id}, 0, 0, 1, ${events}, NULL, 0, NULL)`)

  await eventually(() => {
    expect([owner.events.length, owner.hasEnded, owner.status.fleet.access]).toEqual([1, false, "read"])
    expect(guests.map(({ events, hasEnded }) => [events.length, hasEnded])).toEqual(guests.map(() => [0, true]))
  })
})

it("lets a member name only the repositories under a prefix, and nobody the workers' settings", async () => {
  const { root, startServer } = await startTeam()
  const { ada, olga } = await startServer({ allowedRepositories: [`${TEAM}/`, "git@git.example.test:ops"] })
  const judge = async (client, repository) => {
    const single = outcomeOf(await client.send("POST /sessions", { repository }))
    expect(outcomeOf(await client.send("POST /batches", { prompt: "Go", repositories: [APP, repository] }))).toBe(
      single
    )
    return single
  }
  for (
    const repository of [
      ` ${TEAM}/app `,
      `${TEAM}/sub/.github.git#main`,
      "HTTPS://GIT.example.test/team/app",
      "https://me:secret-word@git.example.test/team/app",
      "git@git.example.test:ops/app.git"
    ]
  ) expect([repository, await judge(olga, repository)]).toEqual([repository, "201"])
  expect(JSON.stringify(await olga.ok("GET /sessions"))).not.toContain("secret-word")
  for (
    const repository of [
      `${TEAM}/../other/app`,
      `${TEAM}/%2e%2e/other/app`,
      `${TEAM}/..%2fother`,
      `${TEAM}/..\\other`,
      `${TEAM}/..;/other`,
      `${TEAM}/...git`,
      `${TEAM}//other`,
      `${TEAM}/app?x=1`,
      `${TEAM}-two/app`,
      "https://git.example.test/TEAM/app",
      "http://git.example.test/team/app",
      "https://git.example.test:8443/team/app",
      "https://git.example.test.other.test/team/app",
      "https://git.example.test@other.test/team/app",
      "https://other.test/git.example.test/team/app",
      "root@git.example.test:ops/app",
      "git@git.example.test:/ops/app",
      "git@git.example.test:ops/../app",
      "ext::true",
      root,
      `file://${root}`
    ]
  ) expect([repository, await judge(olga, repository)]).toEqual([repository, expect.stringMatching(/^40[03] /)])
  expect([await judge(ada, root), await judge(ada, "ext::true")]).toEqual(["201", "400 invalid"])

  for (const more of [{ baseUrl: "x" }, { profile: "trusted" }, { branch: "main" }, { owner: "ada" }, { agent: {} }]) {
    expect(await ada.refusal("POST /sessions", { repository: APP, ...more })).toBe("400 invalid")
    expect(await ada.refusal("POST /batches", { prompt: "Go", repositories: [APP], ...more })).toBe("400 invalid")
  }
  expect(await olga.refusal(`POST /sessions/${await begin(olga)}/prompts`, { text: "Go", user: "ada" })).toMatch("400")

  const closed = await startServer({ allowedRepositories: undefined })
  expect(await closed.olga.refusal("POST /sessions", { repository: APP })).toBe("403 forbidden_repository")
  expect(closed.warnings.join()).toMatch("--allow-repository")
  for (const prefix of [root, `file://${root}`, "git.example.test", `${TEAM}/*`, "https://"]) {
    await expect(startServer({ allowedRepositories: [prefix] })).rejects.toThrow("A prefix of repositories")
  }
})

it("limits each user's rate by itself", async () => {
  const { olga, sam } = await (await startTeam()).startServer({ limits: { requestsPerSecond: 0.2 } })
  await eventually(async () => expect(await olga.refusal("GET /me")).toBe("429 rate_limited"))
  expect((await sam.ok("GET /me")).name).toBe("sam")
})

it("describes a fleet's routes only on a fleet's server", async () => {
  const [{ olga }, single] = [await (await startTeam()).startServer(), await serve()]
  const [{ paths }, { paths: own }] = [await olga.ok("GET /openapi.json"), await single.ok("GET /openapi.json")]
  expect(paths["/source"].get.parameters.map(({ name }) => name)).toEqual(["session", "path"])
  expect(own["/source"].get.parameters.map(({ name }) => name)).toEqual(["path"])
  expect([paths, own].map((each) => "requestBody" in each["/sessions"].post)).toEqual([true, false])
  expect(Object.keys(paths)).toEqual(expect.arrayContaining([...Object.keys(own), "/inbox"]))
  for (const path of Object.keys(paths).filter((each) => !(each in own))) {
    expect((await single.send(`GET ${path.replace(/{\w+}/g, "x")}`)).body.message).toMatch("There is no route")
  }
  expect((await olga.send("GET /source?path=a")).body.message).toMatch("?session=ID")
})
