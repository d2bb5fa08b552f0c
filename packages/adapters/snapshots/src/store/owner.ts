/** Things in the store that one process uses are named "id.owner". Renaming takes one over, and only one taker wins. */
import * as Fs from "node:fs"
import { attempt, codeOf } from "../files.ts"

/** Where the system tells it, the start time sets a process apart from a later one with the same id. */
const startOf = (pid: number) => {
  const fields = attempt(() => Fs.readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1)?.split(" "))
  return fields?.[0] === "Z" ? "ended" : fields?.[19] ?? ""
}

export const ME = `${process.pid}-${startOf(process.pid)}`
export const NOBODY = "free"

const isRunning = (owner: string): boolean => {
  const [pid, start] = owner.split("-")
  if (!(Number(pid) > 0)) return false
  try {
    process.kill(Number(pid), 0)
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false
  }
  return startOf(Number(pid)) === start
}

/** Takes over, one at a time and the newest first, what no running process owns. Yields the new paths. */
export function* claim(folder: string, wanted?: string): Generator<{ id: string; path: string }, undefined> {
  for (const name of Fs.readdirSync(folder).sort().reverse()) {
    const [id = "", owner = "", ...rest] = name.split(".")
    if ((wanted !== undefined && id !== wanted) || isRunning(owner)) continue
    const path = `${folder}/${id}.${ME}`
    if (rest.length > 0) Fs.rmSync(`${folder}/${name}`, { force: true })
    else if (attempt(() => (Fs.renameSync(`${folder}/${name}`, path), true))) yield { id, path }
  }
}

let last = 0

/** Ids sort in the order that they were made in, and after `earlier` even if the clock was set back. */
export const nextId = (earlier = "0"): string => {
  last = Math.max(last + 1, Number(earlier) + 1, Date.now() * 1000 + process.pid % 1000)
  return String(last).padStart(16, "0")
}
