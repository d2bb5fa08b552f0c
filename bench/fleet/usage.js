/** What a process and all that it has started are using, from Linux's /proc. */
import { orUndefined } from "@mortise/core"
import * as Fs from "node:fs"

const TICK_MS = 10

const read = (/** @type {string} */ path) => orUndefined(() => Fs.readFileSync(`/proc/${path}`, "latin1")) ?? ""
const list = (/** @type {string} */ path) => orUndefined(() => Fs.readdirSync(`/proc/${path}`)) ?? []

/** @type {(pid: number) => Array<number>} */
const treeOf = (pid) => [
  pid,
  ...list(`${pid}/task`).flatMap((task) => read(`${pid}/task/${task}/children`).match(/\d+/g) ?? []).map(Number)
    .flatMap(treeOf)
]

/** @type {(pids: Array<number>, of: (pid: number) => number) => number} */
const sum = (pids, of) => pids.reduce((total, pid) => total + of(pid), 0)

/**
 * With the children that have ended.
 * @param {Array<number>} pids
 */
export const cpuMsOf = (pids) =>
  sum(pids.flatMap(treeOf), (pid) => {
    const times = read(`${pid}/stat`).split(") ").at(-1)?.split(" ").slice(11, 15) ?? []
    return sum(times.map(Number), (ticks) => ticks * TICK_MS)
  })

/**
 * A page that several share counts in part for each.
 * @param {Array<number>} pids
 */
export const memoryMbOf = (pids) =>
  sum(pids.flatMap(treeOf), (pid) => Number(/^Pss: +(\d+)/m.exec(read(`${pid}/smaps_rollup`))?.[1] ?? 0) / 1024)

/** @param {Array<number>} pids */
export const handlesOf = (pids) => ({
  processes: pids.flatMap(treeOf).length,
  descriptors: sum(pids, (pid) => list(`${pid}/fd`).length),
  watches: sum(
    pids,
    (pid) => sum(list(`${pid}/fd`).map(Number), (fd) => read(`${pid}/fdinfo/${fd}`).split("inotify wd").length - 1)
  )
})
