/** The fault test: sessions on three workers and two servers, while the faults of a seeded plan strike. */
import { setMaxListeners } from "node:events"
import { makeClient } from "./client.js"
import { startCluster } from "./cluster.js"
import { FAULTS } from "./faults.js"
import { eventsOf, judgeAnswers, judgeBranch, judgeCalls, judgeLog, judgeStream } from "./judge.js"
import { startOutside } from "./outside.js"
import { makeRepositories, makeTask, MAY_HAVE_BEGUN, nameOf } from "./task.js"

export const STEPS = 20
/** The faults strike within this share of the replies, so that the last still finds a command. */
const FAULTY_SHARE = 0.6
const LATE_EVENTS_MS = 20_000

/**
 * @typedef {object} Trial
 * @property {number} seed
 * @property {number} sessions
 * @property {Array<keyof typeof FAULTS>} faults The seed decides their order and their moments.
 * @property {number} leaseSeconds
 * @property {number} slowAnswerMs Half of the approvals wait this long.
 * @property {number} timeoutMs
 * @property {import("./hosts.js").Network} network
 * @property {import("./cluster.js").Options["store"]} [store]
 * @property {Array<string>} [settings] PostgreSQL's.
 * @property {(line: string) => void} [report]
 */

/** @param {number} seed */
const seeded = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32

/**
 * Gives the breaches by kind, and what was measured. It fails if the fleet is stuck.
 * @param {Trial} trial
 */
export const runTrial = async (trial) => {
  const { leaseSeconds, network, sessions, settings, store, timeoutMs } = trial
  const outside = await startOutside(network.own, (request) => task.reply(request))
  const task = makeTask({ steps: STEPS, witness: `http://${outside.host}/witness` })
  const slots = Math.ceil(sessions / 2)
  const cluster = await startCluster({ network, outside: outside.host, slots, leaseSeconds, settings, store })
  const ending = new AbortController()
  setMaxListeners(0, ending.signal)
  /** @type {NodeJS.Timeout | undefined} */
  let timer
  try {
    /** @type {Promise<never>} */
    const late = new Promise((_, reject) => (timer = setTimeout(reject, timeoutMs, new Error("The fleet is stuck."))))
    return await Promise.race([conduct(trial, { cluster, outside, task, signal: ending.signal }), late])
  } catch (cause) {
    await cluster.postgres.stop().then(cluster.postgres.start)
    const rows = await cluster.query(
      "SELECT id, state, problem, awake, worker, failures, live FROM mortise_sessions WHERE state <> 'completed'"
    )
    const lines = [String(cause), ...rows.slice(0, 20).map((row) => JSON.stringify(row)), ...cluster.lastWords()]
    throw new Error(lines.join("\n"), { cause })
  } finally {
    clearTimeout(timer)
    ending.abort()
    await cluster.close()
    await outside.close()
  }
}

/**
 * @typedef {object} World
 * @property {import("./cluster.js").Cluster} cluster
 * @property {Awaited<ReturnType<typeof startOutside>>} outside
 * @property {import("./task.js").Task} task
 * @property {AbortSignal} signal
 */

/** @param {Trial} trial @param {World} world */
const conduct = async (trial, world) => {
  const { cluster, outside, signal, task } = world
  const [workers, servers, token] = await Promise.all([
    Promise.all([1, 2, 3].map(cluster.startWorker)),
    Promise.all([1, 2].map(() => cluster.startServer())),
    cluster.addAdmin()
  ])
  const client = makeClient({ urls: () => servers.map(({ word }) => word), token, signal })
  const tally = { robbed: 0, takeOverMs: [], stopMs: [], healMs: [] }
  /** @type {import("./faults.js").Scene} */
  const scene = { cluster, outside, workers, servers, leaseSeconds: trial.leaseSeconds, pause: client.pause, tally }

  outside.allow(0)
  const { finished, sessions } = await startSessions(trial.sessions, client, world)
  const coin = seeded(trial.seed + 1)
  const { answers, failure } = client.approveAll(() => coin() < 0.5 ? 0 : trial.slowAnswerMs)
  await Promise.race([Promise.all([strike(trial, scene), finished]), failure])

  /** @type {Record<"events" | "log" | "answers" | "calls" | "files" | "metrics", Array<string>>} */
  const breaches = { events: [], log: [], answers: [], calls: [], files: [], metrics: [] }
  const counts = { events: 0, cutOff: 0, commands: outside.runs.size, approvals: answers.size }
  const latest = client.pause(LATE_EVENTS_MS).catch(() => {})
  for (const { branch, id, name, repository, stream } of sessions) {
    const writes = await cluster.query("SELECT * FROM mortise_log WHERE session = $1 ORDER BY sequence", id)
    const events = eventsOf(writes)
    await Promise.race([stream.until(() => stream.received.length >= events.length), latest])
    const note = (/** @type {keyof typeof breaches} */ kind, /** @type {Array<string>} */ found) =>
      breaches[kind].push(...found.map((breach) => `${name}: ${breach}`))
    note("events", judgeStream(writes, stream.received))
    note("log", judgeLog(writes, { steps: STEPS, prompts: task.isAlone(name) ? 2 : 1 }))
    note(
      "answers",
      judgeAnswers(writes, [...answers.values()].filter(({ session }) => session === id), task.asks(name))
    )
    note("calls", judgeCalls(name, writes, outside.runs))
    note("files", judgeBranch(repository, branch, task.filesOf(name)))
    counts.events += events.length
    counts.cutOff +=
      events.filter(({ content, type }) => type === "tool_result" && content.includes(MAY_HAVE_BEGUN)).length
  }

  // An outage, or a machine that is short of time, adds to those that were seen. Each cost its session an attempt.
  const counted = Number(/^mortise_takeovers_total (\d+)$/m.exec((await client.send("/metrics")).text)?.[1])
  const [{ most }] = await cluster.query(
    "SELECT CAST(SUM(GREATEST(attempts - 1, 0)) AS INT) AS most FROM mortise_queue"
  )
  if (!(counted >= tally.robbed && counted <= most)) {
    breaches.metrics.push(`${counted} take-overs are counted, and there were from ${tally.robbed} to ${most}`)
  }
  return { breaches, ...counts, ...scene.tally, counted }
}

/** @param {number} count @param {import("./client.js").Client} client @param {World} world */
const startSessions = async (count, client, { cluster, task }) => {
  const names = Array.from({ length: count }, (_, number) => nameOf(number))
  const folder = `${cluster.folder}/repositories`
  makeRepositories(folder, names)
  const repositories = names.filter((name) => !task.isAlone(name)).map((name) => `${folder}/${name}`)
  const batch = await client.call("/batches?key=one", { prompt: "Go.", repositories, parallel: count, push: true })

  const sessions = await Promise.all(names.map(async (name) => {
    const repository = `${folder}/${name}`
    const entry = batch.entries[repositories.indexOf(repository)]
    const made = entry ? undefined : await client.call(`/sessions?key=${name}`, { repository })
    /** @type {{ id: string, branch: string }} */
    const { branch, id } = made
      ? { id: made.id, branch: `mortise/${made.id.slice(0, 8)}` }
      : { ...entry, id: entry.session }
    return { id, name, repository, branch, stream: client.follow(id) }
  }))

  const converse = async (/** @type {typeof sessions[0]} */ { id, stream }) => {
    for (const run of [1, 2]) {
      await client.call(`/sessions/${id}/prompts`, { text: "Go.", key: `prompt-${run}`, profile: "auto" })
      await stream.runs(run)
    }
    await client.call(`/sessions/${id}/publish`, { push: true })
  }
  const alone = sessions.filter(({ name }) => task.isAlone(name))
  return { sessions, finished: Promise.all([client.endOf(batch.id, 1000), ...alone.map(converse)]) }
}

/**
 * The model's replies are rationed, so that no fault comes too late.
 * @param {Trial} trial
 * @param {import("./faults.js").Scene} scene
 */
const strike = async ({ faults, report = () => {}, seed, sessions }, scene) => {
  const { outside } = scene
  const random = seeded(seed)
  const plan = faults.map((name) => ({ name, place: random() })).sort((a, b) => a.place - b.place)
  const share = sessions * STEPS * FAULTY_SHARE / plan.length
  for (const { name } of plan) {
    const before = Math.ceil(share * (0.2 + 0.5 * random()))
    await outside.pass(before)
    outside.allow(Infinity)
    const { release, worker } = await outside.nextCommand((found) => scene.workers.some((it) => it.name === found))
    outside.allow(Math.max(1, Math.floor(share * 0.8) - before))
    report(name)
    await FAULTS[name](
      scene,
      /** @type {import("./cluster.js").Member} */ (scene.workers.find((it) => it.name === worker)),
      release
    )
  }
  outside.allow(Infinity)
}
