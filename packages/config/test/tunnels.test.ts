import { once } from "node:events"
import { createServer } from "node:http"
import { expect, it, onTestFinished, vi } from "vitest"
import { makeTunnels } from "../src/proxy/tunnels.ts"

/** A proxy that leads nowhere. ADDRESS in `variable` stands for where it listens. */
const ask = async (variable, answer, { hostname = "a.test", signal } = {}) => {
  const server = createServer()
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close())
  const fill = (text) => text.replaceAll("ADDRESS", `127.0.0.1:${server.address().port}`)
  const asked = once(server, "connect").then(([request, socket]) => {
    onTestFinished(() => void socket.destroy())
    socket.on("error", () => {}).resume().write(answer)
    return { request, socket, ended: once(socket, "end") }
  })
  const tunnelTo = makeTunnels({ http: fill(variable), https: "", none: "" })
  const tunnel = tunnelTo({ hostname, port: 80, isSecure: false })(signal)
  return { asked, fill, outcome: tunnel.catch((error) => error) }
}
const status = (code) => `HTTP/1.1 ${code} Said\r\n\r\n`

it.each([
  ["ADDRESS", undefined],
  ["HTTP://ADDRESS/", undefined],
  ["me@ADDRESS", "me:"],
  ["http://me:h%40sh%25@ADDRESS/", "me:h@sh%"],
  ["me:50%@ADDRESS", "me:50%"],
  ["http://ADDRESS#b/c?d@e@ADDRESS", "ADDRESS#b/c?d@e"],
  ["http://ADDRESS\\me:é://@ADDRESS", "ADDRESS\\me:é://"]
])("the proxy %s gets the login %s", async (variable, login) => {
  const { asked, fill, outcome } = await ask(variable, status(200), { hostname: "[2001:db8::1]" })
  expect((await outcome).destroy).toBeDefined()
  const { headers, url } = (await asked).request
  expect(url).toBe("[2001:db8::1]:80")
  expect(headers["proxy-authorization"]).toBe(login && `Basic ${Buffer.from(fill(login)).toString("base64")}`)
})

it.each([
  ["ADDRESS", status(407), /wants a login; set HTTP_PROXY to http:\/\/USER:PASSWORD@127/],
  ["me:secret@ADDRESS", status(407), /refused the login; check .* HTTP_PROXY/],
  ["me:secret@ADDRESS", status(405), /a.test:80 with status 405; add a.test to NO_PROXY/],
  ["me:secret@ADDRESS", "SSH-2.0\r\n", /did not answer \(HPE_\w+\); check HTTP_PROXY, or add a.test to NO_PROXY/]
])("the proxy %s that answers %j is explained and left", async (variable, answer, expected) => {
  const { asked, outcome } = await ask(variable, answer)
  const { message } = await outcome
  expect(message).toMatch(expected)
  expect(message).not.toContain("secret")
  await (await asked).ended
})

it("leaves a silent proxy when it is told to", async () => {
  const stop = new AbortController()
  const { asked, outcome } = await ask("ADDRESS", "", { signal: stop.signal })
  const { ended } = await asked
  stop.abort()
  expect(await outcome).toBe(stop.signal.reason)
  await ended
})

it("leaves a silent proxy after 30 s", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] })
  onTestFinished(() => void vi.useRealTimers())
  const { asked, outcome } = await ask("ADDRESS", "")
  const { ended } = await asked
  vi.advanceTimersByTime(30_000)
  expect((await outcome).message).toMatch(/did not answer in time.*NO_PROXY/)
  await ended
})

it("outlives a tunnel that is reset before anyone uses it", async () => {
  const { asked, outcome } = await ask("ADDRESS", status(200))
  const tunnel = (await outcome).resume()
  const { socket } = await asked
  socket.resetAndDestroy()
  expect(await new Promise((resolve) => tunnel.on("close", resolve))).toBe(true)
})
