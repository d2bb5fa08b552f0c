import { start } from "#sdk/fixture.ts"
import { redirect, sending, serve } from "#sdk/webFixture.ts"
import { startMockProvider } from "@mortise/testing"
import { spawnSync } from "node:child_process"
import { once } from "node:events"
import { createServer } from "node:http"
import * as Net from "node:net"
import { afterAll, afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest"

const json = (value) => sending("application/json", JSON.stringify(value))
const { at, port, requests } = await serve({
  "/text": sending("text/plain", "Arrived"),
  "/go": redirect,
  "/search": json({ results: [{ url: "https://a.test/", title: "Oak", content: "Hard" }] }),
  "/v1/embeddings": (response, { body }) =>
    json({ data: JSON.parse(body).input.map(() => ({ embedding: [1, 0] })) })(response)
})

/** It notes the host that it is asked for, and leads to the same port of this machine whatever that is. */
const tunnels = []
const sockets = new Set()
const proxy = createServer().on("connect", ({ url }, socket) => {
  const [, host, onward] = /^(.*):(\d+)$/.exec(url)
  tunnels.push(host)
  sockets.add(socket.on("error", () => {}))
  if (host === "silent.test") return
  if (host === "192.0.2.3") return socket.end("HTTP/1.1 403 No\r\n\r\n")
  socket.write("HTTP/1.1 200 OK\r\n\r\n")
  socket.pipe(Net.connect(Number(onward), "127.0.0.1").on("error", () => socket.destroy())).pipe(socket)
})
await once(proxy.listen(0, "127.0.0.1"), "listening")
afterAll(() => [proxy.close(), sockets.forEach((socket) => socket.destroy())])

/** Addresses that are set aside for documentation. The guard takes them for private, and the tests allow one range. */
const NAMES = {
  "site.test": ["2001:db8::1", "192.0.2.1"],
  "refused.test": ["192.0.2.3"],
  "inside.test": ["198.51.100.1"],
  "both.test": ["198.51.100.1", "192.0.2.1"],
  "here.test": ["127.0.0.1"]
}
const allowPrivateHosts = ["192.0.2.0/24", "2001:db8::/32", "here.test"]
const open = (web, options) =>
  start({}, { resolveHost: async (name) => NAMES[name] ?? [], web: { allowPrivateHosts, ...web }, ...options })

beforeEach(() => {
  tunnels.length = 0
  vi.stubEnv("HTTP_PROXY", `http://127.0.0.1:${proxy.address().port}`)
  // Even if the code were wrong, nothing would be dialled but this machine.
  const { connect } = Reflect.getPrototypeOf(new Net.Socket())
  vi.spyOn(Net.Socket.prototype, "connect").mockImplementation(function(...args) {
    const { host, lookup } = args.flat()[0]
    const dial = (addresses) =>
      addresses.every(({ address }) => address === "127.0.0.1")
        ? connect.apply(this, args)
        : this.destroy(new Error("dialled directly"))
    if (lookup) lookup(host, { all: true }, (_, addresses) => dial(addresses))
    else dial([{ address: host }])
    return this
  })
})
afterEach(() => [vi.unstubAllEnvs(), vi.restoreAllMocks()])

const TRUSTED = { trustProxy: true }
const text = (name) => at("/text", name)

it.each([
  ["gives it the address that was checked", text("site.test"), {}, /Arrived/, ["192.0.2.1"]],
  ["gives it no address that was refused", text("both.test"), {}, /Arrived/, ["192.0.2.1"]],
  ["refuses a private address", text("inside.test"), {}, /^Refused/, []],
  ["checks a redirect", at(`/go?to=${text("inside.test")}`), {}, /Refused/, ["192.0.2.1"]],
  ["refuses a name that it cannot check", text("unknown.test"), {}, /not found.*web.trustProxy/, []],
  ["says that the proxy refused", text("refused.test"), {}, /proxy at .* status 403.*web.trustProxy/, ["192.0.2.3"]],
  ["reaches this machine directly", text("here.test"), TRUSTED, /Arrived/, []],
  ["gives a trusted one the name", text("site.test"), TRUSTED, /Arrived/, ["site.test"]],
  ["leaves an unknown name to a trusted one", text("unknown.test"), TRUSTED, /Arrived/, ["unknown.test"]],
  ["keeps a partly private name from a trusted one", text("both.test"), TRUSTED, /Arrived/, ["192.0.2.1"]],
  ["keeps a private name from a trusted one", text("inside.test"), TRUSTED, /^Refused/, []],
  ["keeps a private address from a trusted one", text("198.51.100.1"), TRUSTED, /^Refused/, []],
  ["heeds NO_PROXY", text("a.exempt.test"), TRUSTED, /not found.*online/, []],
  ["leaves https to HTTPS_PROXY", "https://unknown.test/", TRUSTED, /not found.*online/, []]
])("web_fetch behind a proxy %s", async (_, url, web, expected, hosts) => {
  vi.stubEnv("no_proxy", "other.test")
  vi.stubEnv("NO_PROXY", "exempt.test")
  expect(await (await open(web, { inMemory: true })).output("web_fetch", { url })).toMatch(expected)
  expect(tunnels).toEqual(hosts)
})

it("web_fetch gives up on a silent proxy at its own time limit", async () => {
  const { output } = await open(TRUSTED, { inMemory: true })
  expect(await output("web_fetch", { url: text("silent.test"), timeout_ms: 100 })).toMatch(/did not answer within/)
})

it.skipIf(spawnSync("which", ["chromium"]).status !== 0)("the browser goes the same way", async () => {
  vi.stubEnv("HTTPS_PROXY", process.env.HTTP_PROXY)
  const { output } = await open()
  expect(await output("browser", { action: "navigate", url: text("site.test") })).toMatch(/Arrived/)
  expect(await output("browser", { action: "navigate", url: text("inside.test") })).toMatch(/Refused/)
  expect(new Set(tunnels)).toEqual(new Set(["192.0.2.1"]))
})

it("web_search gives it the name that the user chose", async () => {
  const { output } = await open({ search: { baseUrl: at("/", "searx.test") } }, { inMemory: true })
  expect(await output("web_search", { query: "oak" })).toMatch(/Hard/)
  expect(tunnels).toEqual(["searx.test"])
})

it("embeddings go through it", async () => {
  const embeddings = { baseUrl: at("/v1", "vectors.test"), model: "m" }
  const { output } = await start({ "a.ts": "export function saw() {}\n" }, { embeddings })
  expect(await output("semantic_search", { query: "timber" })).toMatch(/saw/)
  expect(requests.at(-1).headers.host).toBe(`vectors.test:${port}`)
  expect(new Set(tunnels)).toEqual(new Set(["vectors.test"]))
})

it("says what to do when it refuses a tunnel to a model on the local network", async () => {
  const model = { model: "openai-compatible/m", baseUrl: "http://192.0.2.3:11434/v1", maxRetries: 0 }
  const { run } = await start({}, { inMemory: true, ...model })
  expect(await run("go").then(JSON.stringify, String)).toMatch(/status 403; add 192.0.2.3 to NO_PROXY/)
})

it.each([["model.test", ["model.test"]], ["127.0.0.1", []]])(
  "a model at %s takes the tunnels %j",
  async (host, hosts) => {
    const mock = await startMockProvider([{ text: "Done." }])
    onTestFinished(() => mock.close())
    const baseUrl = mock.url.replace("127.0.0.1", host)
    const { run } = await start({}, { inMemory: true, model: "openai-compatible/m", baseUrl, maxRetries: 0 })
    expect(await run("go")).toMatchObject({ text: "Done." })
    expect(tunnels).toEqual(hosts)
  }
)
