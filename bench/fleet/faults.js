/**
 * The faults. Each strikes while a command is under way, most on that command's worker, and ends when the fleet has
 * dealt with it. They wait for what the fleet does and not for the clock, so a slow machine changes nothing.
 */
import { partition } from "./hosts.js"

/** @typedef {import("./cluster.js").Member} Member */
/**
 * @typedef {object} Scene
 * @property {import("./cluster.js").Cluster} cluster
 * @property {Awaited<ReturnType<typeof import("./outside.js").startOutside>>} outside
 * @property {Array<Member>} workers Those that are well.
 * @property {Array<Member>} servers
 * @property {number} leaseSeconds
 * @property {(ms: number) => Promise<void>} pause
 * @property {{ robbed: number, takeOverMs: Array<number>, stopMs: Array<number>, healMs: Array<number> }} tally
 */
/**
 * `release` lets the command go on.
 * @typedef {(scene: Scene, worker: Member, release: () => void) => Promise<void>} Fault
 */

const LOOK_MS = 100
/** For most sessions to come to their next request. */
const REQUESTS_MS = 1000

/** @type {(scene: Scene, worker: Member) => void} */
const strikeOff = ({ workers }, worker) => void workers.splice(workers.indexOf(worker), 1)

/** @type {(scene: Scene) => Promise<void>} */
const addWorker = async ({ cluster, workers }) => void workers.push(await cluster.startWorker())

/**
 * Waits until each session of a worker that has just fallen silent has gone on, which is when another has written to its
 * log or let go of it. `onTaken` is called earlier, once others have taken them all.
 * @type {(scene: Scene, worker: Member, onTaken?: () => void) => Promise<Array<string>>}
 */
const takeOver = async ({ cluster: { query }, pause, tally }, { child }, onTaken = () => {}) => {
  const sinceMs = Date.now()
  const held = await query("SELECT id, epoch, waking FROM mortise_sessions WHERE worker LIKE $1", `%-${child.pid}-%`)
  for (let isTaken = false;; await pause(LOOK_MS)) {
    const rows = await query(
      `SELECT s.epoch > h.epoch AS taken, s.awake = 0 AS rests, s.waking = h.waking AND EXISTS (
        SELECT 1 FROM mortise_log l WHERE l.session = s.id AND l.epoch > h.epoch
      ) AS robbed, s.waking > h.waking AS woken
      FROM json_to_recordset(CAST(CAST($1 AS TEXT) AS JSON)) h(id TEXT, epoch INT, waking INT)
      JOIN mortise_sessions s USING (id)`,
      JSON.stringify(held)
    )
    if (!isTaken && rows.every(({ taken }) => taken)) {
      isTaken = true
      onTaken()
    }
    if (!rows.every(({ rests, robbed, woken }) => robbed || rests || woken)) continue
    tally.robbed += rows.filter(({ robbed }) => robbed).length
    tally.takeOverMs.push(Date.now() - sinceMs)
    return held.map(({ id }) => id)
  }
}

/** @type {(scene: Scene, worker: Member, status: number) => Promise<void>} */
const stop = async ({ tally }, worker, status) => {
  const sinceMs = Date.now()
  worker.child.kill("SIGTERM")
  const found = await worker.ended
  if (found !== status) throw new Error(`${worker.name} stopped with status ${found}.`)
  tally.stopMs.push(Date.now() - sinceMs)
  await worker.kill()
}

/** @type {(downMs: (leaseMs: number) => number) => Fault} */
const crashFor = (downMs) => async ({ cluster: { postgres }, leaseSeconds, pause }, _, release) => {
  await postgres.stop()
  release()
  await pause(downMs(leaseSeconds * 1000))
  await postgres.start()
}

/** @satisfies {Record<string, Fault>} */
export const FAULTS = {
  async "a worker is killed"(scene, worker) {
    strikeOff(scene, worker)
    await Promise.all([worker.kill(), takeOver(scene, worker), addWorker(scene)])
  },

  /** It thaws with the model's replies to store, just as the others begin. Only the fence keeps those out of the log. */
  async "a worker is frozen past its lease"(scene, worker, release) {
    const sendReplies = scene.outside.withhold()
    await scene.pause(REQUESTS_MS)
    worker.child.kill("SIGSTOP")
    sendReplies()
    release()
    await takeOver(scene, worker, () => worker.child.kill("SIGCONT"))
  },

  async "a worker is added, and another drained"(scene, worker, release) {
    strikeOff(scene, worker)
    await addWorker(scene)
    await Promise.all([stop(scene, worker, 0), scene.pause(LOOK_MS).then(release)])
  },

  async "a server is killed"({ cluster, servers }, _, release) {
    release()
    await servers[0]?.kill()
    const added = await cluster.startServer()
    servers.shift()
    servers.push(added)
  },

  "the database crashes": crashFor((leaseMs) => leaseMs / 5),
  "the database is down for longer than the lease": crashFor((leaseMs) => leaseMs * 1.2),

  /** It still reaches the model and the witness. */
  async "a worker is cut off from the database"(scene, worker, release) {
    const heal = partition(worker.host, [scene.cluster.postgres.host])
    release()
    await takeOver(scene, worker)
    const [sinceMs, { length }] = [Date.now(), worker.said()]
    heal()
    while (!worker.said().includes("lost to another worker", length)) await scene.pause(LOOK_MS)
    scene.tally.healMs.push(Date.now() - sinceMs)
  },

  async "a worker is cut off, and told to stop"(scene, worker, release) {
    strikeOff(scene, worker)
    const heal = partition(worker.host, [scene.cluster.postgres.host])
    release()
    await Promise.all([stop(scene, worker, 1), takeOver(scene, worker), addWorker(scene)])
    heal()
  },

  async "all are cut off from the database for longer than the lease"(scene, _, release) {
    const { cluster, leaseSeconds, pause, servers, workers } = scene
    const heal = partition(cluster.postgres.host, [...workers, ...servers].map(({ host }) => host))
    release()
    await pause(leaseSeconds * 1400)
    heal()
  }
}
