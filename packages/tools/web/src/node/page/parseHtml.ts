/** Parses on a thread of its own, since a page can be made to take any amount of time, memory or stack. */
import { Worker } from "node:worker_threads"
import type { Job, Readings } from "./htmlWorker.ts"

const TIME_MS = 10_000
const MEMORY_MIB = 512

/** Resolves to nothing if the page exceeds a limit. */
export const parseHtml = <Read extends keyof Readings>(
  job: Job & { readonly read: Read },
  signal: AbortSignal
): Promise<Readings[Read] | undefined> =>
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./htmlWorker.js", import.meta.url), {
      workerData: job,
      env: {},
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MEMORY_MIB }
    })
    const stop = () => void worker.terminate()
    const timer = setTimeout(stop, TIME_MS)
    signal.addEventListener("abort", stop)
    worker.on("message", resolve).on("error", (error: NodeJS.ErrnoException) => {
      // Anything else is a fault of the installation, not of the page.
      if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") reject(error)
    }).on("exit", () => {
      clearTimeout(timer)
      signal.removeEventListener("abort", stop)
      resolve(undefined)
    })
  })
