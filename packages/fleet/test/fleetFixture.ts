/** A fleet in one process: a database, a repository, a mock provider, and workers that each have a state folder. */
import { makeTempFolder, startMockProvider } from "@mortise/testing"
import { Effect, Fiber, ManagedRuntime, Result } from "effect"
import { execFileSync, spawnSync } from "node:child_process"
import { randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { expect, onTestFinished } from "vitest"
import { parseAddress } from "../src/database/address.ts"
import { Database } from "../src/database/Database.ts"
import { readLog } from "../src/sessions/log.ts"
import { post } from "../src/sessions/mail.ts"
import { request } from "../src/sessions/request.ts"
import { insertSession, readSession, TEAM_POOL } from "../src/sessions/rows.ts"
import { makeWorker } from "../src/worker/makeWorker.ts"

export const hasSandbox = spawnSync("bwrap", "--unshare-all --ro-bind / / --proc /proc true".split(" ")).status === 0

export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 25 })

export const call = (name, args) => ({ calls: [{ name, args }] })

export const git = (cwd, ...words) =>
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...words], {
    cwd,
    encoding: "utf8",
    env: { PATH: process.env.PATH }
  })

/** A connection of its own, as another process would have. It closes with the test. */
export const connect = (url, options = {}) => {
  const runtime = ManagedRuntime.make(Database.layer({ address: Result.getOrThrow(parseAddress(url)), ...options }))
  onTestFinished(() => runtime.dispose())
  return runtime
}

/** The model's reply goes by how many it has given in that conversation. Without `url`, the database is SQLite. */
export const startFleet = async (replies, { files = { "a.txt": "one\n" }, url: given } = {}) => {
  const { home, remove, root } = makeTempFolder(files)
  onTestFinished(remove)
  for (const words of ["init -q -b main", "add .", "commit -qm first"]) git(root, ...words.split(" "))
  const provider = await startMockProvider((asked) => {
    const reply = replies[asked.body.messages.filter(({ role }) => role === "assistant").length]
    return typeof reply === "function" ? reply(asked) : reply
  })
  onTestFinished(() => provider.close())
  const url = given ?? `sqlite:${Path.join(home, "../database/fleet.db")}`
  const runtime = connect(url)
  const run = (effect) => runtime.runPromise(effect)
  const { sql } = await run(Database.useSync((database) => database))
  let workers = 0

  const startWorker = async ({ env = {}, overrides = {}, settings = {}, times = {}, ...options } = {}) => {
    const own = `${home}-${workers++}`
    Fs.mkdirSync(own, { recursive: true })
    Fs.writeFileSync(`${own}/config.json`, JSON.stringify(settings))
    const said = []
    const report = (line) => void said.push(line)
    const connection = connect(url, { report })
    const fiber = connection.runFork(Effect.scoped(Effect.flatten(makeWorker({
      slots: 2,
      home: own,
      env: { PATH: process.env.PATH, DEEPSEEK_API_KEY: "key", ...env },
      overrides: { model: "deepseek/deepseek-chat", baseUrl: provider.url, ...overrides },
      times: { idleMs: 50, waitingMs: 100, ...times },
      report,
      ...options
    }))))
    const drain = () => Effect.runPromise(Fiber.interrupt(fiber))
    onTestFinished(drain)
    return { home: own, said, drain, fiber }
  }

  const startSession = async (more = {}) => {
    const id = randomUUID()
    await run(insertSession({
      id,
      owner: null,
      title: "A task",
      batch: null,
      place: null,
      pool: TEAM_POOL,
      repository: root,
      credential: null,
      ref: null,
      branch: `mortise/${id.slice(0, 8)}`,
      settings: { agent: { permissions: { profile: "auto" } } },
      state: "new",
      ...more
    }))
    const row = () => run(readSession(id))
    const events = async () => (await run(readLog(id))).flatMap((write) => write.events)
    return {
      id,
      row,
      events,
      send: (name, input = {}) => run(post(id, { id: randomUUID(), message: { type: "operation", name, input } })),
      ask: (message) => run(request(id, message)),
      results: async () => (await events()).flatMap(({ content, type }) => type === "tool_result" ? [content] : []),
      /** Until no worker holds it. */
      async rests(state) {
        await eventually(async () => {
          const { awake, state } = await row()
          return awake === 0 ? state : "awake"
        }).not.toBe("awake")
        const found = await row()
        expect([found.state, state === "failed" ? null : found.problem]).toEqual([state, null])
        return found
      }
    }
  }

  return { root, url, provider, run, sql, startWorker, startSession }
}
