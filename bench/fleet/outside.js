/** What sessions reach outside the fleet: the model, whose replies can be rationed, and the witness of their commands. */
import { startMockProvider } from "@mortise/testing"
import { EventEmitter, once } from "node:events"
import * as Http from "node:http"

/**
 * A command that is under way, and goes on at `release`.
 * @typedef {{ worker: string, release: () => void }} Command
 */

/** @param {string} address @param {Parameters<typeof startMockProvider>[0]} script */
export const startOutside = async (address, script) => {
  const provider = await startMockProvider(script)
  const news = new EventEmitter().setMaxListeners(0)
  /**
   * How often each call has run.
   * @type {Map<string, number>}
   */
  const runs = new Map()
  let [given, ration, waiting] = [0, Infinity, 0]
  /** @type {((command: Command) => boolean) | undefined} */
  let catches

  /** @type {(request: Http.IncomingMessage, response: Http.ServerResponse) => Promise<void>} */
  const askModel = async (request, response) => {
    const { headers, method, url: path } = request
    if (method === "POST") {
      for (waiting++; given >= ration;) await once(news, "ration")
      waiting--
      if (request.destroyed) return
      given++
      news.emit("reply")
    }
    const onward = Http.request(provider.url, { headers, method, path }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 500, answer.headers))
    })
    request.pipe(onward.on("error", () => response.destroy())).on("error", () => {})
  }

  const server = Http.createServer({ requestTimeout: 0 }, (request, response) => {
    const [, kind, call = "", worker = ""] = (request.url ?? "").split("/")
    if (kind !== "witness") return void askModel(request, response)
    runs.set(call, (runs.get(call) ?? 0) + 1)
    if (!catches?.({ worker, release: () => void response.end() })) response.end()
  })
  await once(server.listen(0, address), "listening")
  const host = `${address}:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`

  /**
   * Once the model has given this many more replies, requests wait.
   * @param {number} count
   */
  const allow = (count) => {
    ration = given + count
    news.emit("ration")
  }

  return {
    host,
    runs,
    allow,
    waiting: () => waiting,
    /** Keeps all replies back, until the function that it gives sends those that are due by then. */
    withhold() {
      const left = ration - given
      allow(0)
      return () => allow(Math.max(left, waiting))
    },
    /**
     * Lets the model give this many replies, and waits for them.
     * @param {number} count
     */
    async pass(count) {
      for (allow(count); given < ration;) await once(news, "reply")
    },
    /**
     * Holds the next command on a worker that `isMeant`.
     * @type {(isMeant: (worker: string) => boolean) => Promise<Command>}
     */
    nextCommand: (isMeant) =>
      new Promise((resolve) => {
        catches = (command) => {
          if (!isMeant(command.worker)) return false
          catches = undefined
          resolve(command)
          return true
        }
      }),
    async close() {
      server.close().closeAllConnections()
      await provider.close()
    }
  }
}
