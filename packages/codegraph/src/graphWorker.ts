/** A worker thread that extracts files of the built-in languages. */
import { parentPort } from "node:worker_threads"
import { extractFile } from "./indexing/extractFile.ts"
import type { Job } from "./indexing/pool.ts"
import { LANGUAGES } from "./languages/index.ts"

const run = async ({ backend, bytes, language, path }: Job) => {
  const found = LANGUAGES[language]
  if (!found) throw new Error(`There is no built-in language ${language}.`)
  return extractFile(found, backend, path, bytes)
}

// Answers go back in the order that the batches came.
let queue: Promise<unknown> = Promise.resolve()
parentPort?.on("message", (jobs: ReadonlyArray<Job>) => {
  queue = queue.then(async () => parentPort?.postMessage(await Promise.all(jobs.map(run))))
})
