/** Naming the process that owns a file, in a way that a later process with the same id does not answer to. */
import * as Fs from "node:fs"
import { codeOf } from "./fsErrors.ts"

let name: string | undefined

/** This process, as `PID-STARTED`. */
export const ownName = (): string => (name ??= `${process.pid}-${startTime(process.pid) ?? 0}`)

export const isAlive = (owner: string): boolean => {
  const [pid = 0, started = 0] = owner.split("-").map(Number)
  if (!(pid > 0)) return false
  try {
    process.kill(pid, 0)
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false
  }
  return (startTime(pid) ?? started) === started
}

/** When a running process started, in ticks since boot, where the system tells. */
const startTime = (pid: number): number | undefined => {
  try {
    const stat = Fs.readFileSync(`/proc/${pid}/stat`, "latin1")
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ")
    return fields[0] === "Z" ? -1 : Number(fields[19])
  } catch {
    return undefined
  }
}
