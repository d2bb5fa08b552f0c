/** 100 sessions at once through the server, with clients that keep dropping, beside the same steps through the SDK alone. */
import { makeTempFolder } from "@mortise/testing"
import { fork } from "node:child_process"
import { once } from "node:events"
import * as Fs from "node:fs"
import { join } from "node:path"
import { MACHINE, median, report, timed } from "../harness.js"
import { clientOf } from "./client.js"
import { files, SESSIONS, STEPS, tagOf } from "./work.js"

const ROUNDS = Number(process.argv[2] ?? 3)

/** @param {number} seed */
const seeded = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32

/** @typedef {{ id: string, tag: string, drops: number, received: Array<{ id: string, data: string }> }} Followed */

/** @param {{ url: string, token: string }} server @returns {Promise<Array<Followed>>} */
const throughServer = (server) => {
  const { follow, post } = clientOf(server)
  return Promise.all(Array.from({ length: SESSIONS }, async (_, index) => {
    const [{ id }, tag] = [await post("/sessions"), tagOf(index)]
    const [seen] = await Promise.all([follow(id, seeded(index * 7919)), post(`/sessions/${id}/prompts`, { text: tag })])
    return { id, tag, ...seen }
  }))
}

/** The lines of each session's file, once it is sure that all its steps were made. @param {string} home */
const storedIn = (home) => {
  const folder = join(home, "sessions", Fs.readdirSync(join(home, "sessions"))[0] ?? "")
  const logs = new Map(
    Fs.readdirSync(folder).filter((name) => name.endsWith(".jsonl")).map((name) => [
      name.replace(".jsonl", ""),
      Fs.readFileSync(join(folder, name), "utf8").trim().split("\n").slice(1)
        // Some lines state their own position, which is no part of the event.
        .map((line) => line.replace(/,"position":\d+\}$/, "}"))
    ])
  )
  if (logs.size !== SESSIONS) throw new Error(`${logs.size} sessions were stored.`)
  for (const lines of logs.values()) {
    const failed = lines.find((line) => line.includes('"isError":true'))
    if (failed ?? !lines.at(-1)?.includes(`"outcome":"completed","steps":${STEPS}`)) {
      throw new Error(failed ?? lines.at(-1))
    }
  }
  return logs
}

/** What the clients received, against the files. @param {Array<Followed>} all @param {Map<string, Array<string>>} logs */
const compare = (all, logs) => {
  const counts = { events: 0, reconnections: 0, lost: 0, repeated: 0, "out of order": 0, "of another session": 0 }
  for (const { drops, id, received, tag } of all) {
    const [lines, byId] = [logs.get(id) ?? [], new Map(received.map((event) => [Number(event.id), event.data]))]
    counts.events += lines.length
    counts.reconnections += drops
    counts.lost += lines.filter((line, position) => byId.get(position) !== line).length
    counts.repeated += received.length - byId.size
    counts["out of order"] += received.filter((event, index) => Number(event.id) !== index).length
    counts["of another session"] +=
      received.filter(({ data }) => data.match(/\bs\d{3}\b/g)?.some((it) => it !== tag)).length
  }
  return counts
}

/** @param {"server" | "sdk"} kind */
const measure = async (kind) => {
  const { home, remove, root } = makeTempFolder(files())
  const host = fork(join(import.meta.dirname, "host.js"), [kind, root, home], { execArgv: ["--expose-gc"] })
  const ended = once(host, "exit")
  /** @param {string} [order] */
  const ask = async (order) => {
    if (order) host.send(order)
    const failure = ended.then(() => Promise.reject(new Error(`The ${kind} process ended.`)))
    return (await Promise.race([once(host, "message"), failure]))[0]
  }
  try {
    const server = await ask()
    const before = await ask("collect")
    /** @type {Array<Followed>} */
    let followed = []
    const ms = await timed(async () => kind === "sdk" ? ask("run") : followed = await throughServer(server))
    const [after, idle] = [await ask("usage"), await ask("collect")]
    return {
      msPerStep: ms / SESSIONS / STEPS,
      cpuPerStep: (after.cpuMs - before.cpuMs) / SESSIONS / STEPS,
      liveMb: (idle.liveMb - before.liveMb) / SESSIONS,
      residentMb: (idle.residentMb - before.residentMb) / SESSIONS,
      counts: compare(followed, storedIn(home))
    }
  } finally {
    host.kill()
    await ended
    remove()
  }
}

/** @type {Array<Record<"ours" | "theirs", Awaited<ReturnType<typeof measure>>>>} */
const rounds = []
for (let round = 0; round < ROUNDS; round++) {
  rounds.push({ ours: await measure("server"), theirs: await measure("sdk") })
}

console.log(`${MACHINE}. ${SESSIONS} sessions of ${STEPS} steps at once, median of ${ROUNDS}.\n`)
for (const { ours: { counts } } of rounds) {
  console.log(Object.entries(counts).map(([what, count]) => `${count} ${what}`).join(", "))
  if (counts.lost + counts.repeated + counts["out of order"] + counts["of another session"] > 0) process.exitCode = 1
}
/** @type {(key: "msPerStep" | "cpuPerStep" | "liveMb" | "residentMb") => { ours: number, theirs: number }} */
const both = (key) => ({
  ours: median(rounds.map(({ ours }) => ours[key])),
  theirs: median(rounds.map(({ theirs }) => theirs[key]))
})
report("Through the server", "SDK alone", [
  { what: "Wall time for each step, ms", ...both("msPerStep"), maxRatio: 2 },
  { what: "CPU time for each step, ms", ...both("cpuPerStep"), maxRatio: 2 },
  { what: "Heap and buffers for each idle session, MB", ...both("liveMb"), max: 2 },
  { what: "Resident memory for each idle session, MB", ...both("residentMb"), max: 2 }
])
