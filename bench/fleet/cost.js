/**
 * The CPU time of a step through a fleet, beside that of the same step through the SDK, and whether it stays the same as
 * sessions add up. Usage: node cost.js [SESSIONS] [MANY]
 */
import { fork } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { MACHINE, report } from "../harness.js"
import { makeClient } from "./client.js"
import { MODEL, startCluster } from "./cluster.js"
import { LOOPBACK } from "./hosts.js"
import { judgeBranch } from "./judge.js"
import { startOutside } from "./outside.js"
import { hasPostgres } from "./postgres.js"
import { makeRepositories, makeTask, nameOf } from "./task.js"
import { cpuMsOf, handlesOf, memoryMbOf } from "./usage.js"

const [SESSIONS = 100, MANY = 1000] = process.argv.slice(2).map(Number)
const [WORKERS, SLOTS] = [3, 8]
const PARALLEL = WORKERS * SLOTS
/** A short session reads, edits and answers. */
const [FULL, SHORT] = [makeTask({ steps: 20 }), makeTask({ steps: 3 })]

if (!hasPostgres || process.platform !== "linux") {
  console.log("Not run: it needs Linux, and PostgreSQL's initdb, postgres and psql.")
  process.exit(1)
}

let task = FULL
let made = 0
const newNames = (/** @type {number} */ count) => Array.from({ length: count }, () => nameOf(made++))

const outside = await startOutside(LOOPBACK.own, (request) => task.reply(request))
const settings = ["shared_preload_libraries=pg_stat_statements"]
const cluster = await startCluster({
  network: LOOPBACK,
  outside: outside.host,
  slots: SLOTS,
  leaseSeconds: 15,
  settings
})
const sdk = fork(`${import.meta.dirname}/sdk.js`, [
  MODEL,
  `http://${outside.host}/v1`,
  `${cluster.folder}/sdk`,
  `${PARALLEL}`
], {
  env: { PATH: process.env["PATH"] }
})
const sdkSays = () =>
  Promise.race([
    once(sdk, "message"),
    once(sdk, "exit").then(() => Promise.reject(new Error("The SDK's process ended.")))
  ])

/**
 * Gives milliseconds for each step.
 * @param {number} count
 */
const throughSdk = async (count) => {
  const names = newNames(count)
  const folders = makeRepositories(`${cluster.folder}/clones`, names, { isBare: false })
  const before = cpuMsOf([sdk.pid ?? 0])
  sdk.send(folders)
  await sdkSays()
  const isRight = (/** @type {string} */ name, /** @type {number} */ at) =>
    Object.entries(task.filesOf(name)).every(([path, text]) =>
      Fs.readFileSync(`${folders[at]}/${path.replace("*", "")}`, "utf8") === text
    )
  if (!names.every(isRight)) throw new Error("A session of the SDK's did not make its changes.")
  return (cpuMsOf([sdk.pid ?? 0]) - before) / count / task.steps
}

try {
  await sdkSays()
  await cluster.query("CREATE EXTENSION pg_stat_statements")
  const workers = await Promise.all(Array.from({ length: WORKERS }, cluster.startWorker))
  const pids = workers.map(({ child }) => child.pid ?? 0)
  const [server, token] = await Promise.all([cluster.startServer(), cluster.addAdmin()])
  const client = makeClient({ urls: () => [server.word], token, signal: new AbortController().signal })

  const totals = async () => {
    const [row] = await cluster.query(`
      SELECT (SELECT CAST(SUM(calls) AS FLOAT) FROM pg_stat_statements) AS statements,
        CAST(pg_database_size(current_database()) AS FLOAT) AS bytes, CAST(pg_current_wal_lsn() - '0/0' AS FLOAT) AS wal`)
    return { ...row, workers: cpuMsOf(pids), database: cpuMsOf([cluster.postgres.pid()]) }
  }

  /**
   * Gives what each step took, and what the workers have when it is over.
   * @type {(count: number, meanwhile?: () => Promise<void>) => Promise<any>}
   */
  const throughFleet = async (count, meanwhile = async () => {}) => {
    const names = newNames(count)
    const repositories = makeRepositories(`${cluster.folder}/repositories`, names)
    const before = await totals()
    const { branch, id } = await client.call("/batches", {
      prompt: "Go.",
      repositories,
      parallel: PARALLEL,
      push: true
    })
    await Promise.all([client.endOf(id, 1000), meanwhile()])
    const after = await totals()
    const [breach] = names.flatMap((name, at) => judgeBranch(`${repositories[at]}`, branch, task.filesOf(name)))
    if (breach !== undefined) throw new Error([breach, ...cluster.lastWords()].join("\n"))
    const each = Object.fromEntries(
      Object.keys(after).map((key) => [key, (after[key] - before[key]) / count / task.steps])
    )
    return {
      ...each,
      cpu: Number(each["workers"]) + Number(each["database"]),
      memoryMb: memoryMbOf(pids),
      ...handlesOf(pids)
    }
  }

  // The first round warms both up. Halfway through it the model waits, so that every slot has a session.
  const freshMb = memoryMbOf(pids)
  const held = { memoryMb: 0, connections: 0 }
  const warm = await throughFleet(PARALLEL, async () => {
    await outside.pass(PARALLEL * 10)
    while (outside.waiting() < PARALLEL) await client.pause(100)
    held.memoryMb = memoryMbOf(pids)
    const [{ count }] = await cluster.query(
      "SELECT CAST(COUNT(*) AS INT) FROM pg_stat_activity WHERE usename = 'mortise' AND datname = current_database()"
    )
    held.connections = count - 1
    outside.allow(Infinity)
  })
  await throughSdk(PARALLEL)
  const [full, theirs] = [await throughFleet(SESSIONS), await throughSdk(SESSIONS)]

  console.log(`${MACHINE}. ${WORKERS} workers, ${PARALLEL} sessions at once.`)
  report(`${SESSIONS} sessions of ${FULL.steps} steps`, "SDK alone", [
    { what: "CPU time for each step, ms", ours: full.cpu, theirs, maxRatio: 3 }
  ])
  const round = (/** @type {number} */ value) => value.toLocaleString("en", { maximumSignificantDigits: 3 })
  console.log(`\n| For sizing | |\n| --- | --- |
| CPU time for each step: workers, database, ms | ${round(full.workers)}, ${round(full.database)} |
| Statements for each step | ${round(full.statements)} |
| Growth of the database for each step, bytes | ${round(full.bytes)} |
| Write-ahead log for each step, bytes | ${round(full.wal)} |
| Memory of a worker at its start, MB | ${round(freshMb / WORKERS)} |
| Memory that each held session adds, with its processes, MB | ${round((held.memoryMb - freshMb) / PARALLEL)} |
| Connections of ${WORKERS} busy workers and a server | ${held.connections} |`)

  if (MANY > 0) {
    task = SHORT
    const [few, many] = [await throughFleet(SESSIONS), await throughFleet(MANY)]
    const both = (/** @type {string} */ key) => ({ ours: many[key], theirs: few[key] })
    report(`${MANY} sessions of ${SHORT.steps} steps`, `${SESSIONS} sessions`, [
      { what: "CPU time for each step, ms", ...both("cpu"), maxRatio: 1.2 },
      { what: "The database's part, ms", ...both("database") },
      { what: "Memory of the workers afterwards, MB", ...both("memoryMb"), maxRatio: 1.5 }
    ])
    console.log(`\n| What idle workers keep | After ${PARALLEL} sessions | After all |\n| --- | --- | --- |`)
    for (const key of ["processes", "descriptors", "watches"]) {
      // The connections to the database and the model come and go.
      const hasGrown = many[key] > warm[key] * 1.5
      if (hasGrown) process.exitCode = 1
      console.log(`| ${key} | ${warm[key]} | ${many[key]}${hasGrown ? " (grown)" : ""} |`)
    }
  }
} finally {
  sdk.kill()
  await cluster.close()
  await outside.close()
}
