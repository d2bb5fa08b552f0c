/** The thread that reads one page. It imports nothing of Effect, so that it starts quickly. */
import { parentPort, workerData } from "node:worker_threads"
import { readResults } from "../search/duckDuckGoPage.ts"
import { readArticle } from "./article.ts"

const READERS = { article: readArticle, duckDuckGo: readResults }

export type Readings = { [Name in keyof typeof READERS]: ReturnType<(typeof READERS)[Name]> }

export interface Job {
  readonly read: keyof Readings
  readonly html: string
  readonly url: string
}

const { html, read, url } = workerData as Job
try {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin
  parentPort?.postMessage(READERS[read](html, url))
} catch {
  // No message means that the page could not be read.
}
