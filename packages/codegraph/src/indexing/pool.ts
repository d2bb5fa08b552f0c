/** Extracts many files, on worker threads when there is enough to do to pay for starting them. */
import { availableParallelism } from "node:os"
import { Worker } from "node:worker_threads"
import { workerFile } from "../assets.ts"
import { LANGUAGES } from "../languages/index.ts"
import type { Language } from "../languages/Language.ts"
import type { Backend } from "../syntax/Parser.ts"
import { type Extracted, extractFile } from "./extractFile.ts"

export interface Task {
  readonly path: string
  readonly language: Language
  readonly bytes: Uint8Array
}

/** A task as a worker gets it. Functions cannot cross threads, so the language is its place among the built-in ones. */
export interface Job {
  readonly path: string
  readonly language: number
  readonly bytes: Uint8Array
  readonly backend: Backend
}

const BYTES_PER_WORKER = 600_000
const MAX_WORKERS = 8
const BATCH_BYTES = 60_000
const QUEUED_BATCHES = 4

/** `next` hands out the tasks, and `done` takes each result on this thread. `totalBytes` is an upper bound. */
export const extractAll = async <T extends Task>(
  { backend, totalBytes, workers: wanted }: {
    readonly backend: Backend
    readonly totalBytes: number
    readonly workers: number | undefined
  },
  next: () => Promise<T | undefined>,
  done: (task: T, extracted: Extracted) => void
): Promise<void> => {
  const here = async (task: T) => done(task, await extractFile(task.language, backend, task.path, task.bytes))
  // Files that were only touched give no task, and then no thread is started.
  const first = await next()
  if (!first) return
  // This thread takes a core too. One more worker would cost more in compiling than it gains.
  const count = wanted ??
    Math.min(availableParallelism() - 1, MAX_WORKERS, Math.floor((totalBytes - first.bytes.length) / BYTES_PER_WORKER))
  const workers = Array.from({ length: count }, startWorker)

  let failed = false
  const feed = async (worker?: ReturnType<typeof startWorker>) => {
    for (let more = true; more && !failed;) {
      const batch: Array<T> = []
      for (let size = 0; more && size < BATCH_BYTES;) {
        const task = await next()
        more = task !== undefined
        if (task && worker && LANGUAGES.includes(task.language)) size += batch.push(task) && task.bytes.length
        else if (task) await here(task)
      }
      const jobs = batch.map(({ bytes, language, path }): Job => ({
        path,
        bytes: new Uint8Array(bytes),
        backend,
        language: LANGUAGES.indexOf(language)
      }))
      const results = jobs.length > 0 ? await worker?.run(jobs) : []
      // If a worker dies, or cannot start, its files are done here.
      for (const [index, task] of batch.entries()) await (results?.[index] ? done(task, results[index]) : here(task))
    }
  }

  // Several batches wait at each worker, so that it stays busy while this thread is in the middle of a file.
  const feeders = [
    here(first).then(() => feed()),
    ...workers.flatMap((worker) => Array.from({ length: QUEUED_BATCHES }, () => feed(worker)))
  ]
  const outcomes = await Promise.allSettled(
    feeders.map((feeder) => feeder.catch((error: unknown) => Promise.reject((failed = true, error))))
  )
  for (const { stop } of workers) stop()
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason
}

const startWorker = () => {
  // The process's own flags, such as --input-type, may not suit a worker.
  const worker = new Worker(workerFile(), { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 48 } })
  const waiting: Array<(results: Array<Extracted> | undefined) => void> = []
  let alive = true
  worker.on("message", (results: Array<Extracted>) => waiting.shift()?.(results))
  worker.on("error", () => {}).on("exit", () => {
    alive = false
    for (const resolve of waiting.splice(0)) resolve(undefined)
  })
  return {
    run: (jobs: ReadonlyArray<Job>) =>
      new Promise<Array<Extracted> | undefined>((resolve) => {
        if (!alive) return resolve(undefined)
        waiting.push(resolve)
        worker.postMessage(jobs)
      }),
    stop: () => void worker.terminate()
  }
}
