import { Effect, Layer } from "effect"
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Http from "node:http"
import { pathToFileURL } from "node:url"
import { expect, it } from "vitest"
import { pageFile } from "../src/http/page.ts"
import { layerServer } from "../src/index.ts"
import { eventually, serve } from "./fixture.ts"

it("asks for the token on every route that it describes, but for health", async () => {
  const { ok, send } = await serve()
  const { paths } = await ok("GET /openapi.json")
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/{\w+}/g, "x")}`)
  )
  expect(routes.length).toBeGreaterThan(20)
  for (const route of [...routes, "GET /openapi.json", "GET /absent", "GET /absent.js", "POST /health", "POST /"]) {
    const { body, headers, status } = await send(route, undefined, { authorization: undefined })
    expect([route, status, body.error, headers["www-authenticate"]]).toEqual(
      route === "GET /health" ? [route, 200, undefined, undefined] : [route, 401, "unauthorized", "Bearer"]
    )
  }
})

it("judges the token, the host and the origin", async () => {
  const { refusal, token, url } = await serve({ allowedHosts: ["Mortise.test"] })
  const { host, port } = new URL(url)
  const PASSES = "200 undefined"
  for (const [headers, expected] of [
    [{ authorization: `bearer  ${token}` }, PASSES],
    [{ authorization: `Bearer ${token}x` }, "401 unauthorized"],
    [{ authorization: `Bearer ${token.slice(0, -1)}` }, "401 unauthorized"],
    [{ authorization: token }, "401 unauthorized"],
    [{ authorization: "Bearer " }, "401 unauthorized"],
    [{ host: `LOCALHOST:${port}`, origin: `http://localhost:${port}` }, PASSES],
    [{ host: "[::1]:9000", origin: "http://[::1]:9000" }, PASSES],
    [{ host: "mortise.test", origin: "https://mortise.test" }, PASSES],
    [{ origin: "https://mortise.test" }, PASSES],
    [{ origin: `http://${host}` }, PASSES],
    [{ host: "other.test" }, "403 foreign_host"],
    [{ host: "localhost.other.test" }, "403 foreign_host"],
    [{ host: "other.test@localhost" }, "403 foreign_host"],
    [{ origin: "https://other.test" }, "403 foreign_origin"],
    [{ origin: "https://mortise.test:8443" }, "403 foreign_origin"],
    [{ origin: "http://127.0.0.1:1" }, "403 foreign_origin"],
    [{ origin: "null" }, "403 foreign_origin"]
  ]) expect([headers, await refusal("GET /sessions", undefined, headers)]).toEqual([headers, expected])
  expect(await refusal("GET /health", undefined, { host: "other.test" })).toBe("403 foreign_host")
  expect(await refusal(`GET /sessions?token=${token}`, undefined, { authorization: undefined })).toMatch("401")
})

it("judges a WebSocket likewise, and stops although its client has stalled", async () => {
  const { ok, stop, token, url } = await serve()
  const { id } = await ok("POST /sessions")
  const connect = async (given, more?) => {
    const request = Http.get(`${url}/sessions/${id}/events`, {
      headers: {
        connection: "upgrade",
        upgrade: "websocket",
        "sec-websocket-version": "13",
        "sec-websocket-key": Buffer.alloc(16).toString("base64"),
        "sec-websocket-protocol": `mortise, bearer.${Buffer.from(given).toString("base64url")}`,
        ...more
      }
    })
    const [response] = await Promise.race([once(request, "upgrade"), once(request, "response")])
    response.socket.on("error", () => {})
    return [response.statusCode, response.headers["sec-websocket-protocol"]]
  }
  expect(await connect(`${token}x`)).toEqual([401, undefined])
  expect(await connect(token, { origin: "https://other.test" })).toEqual([403, undefined])
  expect(await connect(token)).toEqual([101, "mortise"])
  await stop()
})

it("names what is wrong with a request", async () => {
  const { ok, send } = await serve({
    script: [],
    limits: { maxBodyBytes: 1000 },
    agent: { limits: { maxImageBytes: 5 } }
  })
  const image = { mediaType: "image/png", base64: "AAAAAAAA" }
  const at = `/sessions/${(await ok("POST /sessions")).id}`
  for (const [route, body, headers, expected] of [
    [`POST ${at}/prompts`, { text: "x".repeat(1000) }, {}, /^413 too_large .*limit of 1000/],
    [`POST ${at}/prompts`, ["x".repeat(600), "x".repeat(600)], {}, /^413 too_large/],
    [`POST ${at}/prompts`, "{", {}, /^400 invalid .*JSON/],
    [`POST ${at}/prompts`, { text: " \n" }, {}, /^400 invalid .*blank/],
    [`POST ${at}/prompts`, { prompt: "go" }, {}, /^400 invalid .*"prompt".*"text"/],
    [`POST ${at}/prompts`, undefined, {}, /^400 invalid .*body/],
    [`POST ${at}/prompts`, undefined, { "content-type": "text/plain" }, /^415 not_json/],
    [`POST ${at}/prompts`, "text=go", { "content-type": "text/plain" }, /^415 not_json .*application\/json/],
    [`POST ${at}/undo`, { too: 3 }, {}, /^400 invalid .*too/],
    [`POST ${at}/undo`, { to: 3 }, {}, /^404 not_found No turn/],
    [`POST ${at}/undo`, { to: "nowhere" }, {}, /^404 not_found .*checkpoint/],
    [`GET ${at}/events`, undefined, { "last-event-id": "abc" }, /^400 invalid Last-Event-ID/],
    [`GET ${at}/events`, undefined, { "last-event-id": "7" }, /^400 invalid The log has 0/],
    [`DELETE ${at}/jobs/job-1`, undefined, {}, /^404 not_found/],
    ["GET /sessions/..%2F..%2Fconfig", undefined, {}, /^404 not_found .*no session/],
    ["GET /sessions/%ff", undefined, {}, /^404 not_found/],
    ["PUT /sessions", undefined, {}, /^405 wrong_method .*GET or POST/],
    [`GET ${at}/undo`, undefined, {}, /^405 wrong_method .*takes POST/],
    ["GET /absent", undefined, {}, /^404 not_found .*openapi/],
    [`POST ${at}/redo`, undefined, {}, /^409 nothing_to_redo/],
    [`POST ${at}/prompts`, { text: "See", images: [image] }, {}, /^413 too_large An image/],
    ["GET /graph/search?query=a&limit=0", undefined, {}, /^400 invalid .*limit/]
  ]) {
    const answer = await send(route, body, headers)
    expect(`${answer.status} ${answer.body.error} ${answer.body.message}`).toMatch(expected)
  }
  expect(await ok(`POST ${at}/tool-calls`, '\ufeff{"name":"ls"}\r\n')).toMatchObject({ isError: false })
})

it("limits the rate, and keeps strangers from using up the user's", async () => {
  const { send } = await serve({ limits: { requestsPerSecond: 0.4 } })
  const statuses = async (headers?) =>
    (await Promise.all([1, 2, 3, 4, 5, 6].map(() => send("GET /health", undefined, headers)))).map((each) =>
      each.status === 429 ? `${each.body.error} ${each.headers["retry-after"]}` : each.status
    )
  expect(new Set(await statuses({ authorization: undefined }))).toEqual(new Set([200, "rate_limited 1"]))
  expect(new Set(await statuses())).toEqual(new Set([200, "rate_limited 1"]))
})

it("limits streams and sessions, and makes room by releasing one that is idle", async () => {
  const { follow, ok, refusal, session } = await serve({
    script: [{ text: "Hello" }],
    limits: { maxSessions: 2, maxStreams: 2 }
  })
  const [first, second] = [await session(), await session()]
  await first.run("Hi")
  expect(await refusal(`GET /sessions/${second.id}/events`)).toBe("429 too_many_streams")
  expect(await refusal("POST /sessions")).toBe("429 too_many_sessions")
  first.seen.close()
  const { id: third } = await eventually(() => ok("POST /sessions"))
  // Its maker is about to use it.
  expect(await refusal("POST /sessions")).toBe("429 too_many_sessions")
  await ok(`DELETE /sessions/${third}`)
  expect((await ok("GET /sessions")).items.find(({ id }) => id === first.id)).toMatchObject({ holder: "nobody" })
  expect((await follow(first.id)).events).toEqual(first.seen.events)
})

it("serves only the plain files of the page's folder", async () => {
  const { folder, send } = await serve({ files: { "page/index.html": "<p>", "page/a.js": "1", "b.js": "2" } })
  Fs.writeFileSync(`${folder.root}/page/notes.json`, "")
  const typeOf = async (path) =>
    (await Effect.runPromise(pageFile(pathToFileURL(`${folder.root}/page/`), path)))?.headers["content-type"]
  expect(await Promise.all(["/", "/a.js", "/../b.js", "/%2e%2e/b.js", "/notes.json", "/c.js"].map(typeOf)))
    .toEqual(["text/html; charset=utf-8", "text/javascript; charset=utf-8", ...Array(4).fill(undefined)])
  expect((await send("GET /health")).headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';/
  )
})

it("refuses to start with options that cannot work", async () => {
  const { sdk, url } = await serve()
  for (
    const [options, expected] of [
      [{ port: Number(new URL(url).port) }, /is in use/],
      [{ token: "two words" }, /printable ASCII/],
      [{ host: "0.0.0.0", token: "short" }, /at least 16/],
      [{ allowedHosts: ["https://mortise.test/"] }, /without http/]
    ] as const
  ) {
    const built = Effect.scoped(Layer.build(layerServer({ agent: sdk, port: 0, ...options })))
    expect((await Effect.runPromise(Effect.flip(built))).message).toMatch(expected)
  }
})
