import { createAgent } from "#sdk"
import { start } from "#sdk/fixture.ts"
import { redirect, resolveHost, sending, serve, user } from "#sdk/webFixture.ts"
import { makeTempFolder, scriptedModel } from "@mortise/testing"
import { chmodSync, readFileSync } from "node:fs"
import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from "node:zlib"
import { beforeAll, describe, expect, it, onTestFinished } from "vitest"

const json = (value, status) => sending("application/json", JSON.stringify(value), {}, status)
const encoded = (encoding, body) => sending("text/plain", body, { "content-encoding": encoding })
const flood = () => Buffer.alloc(16 << 20, "a")
const hits = (count) =>
  Array.from({ length: count }, (_, n) => ({ url: at(`/text?${n}`), title: `Hit\n${n}`, content: `About ${n}` }))
const result = (kind, href, title) =>
  `<div class="result ${kind}"><h2><a class="result__a" href="${href}">${title}</a></h2>` +
  `<a class="result__snippet">On <b>${title}</b></a></div>`

const { at, port, requests } = await serve({
  "/page": "<title>Saws</title><nav>Menu</nav><main><p>See <a href='more'>more</a>.</main>",
  "/refresh": "<meta http-equiv=refresh content='0;url=/text'>",
  "/nested": `${"<span>".repeat(1000)}Deep<script>no()</script>`,
  "/text": sending("text/plain", "plain <b>"),
  "/json": sending("application/json", '{ "a":  1 }'),
  "/pdf": sending("application/octet-stream", "%PDF-1.7 secret", { "content-length": 15 }),
  "/endless.png": (response) => response.writeHead(200, { "content-type": "image/png" }).write("PNG"),
  "/empty": encoded("gzip", ""),
  "/gzip": encoded("gzip", gzipSync("packed")),
  "/deflate": encoded("deflate", deflateSync("packed")),
  "/raw": encoded("deflate", deflateRawSync("packed")),
  "/both": encoded("gzip, br", brotliCompressSync(gzipSync("packed"))),
  "/corrupt": encoded("gzip", "not packed"),
  "/layers": encoded("gzip, gzip, gzip", "x"),
  "/bomb/gzip": (response) =>
    encoded("gzip, gzip", gzipSync(Buffer.concat(Array(600).fill(gzipSync(flood())))))(response),
  "/bomb/deflate": (response) => encoded("deflate", deflateSync(flood()))(response),
  "/bomb/br": (response) =>
    encoded("br", brotliCompressSync(flood(), { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }))(response),
  "/silent": () => {},
  "/drip": (response) => {
    const timer = setInterval(() => response.write("drop "), 20)
    response.on("close", () => clearInterval(timer)).writeHead(200, { "content-type": "text/plain" })
  },
  "/broken": (response) => response.writeHead(200, { "content-length": 99 }).write("half", () => response.socket.end()),
  "/go": redirect,
  "/loop": sending("text/plain", "", { location: "/loop" }, 301),
  "/duck/html/": sending(
    "text/html",
    `<div class="results">${result("result--ad", "https://ads.test/", "Buy")}` +
      result("web-result", "//duckduckgo.com/l/?uddg=https%3A%2F%2Fa.test%2F%3Fx%3D1&amp;rut=9", "Oak &amp; ash") +
      result("web-result", "https://b.test/", "Elm").repeat(2)
  ),
  "/none/html/": "<div class=no-results>No results.</div>",
  "/robot/html/": sending("text/html", "<form id=challenge-form>", {}, 202),
  "/searx/search": (response) => json({ results: hits(8), unresponsive_engines: [] })(response),
  "/down/search": json({ results: [], unresponsive_engines: [["brave", "timeout"]] }),
  "/nojson/search": sending("text/html", "Forbidden", {}, 403),
  "/other/search": "<p>Welcome",
  "/slow/search": () => {},
  "/tavily/search": json({
    results: [{ url: "https://a.test/", title: "Oak", content: "Hard", raw_content: "All of it" }]
  }),
  "/badkey/search": json({ detail: { error: "No such key: tvly-hush" } }, 400)
})

const open = (options = {}) =>
  start({}, { resolveHost, ...options, web: { allowPrivateHosts: ["*.test"], ...options.web } })
const fetchOf = async (url, options) => (await open(options)).callTool("web_fetch", { url })
const sentDuring = async (work) => {
  const before = requests.length
  await work()
  return requests.slice(before)
}

describe.concurrent("web_fetch", () => {
  let agent
  beforeAll(async () => {
    const { home, remove, root } = makeTempFolder({})
    const web = { allowPrivateHosts: ["*.test"] }
    agent = await createAgent({ cwd: root, home, profile: "trusted", model: scriptedModel([]).layer, resolveHost, web })
    return () => agent.close().finally(remove)
  })
  const read = (url, args) => agent.callTool("web_fetch", { url, ...args })

  it("gives the main content under the final address, marked untrusted", async () => {
    expect(await read(at("/go?to=/page"))).toEqual({
      isError: false,
      content: `${at("/page")} (text/html, untrusted)\n# Saws\n\nSee [more](${at("/more")}).`
    })
  })

  it.each([
    ["/text", /\)\nplain <b>$/],
    ["/refresh", /\)\nplain <b>$/],
    ["/json", /\)\n\{ "a": {2}1 \}$/],
    ["/pdf", /\(application\/pdf, untrusted\)\n\[A PDF of 15 B[^\n]*\]$/],
    ["/endless.png", /\[A binary file, not shown/],
    ["/empty", /The body is empty/],
    ["/nested", /bare text\.\]\nDeep$/],
    ["/broken", /broke off.*\nhalf$/],
    ...["/gzip", "/deflate", "/raw", "/both"].map((path) => [path, /\)\npacked$/]),
    ...["gzip", "deflate", "br"].map((name) => [`/bomb/${name}`, /\[Only the first 5.* were read\.\]\naaaa/])
  ])("reads %s", async (path, expected) => {
    expect(await read(at(path))).toEqual({ isError: false, content: expect.stringMatching(expected) })
  })

  it.each([
    [at("/gone"), /HTTP 404.*\nNot here/],
    [at("/loop"), /more than 10 times/],
    [at("/corrupt"), /incorrect header check/],
    [at("/layers"), /encoded as gzip, gzip, gzip/],
    [at("/go?to=file:///notes.txt"), /redirects to what cannot be fetched/],
    [at("/text").replace("http", "https"), /failed.*its scheme/s],
    ["nowhere.invalid/page", /nowhere.invalid was not found/],
    ["file:///notes.txt", /local file/],
    ["data:,a", /not an http or https URL/],
    ["http://", /is not a URL/],
    [at("/text", "docs.test@site.test"), /user name or password/]
  ])("explains %s", async (url, expected) => {
    expect(await read(url)).toEqual({ isError: true, content: expect.stringMatching(expected) })
  })

  it("stops waiting for a silent server, and keeps what a slow one sent", { concurrent: false }, async () => {
    const [silent, slow] = await Promise.all(
      ["/silent", "/drip"].map((path) => read(at(path), { timeout_ms: 1000 }))
    )
    expect(silent.content).toMatch(/did not answer within 1000 ms/)
    expect(slow.content).toMatch(/did not arrive in time.*\ndrop /)
  })
})

describe("the address guard", () => {
  const names = ["127.0.0.1", "2130706433", "0x7f.1", "0177.0.0.1", "[::ffff:127.0.0.1]", "LOCALHOST.", "other.test"]
  const web = { allowPrivateHosts: ["site.test"] }

  it.each(names)("refuses %s, also after a redirect", async (name) => {
    const sent = await sentDuring(async () => {
      const agent = await open({ web })
      for (const url of [at("/text", name), at(`/go?to=${at("/text", name)}`)]) {
        expect(await agent.output("web_fetch", { url })).toMatch(/^Refused: .*web\.allowPrivateHosts/)
      }
    })
    expect(sent.map(({ url }) => url.pathname)).toEqual(["/go"])
  })

  it("connects to the address that it checked, without asking for the name again", async () => {
    const answers = [["127.0.0.1"], []]
    const options = { resolveHost: async () => answers.shift(), web: { allowPrivateHosts: [`127.0.0.1:${port}`] } }
    expect((await fetchOf(at("/text"), options)).isError).toBe(false)
    expect(answers).toHaveLength(1)
  })
})

describe("policy", () => {
  it("asks once for each host, in plan mode too, and before following a redirect", async () => {
    const { asked, options } = user({ "site.test": "session", "once.test": "once" })
    const agent = await open(options)
    await agent.callTool("plan_enter", {})
    const via = (name) => at(`/go?to=${at("/go?to=/text", name)}`)
    const sent = await sentDuring(async () => {
      for (const url of [at("/text"), at("/json", "SITE.test"), via("once.test"), via("once.test")]) {
        expect((await agent.callTool("web_fetch", { url })).isError).toBe(false)
      }
      expect(await agent.output("web_fetch", { url: via("bad.test") })).toMatch(/^Denied/)
    })
    expect(asked).toEqual([
      "it sends a request to site.test",
      ...["once", "once", "bad"].map((name) => `site.test redirects to ${name}.test`)
    ])
    expect(sent.map(({ url }) => url.hostname)).not.toContain("bad.test")
    expect((await agent.events()).findLast(({ type }) => type === "decision")).toMatchObject({ allowed: false })
  })

  it("keeps a host that is always allowed for later sessions", async () => {
    const agent = await open(user({ "site.test": "always" }).options)
    await agent.callTool("web_fetch", { url: at("/text") })
    const later = await agent.reopen({ approve: undefined, resume: undefined })
    expect(await later.output("web_fetch", { url: at("/text") })).toMatch(/plain/)
    expect(await later.output("web_fetch", { url: at("/text", "a.site.test") })).toMatch(/nobody to ask.*--profile/)
  })

  it("offers no web tool under restricted", async () => {
    const agent = await open({ profile: "restricted" })
    for (const name of ["web_fetch", "web_search", "browser", "open_web_preview"]) {
      expect(await agent.output(name, {})).toMatch(/not available.*no tools that use the network/)
    }
  })
})

describe("web_search", () => {
  const env = { ...process.env, TAVILY_API_KEY: "tvly-hush" }
  const searcher = (provider, path, options) =>
    open({ env, ...options, web: { search: { provider, baseUrl: at(path, "127.0.0.1") } } })
  const query = "oak & ash=#é"

  it("reads DuckDuckGo's page, without advertisements, counters or repeats", async () => {
    expect(await (await searcher("duckduckgo", "/duck")).output("web_search", { query })).toBe(
      "2 results (untrusted)\n\n1. Oak & ash\nhttps://a.test/?x=1\nOn Oak & ash\n\n2. Elm\nhttps://b.test/\nOn Elm"
    )
    expect(new URLSearchParams(requests.at(-1).body).get("q")).toBe(query)
    expect(JSON.stringify(requests.at(-1))).not.toContain("hush")
  })

  it("takes a base URL alone for SearXNG's, and asks once", async () => {
    const { asked, options } = user({ web_search: "session" })
    const agent = await searcher(undefined, "/searx/search/", options)
    await agent.callTool("plan_enter", {})
    expect(await agent.output("web_search", { query })).toMatch(/^5 results[^]*\n5\. Hit 4\n.*\nAbout 4$/)
    expect(Object.fromEntries(requests.at(-1).url.searchParams)).toEqual({ q: query, format: "json" })
    expect(await agent.output("web_search", { query, max_results: 1, include_raw_content: true }))
      .toMatch(/About 0\n\[Not fetched: Denied/)
    expect(asked).toEqual([
      "web_search sends its arguments to an outside service",
      "it fetches a result from site.test"
    ])
  })

  it("fetches the pages where the provider does not have them", async () => {
    expect(await (await searcher("searxng", "/searx")).output("web_search", { query, include_raw_content: true }))
      .toMatch(/About 4\nplain <b>$/)
  })

  it("gives its key to Tavily, and not to commands", async () => {
    const agent = await searcher("tavily", "/tavily")
    expect(await agent.output("web_search", { query, max_results: 99, include_raw_content: true }))
      .toMatch(/1\. Oak\nhttps:\/\/a.test\/\nHard\nAll of it$/)
    expect(requests.at(-1).headers.authorization).toBe("Bearer tvly-hush")
    expect(JSON.parse(requests.at(-1).body)).toEqual({ query, max_results: 20, include_raw_content: true })
    expect(await agent.output("bash", { command: 'echo "<$TAVILY_API_KEY>"' })).toContain("<>")
  })

  it.each([
    ["duckduckgo", "/none", /^No results/],
    ["duckduckgo", "/robot", /for a robot/],
    ["searxng", "/down", /did not answer.*brave/],
    ["searxng", "/nojson", /search\.formats/],
    ["searxng", "/other", /no list of results/],
    ["searxng", "/slow", /within 100 ms/, { timeout_ms: 100 }],
    ["tavily", "/badkey", /HTTP 400.*No such key: \[key\]/],
    ["tavily", "/tavily", /set TAVILY_API_KEY/, {}, { env: {} }]
  ])("explains %s at %s", async (provider, path, expected, args, options) => {
    expect(await (await searcher(provider, path, options)).output("web_search", { query, ...args })).toMatch(expected)
  })
})

describe("open_web_preview", () => {
  const url = at("/page?a=$(b);c&d")
  const preview = async (env, { page = url, ...options } = {}) => {
    const programs = makeTempFolder({ "xdg-open": '#!/bin/sh\nprintf \'%s|\' "$@" >> "$0.log"', "xdg-open.log": "" })
    onTestFinished(() => programs.remove())
    chmodSync(`${programs.root}/xdg-open`, 0o755)
    const agent = await open({ env: { PATH: programs.root, ...env }, ...options })
    const content = await agent.output("open_web_preview", { url: page })
    const pages = (await agent.events()).filter(({ type }) => type === "page").map((event) => event.url)
    return { content, pages, opened: readFileSync(`${programs.root}/xdg-open.log`, "utf8") }
  }

  it("prefers the panel", async () => {
    const shown = []
    expect(await preview({ DISPLAY: "none" }, { showPage: (page) => void shown.push(page) }))
      .toEqual({ content: `Showing ${url} in a panel.`, pages: [url], opened: "" })
    expect(shown).toEqual([url])
  })

  it.skipIf(process.platform !== "linux")("passes the URL to the user's browser as one argument", async () => {
    expect(await preview({ DISPLAY: "none" })).toMatchObject({ pages: [url], opened: `${url}|` })
  })

  it("gives the link where there is no screen", async () => {
    expect(await preview({})).toEqual({ content: expect.stringContaining(`link: ${url}`), pages: [url], opened: "" })
  })

  it("shows nothing but http and https", async () => {
    expect(await preview({ DISPLAY: "none" }, { page: "javascript:go()" })).toMatchObject({ pages: [], opened: "" })
  })
})
