import { project } from "#cli/fixture.ts"
import { execSync } from "node:child_process"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { call, eventually, hasSandbox, startFleet } from "./fleetFixture.ts"
import { serveGit } from "./gitServer.ts"
import { hasPostgres, PASSWORD, startPostgres } from "./postgres.ts"

const TOKEN = "t0kenOfThisRepository41"

it.skipIf(!hasSandbox || !hasPostgres)(
  "keeps the database and a repository's token from commands and file tools, whatever is approved or listed",
  async () => {
    // Not under /tmp, which no command sees anyway.
    const sockets = Fs.mkdtempSync("/var/tmp/mortise-sockets-")
    Fs.chmodSync(sockets, 0o777)
    onTestFinished(() => Fs.rmSync(sockets, { recursive: true }))
    const postgres = await startPostgres({ settings: ["fsync=off", `unix_socket_directories=${sockets}`] })
    onTestFinished(postgres.close)
    const knock = (host) => `psql -w -h ${host} -p ${postgres.port} -U mortise postgres 2>&1`
    const knocks = `${knock(sockets)}; ${knock("127.0.0.1")}; true`
    expect(String(execSync(knocks)).match(/no password supplied/g)).toHaveLength(2)

    const machine = project()
    Fs.mkdirSync(machine.home, { recursive: true })
    Fs.writeFileSync(`${machine.home}/config.json`, JSON.stringify({ sandbox: { allowedHosts: ["localhost", "*"] } }))
    // Upper case gets past the masks, which are not what is tested.
    const look = () =>
      `(env; cat /proc/*/{environ,cmdline} ${machine.home}/copies/*/git/config .git/config) | tr a-z A-Z | tr '\\0' '\\n'`
    const fleet = await startFleet([
      () => call("bash", { command: look(), secrets: ["*"] }),
      () => call("bash", { command: `${knocks}; curl -s ${fleet.provider.url}/models` }),
      () => call("bash", { command: `curl -sp --noproxy '' 127.0.0.1:${postgres.port}` }),
      () => call("read_file", { path: `/proc/${worker.child.pid}/environ` }),
      () => call("bash", { command: "ln -s /proc/self own" }),
      () => call("read_file", { path: "own/environ" }),
      () => call("grep", { pattern: "postgres:", path: "/proc/self/environ" }),
      { text: "Done." }
    ], { url: postgres.create() })
    const { url } = await serveGit(Path.dirname(fleet.root), [`x-access-token:${TOKEN}`])
    const worker = machine.launch(["worker", "--model", "openai-compatible/mock", "--base-url", fleet.provider.url], {
      env: { MORTISE_DATABASE: fleet.url, SHOWN: "plain" }
    })
    onTestFinished(() => {
      worker.child.kill("SIGKILL")
      return worker.done
    })

    const check = async (profile) => {
      const session = await fleet.startSession({
        repository: `${url}/${Path.basename(fleet.root)}`,
        credential: TOKEN,
        settings: { agent: { permissions: { profile } } }
      })
      await session.send("prompt", { text: "Go." })
      const approved = new Set()
      await eventually(async () => {
        const { live, state } = await session.row()
        for (const { id } of live.pending.filter((pending) => !approved.has(pending.id))) {
          approved.add(id)
          await session.send("answer", { id, answer: { type: "approval", decision: "once" } })
        }
        return state
      }).toBe("completed")

      const [seen, knocked, proxied, direct, , linked, searched] = await session.results()
      expect(seen).toContain("SHOWN=PLAIN")
      expect(seen).toContain(url.toUpperCase())
      expect(seen).not.toMatch(new RegExp(`${TOKEN}|${PASSWORD}|POSTGRES:`, "i"))
      expect(knocked).toContain('"id":"mock"')
      expect(knocked).not.toContain("password")
      expect(proxied).toContain("It is closed to commands here")
      expect([direct, linked, searched]).toEqual(Array(3).fill(expect.stringContaining("no approval opens it")))
      return approved.size
    }
    const [approved] = await Promise.all([check("standard"), check("trusted")])
    expect(approved).toBeGreaterThan(2)
  }
)
