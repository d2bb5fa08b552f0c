/** A user of the fleet, who turns to the next server whenever one fails. */
import { createParser } from "eventsource-parser"
import { EventEmitter, once } from "node:events"
import { setTimeout } from "node:timers/promises"

const AGAIN_MS = 200

/** @typedef {ReturnType<typeof makeClient>} Client */

/** @param {{ urls: () => Array<string>, token: string, signal: AbortSignal }} options */
export const makeClient = ({ signal, token, urls }) => {
  let turn = 0
  const pause = (/** @type {number} */ ms) => setTimeout(ms, undefined, { signal })

  /** @type {(path: string, body?: unknown, more?: Record<string, string>) => Promise<Response | undefined>} */
  const open = (path, body, more) =>
    fetch(urls()[turn++ % urls().length] + path, {
      signal,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...more },
      ...body !== undefined && { method: "POST", body: JSON.stringify(body) }
    }).catch(() => undefined)

  /**
   * Sends it until a server has an answer that is not "try again".
   * @param {string} path
   * @param {unknown} [body]
   */
  const send = async (path, body) => {
    for (;; await pause(AGAIN_MS)) {
      const response = await open(path, body)
      const text = await response?.text().catch(() => undefined)
      if (!response || text === undefined || [409, 429, 503].includes(response.status)) continue
      return { status: response.status, text }
    }
  }

  /** @type {(path: string, body?: unknown) => Promise<any>} */
  const call = async (path, body) => {
    const { status, text } = await send(path, body)
    if (status >= 300) throw new Error(`${path}: ${status} ${text}`)
    return JSON.parse(text)
  }

  /**
   * Keeps all that the streams of a session give, each from the last event that came whole.
   * @param {string} id
   */
  const follow = (id) => {
    /** @type {Array<{ id: string, data: string }>} */
    const received = []
    const news = new EventEmitter()
    const read = async () => {
      const last = received.at(-1)
      const response = await open(`/sessions/${id}/events`, undefined, last && { "last-event-id": last.id })
      const parser = createParser({
        onEvent({ data, id: position }) {
          if (position !== undefined) received.push({ id: position, data })
          news.emit("event")
        }
      })
      for await (const text of response?.body?.pipeThrough(new TextDecoderStream()) ?? []) parser.feed(text)
    }
    const keepReading = async () => {
      for (;; await pause(AGAIN_MS)) await read().catch(() => {})
    }
    keepReading().catch(() => {})
    const until = async (/** @type {() => boolean} */ isSo) => {
      while (!isSo()) await once(news, "event", { signal })
    }
    return {
      received,
      until,
      /**
       * Waits for this many runs to have ended.
       * @param {number} count
       */
      runs: (count) => until(() => received.filter(({ data }) => data.startsWith('{"type":"done"')).length >= count)
    }
  }

  /**
   * Approves each call in the inbox once, when it has waited for `delayMs()`.
   * @param {() => number} delayMs
   */
  const approveAll = (delayMs) => {
    /** @type {Map<string, { session: string, dueMs: number, sent: number, wasTaken: boolean, cameBack: boolean }>} */
    const answers = new Map()
    const look = async () => {
      for (const { pending: { id }, session } of (await call("/inbox?limit=500")).items) {
        const answer = answers.get(id) ??
          { session, dueMs: Date.now() + delayMs(), sent: 0, wasTaken: false, cameBack: false }
        answers.set(id, answer)
        if (Date.now() < answer.dueMs) continue
        answer.cameBack ||= answer.wasTaken
        answer.sent++
        const { status } = await send(`/sessions/${session}/pending/${id}`, { type: "approval", decision: "once" })
        answer.wasTaken ||= status < 300
      }
    }
    const keepLooking = async () => {
      for (;; await pause(2 * AGAIN_MS)) await look()
    }
    return { answers, failure: keepLooking() }
  }

  /**
   * Waits until a batch has nothing left to do, and gives it.
   * @param {string} id
   */
  const endOf = async (id, everyMs = AGAIN_MS) => {
    for (;; await pause(everyMs)) {
      const { counts } = (await call("/batches")).items.find((/** @type {{ id: string }} */ it) => it.id === id)
      if (counts.pending + counts.working + counts.waiting === 0) return call(`/batches/${id}`)
    }
  }

  return { send, call, follow, approveAll, endOf, pause }
}
