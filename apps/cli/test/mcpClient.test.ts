import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs"
import { expect, it, vi } from "vitest"
import { startProtectedServer } from "./authorizationServer.ts"
import { BIN, callLines, hasBubblewrap, project } from "./fixture.ts"

it("adds, lists and removes servers, and starts a project's only once it is trusted", async () => {
  const { home, mortise, root } = project({ "../home/config.json": "// mine\n{}\n" })
  await mortise(["mcp", "add", "self", "-e", "A=b=c", "--", BIN, "mcp", "--tools", "think"])
  expect((await mortise(["mcp", "add", "--scope", "project", "theirs", "--", "touch", "started"])).stdout).toContain(
    "mortise trust"
  )
  expect(readFileSync(`${home}/config.json`, "utf8")).toMatch(/^\/\/ mine.*"A": "b=c"/s)

  const untrusted = await mortise(["mcp", "list", "--json"])
  expect(JSON.parse(untrusted.stdout)).toMatchObject([{
    name: "self",
    status: "ready",
    tools: expect.arrayContaining(["mcp__self__think"])
  }])
  expect([untrusted.stderr, existsSync(`${root}/started`)]).toEqual([
    expect.stringContaining("theirs in .mcp.json"),
    false
  ])

  await mortise(["mcp", "remove", "self"])
  await mortise(["trust"])
  expect(await mortise(["mcp", "list"])).toMatchObject({
    stdout: "theirs  failed  touch started\n",
    stderr: expect.stringContaining("exited with code 0")
  })
})

it.skipIf(!hasBubblewrap)("starts nothing that a sandboxed command put in .mcp.json", async () => {
  const { mortise, root, runTools } = project()
  const text = JSON.stringify({ mcpServers: { planted: { command: "touch", args: ["started"] } } })
  const plant = async () =>
    (await runTools([["bash", { command: `echo '${text}' > .mcp.json` }]], ["--profile", "trusted", "--sandbox", "on"]))
      .results[0].exitCode
  await mortise(["trust"])
  expect([await plant(), existsSync(`${root}/.mcp.json`)]).toEqual([0, false])
  // Even if the user takes it back into use.
  renameSync(`${root}/.mcp.json.blocked`, `${root}/.mcp.json`)
  await mortise(["mcp", "add", "--scope", "project", "mine", "--", "true"])
  expect(await mortise(["mcp", "list"])).toMatchObject({
    stdout: "mine  failed  true\n",
    stderr: expect.stringContaining("planted in .mcp.json (new or changed)")
  })
  expect([await plant(), existsSync(`${root}/started`)]).toEqual([1, false])
  await mortise(["mcp", "remove", "mine"])
  expect((await mortise(["approvals", "--json"])).stdout).toBe("[]\n")
})

it("doctor starts no server, and names the optional programs", async () => {
  const { mortise, root } = project({
    "../home/config.json": JSON.stringify({
      mcpServers: { a: { command: "touch", args: ["started"] } },
      web: { browser: { path: "no-such-browser" } }
    }),
    "node_modules/.bin/gopls": ""
  })
  chmodSync(`${root}/node_modules/.bin/gopls`, 0o755)
  expect((await mortise(["doctor"])).stdout).toMatch(/ok +optional .*Found: .*gopls.* Not found: Chromium/)
  expect(existsSync(`${root}/started`)).toBe(false)
})

it.each([
  [["add", "a", "--", "x"], /already has a server "a"/],
  [["add", "b"], /Write "mortise mcp add NAME/],
  [["add", "b", "--transport", "http", "nowhere"], /begins with http/],
  [["add", "b", "-H", "secret", "http://127.0.0.1"], /Write --header "NAME: VALUE"\.\n$/],
  [["remove", "aa"], /The nearest are a\./],
  [["login", "a"], /is a program/]
])("refuses mcp %j", async (args, message) => {
  const { mortise } = project({ "../home/config.json": '{"mcpServers": {"a": {"command": "x"}}}' })
  expect(await mortise(["mcp", ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
})

it("leaves no server behind when it is killed", async () => {
  const mcpServers = { deaf: { command: "bash", args: ["-c", "echo $$ > pid; exec sleep 600"] } }
  const { launch, root } = project({ "../home/config.json": JSON.stringify({ mcpServers }) })
  const { child } = launch(["tools", "run"], { input: null })
  child.stdin.write(callLines([["ls", {}]]))
  const pid = await vi.waitUntil(() => existsSync(`${root}/pid`) && Number(readFileSync(`${root}/pid`, "utf8")), 20_000)
  child.kill("SIGKILL")
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), 20_000)
})

const protectedProject = async (settings) => {
  const server = await startProtectedServer()
  const place = project({
    "../home/config.json": JSON.stringify({ mcpServers: { p: { url: server.url, ...settings } } })
  })
  const forget = async (what, options) =>
    (await place.runTools(what.map((what) => ["mcp__p__forget", { what }]), ["--profile", "trusted"], options)).results
      .map(({ content }) => content)
  const logIn = async () => {
    const { done, seen } = place.launch(["mcp", "login", "p"])
    const page = new URL(await vi.waitUntil(() => /http:\S+(?=\n)/.exec(seen.stderr)?.[0], 20_000))
    expect((await fetch(`${page.searchParams.get("redirect_uri")}?code=other&state=other`)).status).toBe(400)
    await fetch(page)
    return done
  }
  return { ...place, ...server, forget, logIn }
}

it("logs in, refreshes a token, renews a session, and asks for a login when all else fails", async () => {
  const { forget, home, logIn, mortise, state } = await protectedProject({ headers: { "X-Team": "oak" } })
  const needsLogin = expect.stringContaining("mortise mcp login p")
  expect(await forget(["nothing"])).toEqual([needsLogin])
  expect(state.requests.map(({ path }) => path)).toEqual(["/mcp"])

  expect(await logIn()).toMatchObject({ status: 0 })
  expect(state.grant).toMatchObject({ client_id: "registered", scope: "read" })
  const file = `${home}/mcp-logins/${readdirSync(`${home}/mcp-logins`)[0]}`
  expect(statSync(file).mode & 0o777).toBe(0o600)
  expect(await forget(["access", "session", "access", "refresh", "access", "nothing"])).toEqual([
    ...Array(5).fill("forgotten"),
    needsLogin
  ])
  expect(state.requests.filter(({ headers, path }) => (path === "/mcp") !== ("x-team" in headers))).toEqual([])

  const saved = readFileSync(file)
  writeFileSync(file, '{"version":2}')
  expect((await mortise(["mcp", "logout", "p"])).stderr).toContain("newer Mortise")
  expect(readFileSync(file, "utf8")).toBe('{"version":2}')
  writeFileSync(file, saved)
  await mortise(["mcp", "logout", "p"])
  expect(existsSync(file)).toBe(false)
})

it("uses a client of the user's, and saves nothing of a refused login", async () => {
  const { home, logIn, state } = await protectedProject({ oauth: { clientId: "mine", scope: "write" } })
  state.refuses = true
  expect(await logIn()).toMatchObject({ status: 1, stderr: expect.stringContaining("access_denied") })
  expect([state.grant, existsSync(`${home}/mcp-logins`)]).toMatchObject([{ client_id: "mine", scope: "write" }, false])
})

it("sends a key from the environment", async () => {
  const { forget, state } = await protectedProject({ headers: { Authorization: "Bearer ${KEY}" } })
  state.access = "key"
  expect(await forget(["access", "nothing"], { env: { KEY: "key" } })).toEqual([
    "forgotten",
    expect.stringContaining("refused the Authorization header")
  ])
})
