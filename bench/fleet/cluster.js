/** A fleet of real processes: PostgreSQL, and the built command as workers and servers, each with a state folder of its own. */
import { Database, parseAddress } from "@mortise/fleet"
import { Effect, ManagedRuntime, Result } from "effect"
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import { MORTISE } from "../harness.js"
import { HERE } from "./hosts.js"
import { startPostgres } from "./postgres.js"

export const MODEL = "openai-compatible/mock"

/**
 * @typedef {object} Options
 * @property {import("./hosts.js").Network} network
 * @property {string} outside Where the model and the witness are.
 * @property {number} slots
 * @property {number} leaseSeconds
 * @property {Array<string> | undefined} [settings] PostgreSQL's.
 * @property {{ url: string, env: Record<string, string> } | undefined} [store] An S3 store, in place of the database.
 */

/** @typedef {Awaited<ReturnType<typeof startCluster>>} Cluster */
/** @typedef {Awaited<ReturnType<Cluster["startWorker"]>>} Member */

/** @param {Options} options */
export const startCluster = async ({ leaseSeconds, network, outside, settings, slots, store }) => {
  const folder = Fs.realpathSync(Fs.mkdtempSync(Path.join(Os.tmpdir(), "mortise-fleet-")))
  const postgres = await startPostgres({ host: await network.add(), settings })
  const url = postgres.create()
  const runtime = ManagedRuntime.make(Database.layer({ address: Result.getOrThrow(parseAddress(url)) }))
  /** @type {Array<{ name: string, said: () => string, kill: () => Promise<unknown> }>} */
  const all = []

  /** @param {string} kind @param {import("./hosts.js").Host} host @param {Array<string>} args @param {RegExp} ready */
  const launch = async (kind, host, args, ready) => {
    const name = `${kind}${all.length}`
    const home = `${folder}/${name}`
    Fs.mkdirSync(home)
    Fs.writeFileSync(`${home}/config.json`, JSON.stringify({ sandbox: { allowedHosts: [outside] } }))
    const env = { ...store?.env, PATH: process.env["PATH"], MORTISE_HOME: home, MORTISE_DATABASE: url, WORKER: name }
    const [program = "", ...words] = [...host.enter, process.execPath, process.env["MORTISE_BIN"] ?? MORTISE, ...args]
    const child = spawn(program, words, { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] })
    /** @type {Promise<number | null>} */
    const ended = once(child, "close").then(([status]) => status)
    let said = ""
    const member = {
      name,
      host,
      child,
      ended,
      said: () => said,
      /** Its disk goes with it. */
      async kill() {
        child.kill("SIGKILL")
        await ended
        await Fs.promises.rm(home, { recursive: true, force: true, maxRetries: 5 })
      }
    }
    all.push(member)
    /** @type {string} */
    const word = await new Promise((resolve, reject) => {
      const hear = (/** @type {Buffer} */ text) =>
        ready.test(said += String(text)) && resolve(`${ready.exec(said)?.[0]}`)
      for (const output of [child.stdout, child.stderr]) output.on("data", hear)
      void ended.then(() => reject(new Error(`${name} ended:\n${said}`)))
    })
    return { ...member, word }
  }

  const workerFlags = [
    ...`worker --slots ${slots} --lease ${leaseSeconds} --model ${MODEL} --base-url http://${outside}/v1`.split(" "),
    ...store ? ["--store", store.url] : []
  ]

  return {
    folder,
    postgres,
    startWorker: async () => launch("worker", await network.add(), workerFlags, /Ready for/),
    /** Its `word` is its address. */
    async startServer() {
      const host = await network.add()
      return launch("server", host, ["serve", "--host", host.address, "--port", "0"], /http:[^\s]+(?=\/\n)/)
    },
    /** Gives an admin's token. */
    addAdmin: async () =>
      (await launch("users", HERE, ["users", "add", "admin", "--role", "admin"], /^\S{40,}(?=\n)/m)).word,
    /**
     * Reads the database itself, and waits while that is down.
     * @type {(text: string, ...values: Array<unknown>) => Promise<ReadonlyArray<any>>}
     */
    query: (text, ...values) =>
      runtime.runPromise(
        Database.use(({ patiently, sql }) => patiently(Effect.suspend(() => sql.unsafe(text, values))))
      ),
    /** The last that each process has said. */
    lastWords: (lines = 12) => all.map(({ name, said }) => `${name}:\n${said().split("\n").slice(-lines).join("\n")}`),
    async close() {
      await Promise.all([runtime.dispose(), ...all.map(({ kill }) => kill())])
      await postgres.close()
      Fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
    }
  }
}
