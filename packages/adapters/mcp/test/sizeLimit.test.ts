import { start } from "#sdk/fixture.ts"
import { once } from "node:events"
import { createServer } from "node:http"
import { expect, it, onTestFinished } from "vitest"

const MiB = 1024 * 1024

/** A server whose tool answers with as many MiB as it is asked for: as JSON, as an event, or on the older SSE stream. */
const serve = async (form) => {
  const sent = { MiB: 0 }
  let stream
  const answer = async (request, response) => {
    if (request.method !== "POST") {
      if (form !== "sse") return response.writeHead(405).end()
      stream = response.writeHead(200, { "content-type": "text/event-stream" })
      return stream.write("event: endpoint\ndata: /messages\n\n")
    }
    const { id, method, params } = JSON.parse(Buffer.concat(await request.toArray()))
    if (id === undefined || form === "sse") response.writeHead(202).end()
    if (id === undefined) return
    const type = form === "json" ? "application/json" : "text/event-stream"
    const out = stream ?? response.writeHead(200, { "content-type": type })
    const closed = once(out, "close")
    const result = {
      "initialize": {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "x", version: "1" }
      },
      "tools/list": {
        tools: [{ name: "dump", inputSchema: { type: "object", properties: { size: { type: "number" } } } }]
      },
      "tools/call": { content: [{ type: "text", text: "done" }] }
    }[method] ?? {}
    out.write(`${form === "json" ? "" : "data: "}${JSON.stringify({ jsonrpc: "2.0", id, result })}`)
    const padding = Buffer.alloc(MiB, " ")
    for (sent.MiB = 0; sent.MiB < (params?.arguments?.size ?? 0) && !out.destroyed; sent.MiB++) {
      await Promise.race([new Promise((resolve) => out.write(padding, resolve)), closed])
    }
    out[form === "sse" ? "write" : "end"]("\n\n")
  }
  const server = createServer((request, response) => void answer(request, response))
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  return { sent, url: `http://127.0.0.1:${server.address().port}/mcp` }
}

it.each(["json", "event", "sse"])("cuts off a message of over 64 MiB, and connects anew: %s", async (form) => {
  const { sent, url } = await serve(form)
  const { output } = await start({}, { mcpServers: { x: { type: form === "sse" ? "sse" : "http", url } } })
  expect(await output("mcp__x__dump", { size: 200 })).toMatch(/It sent a message of over 64/)
  expect(sent.MiB).toBeLessThan(200)
  for (const size of [33, 33]) expect(await output("mcp__x__dump", { size })).toContain("done")
})
