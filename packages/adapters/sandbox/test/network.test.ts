import { call as callOf, hasBubblewrap } from "#sdk/fixture.ts"
import { has } from "#sdk/gitFixture.ts"
import { scriptedModel } from "@mortise/testing"
import { execSync } from "node:child_process"
import { once } from "node:events"
import { createServer } from "node:https"
import { connect } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { blocked, serve, startOnline } from "./networkFixture.ts"

const SERVER =
  `const server = require("http").createServer((_, out) => out.writeHead(200, { "content-type": "text/plain" }).end("inside"))
server.on("upgrade", (_, socket) => socket.pipe(socket).write("HTTP/1.1 101 Switching\\r\\n\\r\\n"))
server.listen(Number(process.argv[2]), process.argv[3])`

const freePort = async () => {
  const { port, server } = await serve()
  await once(server.close(), "close")
  return port
}

describe.skipIf(!hasBubblewrap)("a command's way out", () => {
  it("leads to listed hosts, and to no other by name, address or redirect", async () => {
    const [other, inner] = [await serve(), await serve(undefined, "127.0.0.2")]
    const site = await serve(async (path, request) => {
      if (path.startsWith("/to/")) return { to: `http://${path.slice(4)}` }
      return `reached${(await request.toArray()).join("")}`
    })
    const { port } = site
    const { bash, lookedUp } = await startOnline({
      approve: undefined,
      allowedHosts: [` A.test.:${port}`, "*.wild.test", "inner.test", site.host]
    })
    const reached = await bash(
      `curl -s a.test:${port} -d @a.txt; curl -sp x.y.wild.test:${port}; curl -s localhost:${port}; curl -s ${site.host}`
    )
    expect(reached).toBe("reachedareachedreachedreached\n[exit code 0]")

    const viaProxy = "--noproxy '' -x $HTTP_PROXY"
    for (
      const [args, host] of [
        [`b.test:${port}`, `b.test:${port}`],
        [`-p wild.test:${port}`, `wild.test:${port}`],
        [`-p a.test.b.test:${port}`, `a.test.b.test:${port}`],
        [`a.test:${other.port}`, `a.test:${other.port}`],
        [`x.wild.test:${other.port}`, `x.wild.test:${other.port}`],
        [`inner.test:${inner.port}`, `inner.test:${inner.port}`],
        [inner.host, inner.host],
        [`${viaProxy} 2130706433:${other.port}`, other.host],
        [`${viaProxy} -p '[::ffff:127.0.0.1]:${other.port}'`, `[::ffff:7f00:1]:${other.port}`],
        [`-L a.test:${port}/to/b.test:${port}`, `b.test:${port}`],
        [`-L ${site.host}/to/${inner.host}`, inner.host]
      ]
    ) expect(await bash(`curl -s ${args} 2>&1 | tail -0`)).toContain(blocked(host))
    expect(await bash(`curl -s ${other.host} | tail -1`)).toContain(
      `blocked localhost:${other.port}, a server of this machine`
    )
    expect([...other.hits, ...inner.hits, ...site.hits.filter((hit) => /^(b|a.test.b|wild)\./.test(hit))]).toEqual([])
    expect(lookedUp).not.toContain("b.test")
  })

  it("is not blamed for a closed port, a missing name or words in the output", async () => {
    const port = await freePort()
    const { asked, bash } = await startOnline({ allowedHosts: ["gone.example"] })
    for (
      const command of [
        `curl -sS localhost:${port}`,
        `curl -fsS --noproxy '' -x $HTTP_PROXY localhost:${port}`,
        "curl -fsS gone.example",
        "echo 'curl: Could not resolve host: a.test'; false"
      ]
    ) expect(await bash(command)).toMatch(/^curl: [^[]*\[exit code [1-9]\d*\]$/)
    expect(asked).toEqual([])
  })

  it("asks once for a host, and the answer lasts as long as it says", async () => {
    const site = await serve()
    const { asked, bash, user } = await startOnline({ allowedHosts: [site.host], answer: "once" })
    const twice = (name) => bash(`curl -s ${name}:${site.port} & curl -sp ${name}:${site.port}; wait`)
    expect(await twice("a.test")).toBe("reachedreached\n[exit code 0]")
    expect(asked).toMatchObject([{ tool: "bash", reasons: [`it connects to a.test:${site.port}`] }])
    user.answer = "deny"
    expect(await twice("a.test")).toContain(`${blocked(`a.test:${site.port}`)}The user denied it.]`)
    for (const answer of ["session", "always"]) {
      user.answer = answer
      await twice(`${answer}.test`)
      expect(await twice(`${answer}.test`)).toContain("reachedreached")
    }
    expect(asked).toHaveLength(4)

    user.answer = "deny"
    const many = await bash("curl -s 'http://h[1-30].test' > /dev/null")
    expect(many).toMatch(/h8\.test and more\. The user denied it\..*Too many/)
    expect(asked).toHaveLength(14)
  })

  it("never leads to a closed server, though it is listed and the user approves each of its names", async () => {
    const [closed, other] = [await serve(), await serve()]
    const closedHosts = [{ hostname: "db.test", port: closed.port }]
    const { asked, bash } = await startOnline({ allowedHosts: ["127.0.0.1"], closedHosts, answer: "once" })
    for (const name of ["db.test", "alias.test", "127.0.0.1"]) {
      expect(await bash(`curl -s ${name}:${closed.port}`)).toContain("It is closed to commands here")
    }
    expect(await bash(`curl -s db.test:${other.port}`)).toContain("reached")
    expect([asked.length, closed.hits]).toEqual([2, []])
  })

  it("holds the timeout while the user thinks, and withdraws a question that nobody waits for", async () => {
    const site = await serve()
    const withdrawn = []
    const approve = async ({ reasons }, { signal }) => {
      if (reasons[0].includes("slow.test")) withdrawn.push(await once(signal, "abort"))
      return sleep(1500, { type: "once" })
    }
    const { bash, call } = await startOnline({ allowedHosts: [site.host], approve })
    const events = []
    const result = await call(
      "bash",
      { command: `curl -s a.test:${site.port}`, timeout_ms: 1200 },
      { onEvent: ({ type }) => events.push(type) }
    )
    expect(result.content).toBe("reached\n[exit code 0]")
    expect(events.join()).toContain("approval,decision,tool_result")
    expect(await bash("curl -sm 0.3 slow.test")).toContain(`${blocked("slow.test")}The command ended before`)
    await expect.poll(() => withdrawn).toHaveLength(1)
  })

  it("asks for a sub-agent, and for a job whose call has ended", async () => {
    const site = await serve()
    const model = scriptedModel([callOf("bash", { command: `curl -s sub.test:${site.port}` }), { text: "Done." }]).layer
    const { asked, bash, ok } = await startOnline({ allowedHosts: [site.host], answer: "once", model })
    await ok("task", { description: "Fetch it" })
    await ok("background_bash", { command: `until [ -e go ]; do sleep 0.02; done; curl -s job.test:${site.port}` })
    await bash("touch go")
    expect(await ok("task_status", { job_id: "job-1", wait_ms: 60_000 })).toMatch(/reached\n\[exit code 0\]/)
    expect(asked.map(({ task, tool }) => [tool, task !== undefined])).toEqual([
      ["bash", true],
      ["background_bash", false]
    ])
    expect(site.hits).toEqual(["sub.test/", "job.test/"])
  })

  it(
    "checks the certificate for a client that leaves TLS to the proxy",
    { skip: !has("openssl", "version") },
    async () => {
      const pem = execSync(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a.test -keyout - 2> /dev/null"
      )
      const server = createServer({ key: pem, cert: pem }, (_, response) => response.end("reached"))
      await once(server.listen(0, "127.0.0.1"), "listening")
      onTestFinished(() => void server.close())
      const { port } = server.address()
      const { bash } = await startOnline({ allowedHosts: ["a.test", `127.0.0.1:${port}`] })
      expect(await bash(`curl -sk https://a.test:${port}; curl -s --request-target https://a.test:${port}/ a.test`))
        .toMatch(/^reached.* is allowed, but .*self.signed certificate/)
    }
  )

  it("asks nobody with sandbox.network false", async () => {
    const site = await serve()
    const { asked, bash } = await startOnline({ allowedHosts: [site.host], network: false, answer: "once" })
    expect(await bash(`curl -s ${site.host} a.test:${site.port}`)).toMatch(/^reached[^]*sandbox.network is false/)
    expect(asked).toEqual([])
  })

  it("serves terminals, jobs and tests alike, and each hears only of its own refusals", async () => {
    const site = await serve()
    const { bash, ok } = await startOnline({
      allowedHosts: [site.host, "a.test"],
      files: {
        "package.json": '{ "scripts": { "test": "node --test" } }',
        "a.test.js": 'require("node:test")("gets", () => void require("child_process").execSync("curl -s suite.test"))'
      }
    })
    const get = (name) => `curl -s a.test:${site.port} ${name}`
    await ok("background_bash", { command: `${get("job.test")}; touch done; sleep 60` })
    expect(await bash("until [ -e done ]; do sleep 0.02; done")).toBe("[exit code 0]")
    expect(await ok("task_status", { job_id: "job-1" })).toContain(blocked("job.test"))
    expect(await ok("bash_pty", { command: get("pty.test") })).toContain(blocked("pty.test"))
    const typed = await ok("terminal", { action: "start", session_id: "t", command: get("typed.test") })
    expect(typed).toContain(blocked("typed.test"))
    expect(await ok("terminal", { action: "execute", session_id: "t", command: "true" })).not.toContain("blocked")
    expect(await ok("run_tests")).toContain(blocked("suite.test"))
    expect(site.hits).toHaveLength(3)
  })

  it("goes through the user's proxy, whose password no command gets", async () => {
    const [site, upstream] = [await serve(), await serve()]
    const tunnels = []
    upstream.server.on("connect", ({ headers, url }, socket) => {
      tunnels.push(`${url} ${atob(headers["proxy-authorization"].slice(6))}`)
      socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n")
      socket.pipe(connect(site.port, "127.0.0.1")).pipe(socket)
    })
    const address = `http://ann:Zq81-hunter@${upstream.host}`
    vi.stubEnv("HTTP_PROXY", address).stubEnv("HTTPS_PROXY", address)
    onTestFinished(() => void vi.unstubAllEnvs())
    const env = { HTTPS_PROXY: address, all_proxy: address, PIP_PROXY: address, NO_PROXY: "far.example" }
    const { bash } = await startOnline({ allowedHosts: ["*.example"], env })
    expect(await bash("curl -s far.example; curl -sp far.example:8443; curl -s b.test")).toMatch(
      /^reachedreachedThe sandbox/
    )
    expect(tunnels).toEqual(["far.example:80 ann:Zq81-hunter", "far.example:8443 ann:Zq81-hunter"])
    for (const command of ["printenv", "touch x; cat /proc/*/environ"]) {
      expect(await bash(command)).not.toContain("hunter")
    }
  })

  it("answers what is no request with an error, and goes on", async () => {
    const site = await serve()
    const { asked, bash } = await startOnline({ allowedHosts: [site.host, "a.test"] })
    // The shell writes a line at a time, and the proxy may hang up after the first. cat sends the request in one write.
    const send = [
      'send() { printf "$1 HTTP/1.1\\r\\nHost: x\\r\\n\\r\\n" > request',
      "exec 3<> /dev/tcp/127.0.0.1/${HTTP_PROXY##*:}; cat request >&3; head -1 <&3; }"
    ].join("; ")
    const lines = ["GET /", "CONNECT a.test", "CONNECT a.test:0", "CONNECT a.test@b.test:80", "GET http://a;b/", "\\0"]
    const answers = await bash(
      `${send}; ${lines.map((line) => `send '${line}'`).join("; ")}; curl -s a.test:${site.port}`
    )
    expect(answers).toBe(`${"HTTP/1.1 400 Bad Request\r\n".repeat(lines.length)}reached\n[exit code 0]`)
    expect(asked).toEqual([])
  })
})

describe.skipIf(!hasBubblewrap)("a server of the agent's", () => {
  const files = { "server.js": SERVER }

  it("opens for the user, the web tools and the next command, until it ends", async () => {
    const port = await freePort()
    const { bash, ok } = await startOnline({ files })
    const url = `http://localhost:${port}`
    expect(await ok("background_bash", { command: `node server.js ${port} 0.0.0.0` })).toContain(`[It serves ${url},`)
    expect(await (await fetch(url)).text()).toBe("inside")
    expect(await bash(`curl -s ${url}`)).toBe("inside\n[exit code 0]")
    expect(await ok("web_fetch", { url })).toContain("inside")
    await expect(fetch(`http://127.0.0.2:${port}`)).rejects.toThrow("fetch failed")

    const socket = connect(port, "127.0.0.1")
    socket.write("GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
    expect(String(await once(socket, "data"))).toContain("101")
    expect((await socket.end("echo").toArray()).join("")).toBe("echo")

    await ok("task_status", { job_id: "job-1", cancel: true })
    await expect(fetch(url)).rejects.toThrow("fetch failed")
  })

  it("gets another port for the user if its own is taken, and is told so", async () => {
    const { hits, port } = await serve()
    const { bash, ok } = await startOnline({ files })
    const first = await ok("terminal", {
      action: "start",
      session_id: "t",
      command: `node server.js ${port} 127.0.0.1`,
      wait_ms: 0
    })
    expect(await bash(`until curl -s localhost:${port}; do sleep 0.05; done`)).toBe("inside\n[exit code 0]")
    const told = first + await ok("terminal", { action: "read", session_id: "t", wait_ms: 0 })
    const [, url] = new RegExp(`Port ${port} is taken.* at (\\S+)\\. `).exec(told)
    expect(await (await fetch(url)).text()).toBe("inside")
    expect(await ok("web_fetch", { url })).toContain("inside")
    expect(hits).toEqual([])
  })

  it("keeps a listed port at which this machine serves nothing", async () => {
    const [site, port] = [await serve(), await freePort()]
    const { bash } = await startOnline({ files, allowedHosts: [`localhost:${site.port}`, `localhost:${port}`] })
    const wait = `until curl -s localhost:${port}; do sleep 0.05; done`
    expect(await bash(`node server.js ${port} 127.0.0.1 & ${wait}; curl -s ${site.host}; kill %1`)).toMatch(
      /^insidereached/
    )
  })
})
