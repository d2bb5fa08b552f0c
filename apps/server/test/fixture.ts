import { makeTempFolder, scriptedModel } from "@mortise/testing"
import { ManagedRuntime } from "effect"
import { createParser } from "eventsource-parser"
import { once } from "node:events"
import * as Http from "node:http"
import { text } from "node:stream/consumers"
import { onTestFinished, vi } from "vitest"
import { layerServer, Server } from "../src/index.ts"

export const call = (name, args = {}) => ({ calls: [{ name, args }] })
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 })

/** A server on loopback for a new folder, or for `folder`. With no `script` it has no model. */
export const serve = async ({ agent, files, folder, script, ...options } = {}) => {
  const place = folder ?? makeTempFolder(files)
  if (!folder) onTestFinished(() => place.remove())
  const model = script && scriptedModel(script)
  const sdk = { cwd: place.root, home: place.home, env: { PATH: process.env.PATH, HOME: place.home }, ...agent }
  const runtime = ManagedRuntime.make(
    layerServer({ port: 0, agent: { profile: "trusted", model: model?.layer, ...sdk }, ...options })
  )
  onTestFinished(() => runtime.dispose())
  const server = await runtime.runPromise(Server)
  return {
    ...clientOf(server),
    ...server,
    folder: place,
    sdk,
    model,
    resumeRuns: () => runtime.runPromise(server.resumeRuns),
    stop: () => runtime.dispose()
  }
}

/** A site on loopback, for one test. Gives its address. */
export const startOtherSite = async (answer: Http.RequestListener) => {
  const site = Http.createServer(answer)
  await once(site.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => site.close().closeAllConnections())
  return `http://127.0.0.1:${site.address().port}`
}

/** The address of a site that redirects to a second, which counts as another host. */
export const startRedirect = async () => {
  const location = await startOtherSite((_, response) =>
    response.setHeader("content-type", "text/plain").end("Arrived")
  )
  return startOtherSite((_, response) => response.writeHead(302, { location }).end())
}

export const clientOf = ({ token, url }) => {
  /** A header that is undefined is left out, and a body that is a list is sent in chunks. */
  const open = (route, { body, headers } = {}) =>
    new Promise<Http.IncomingMessage>((resolve, reject) => {
      const [method, path] = route.split(" ")
      const all = { authorization: `Bearer ${token}`, "content-type": body && "application/json", ...headers }
      const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined))
      const request = Http.request(url, { method, path, headers: given, agent: false }, resolve).on("error", reject)
      if (Array.isArray(body)) body.forEach((chunk) => request.write(chunk))
      request.end(Array.isArray(body) ? undefined : typeof body === "object" ? JSON.stringify(body) : body)
    })

  const send = async (route, body?, headers?) => {
    const response = await open(route, { body, headers })
    const raw = await text(response)
    const isJson = response.headers["content-type"]?.startsWith("application/json") && raw !== ""
    return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(raw) : raw }
  }

  const ok = async (route, body?) => {
    const answer = await send(route, body)
    if (answer.status >= 300) throw new Error(`${route}: ${answer.status} ${JSON.stringify(answer.body)}`)
    return answer.body
  }

  /** As "409 busy". */
  const refusal = async (route, body?, headers?) => {
    const answer = await send(route, body, headers)
    return `${answer.status} ${answer.body.error}`
  }

  const follow = async (id, { paused = false, query = "", ...headers } = {}) => {
    const response = await open(`GET /sessions/${id}/events${query}`, { headers })
    const seen = { ids: [], events: [], status: undefined, hasEnded: false, response, close: () => response.destroy() }
    const parser = createParser({
      onEvent({ data, event, id: position }) {
        if (event === "status") return void (seen.status = JSON.parse(data))
        seen.ids.push(Number(position))
        seen.events.push(JSON.parse(data))
      }
    })
    response.setEncoding("utf8").on("data", (chunk) => parser.feed(chunk)).on("error", () => {})
    response.on("close", () => seen.hasEnded = true)
    if (paused) response.pause()
    else await eventually(() => seen.status.length)
    onTestFinished(() => void seen.close())
    return seen
  }

  /** A session, new unless named, and a client that follows it. */
  const session = async (given?) => {
    const id = given ?? (await ok("POST /sessions")).id
    const seen = await follow(id)
    const of = (type) => seen.events.filter((event) => event.type === type)
    const prompt = (words, more?) => ok(`POST /sessions/${id}/prompts`, { text: words, ...more })
    const done = (from = 0) => eventually(() => seen.events.slice(from).find(({ type }) => type === "done").outcome)
    return {
      id,
      seen,
      of,
      prompt,
      done,
      run: async (words) => done((await prompt(words)).position),
      tool: (name, args) => ok(`POST /sessions/${id}/tool-calls`, { name, arguments: args }),
      pending: async (type) => String(await eventually(() => seen.status.pending.find((each) => each.type === type).id))
    }
  }
  return { send, ok, refusal, follow, session }
}
