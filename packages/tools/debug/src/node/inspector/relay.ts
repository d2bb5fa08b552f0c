/**
 * A script for the project's own Node. It starts the program, and joins its inspector to the standard streams, since
 * the inspector's port cannot be reached from outside a sandbox. Node 20 has no WebSocket client, hence the frames.
 * `--inspect-brk` is a last resort: its pause crashes Node 20 on an ES module whose class has a private member.
 * It takes `Relay.launch`, and adds the events `Relay.output` and `Relay.exit`.
 */
export const RELAY: string = String.raw`
const { spawn } = require("node:child_process")
const NOISE = /(Debugger (listening|ending) on ws:\S+|For help, see: \S+|Debugger attached\.|Waiting for the debugger to disconnect\.\.\.)\n/g
const pass = (body) => process.stdout.write("Content-Length: " + Buffer.byteLength(body) + "\r\n\r\n" + body)
const tell = (method, params) => pass(JSON.stringify({ method, params }))
const frames = (stream, bounds, take) => {
  let held = Buffer.alloc(0)
  stream.on("data", (chunk) => {
    held = Buffer.concat([held, chunk])
    for (let at; (at = bounds(held)) && held.length >= at[1]; held = held.subarray(at[1])) {
      take(held.subarray(...at), held[0])
    }
  })
}
let socket

const connect = (url, id) => {
  const key = require("node:crypto").randomBytes(16).toString("base64")
  const headers = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": 13, "Sec-WebSocket-Key": key }
  const http = require("node:http")
  http.get(url.replace("ws", "http"), { headers, agent: new http.Agent() }).on("upgrade", (_, opened) => {
    socket = opened.setNoDelay().on("error", () => {})
    frames(socket, (bytes) => {
      const start = bytes[1] === 127 ? 10 : bytes[1] === 126 ? 4 : 2
      if (bytes.length < start) return
      return [start, start + (start === 2 ? bytes[1] : start === 4 ? bytes.readUInt16BE(2) : bytes.readUIntBE(4, 6))]
    }, (body, kind) => {
      if (String(body).startsWith('{"method":"NodeRuntime.waitingForDisconnect"')) socket.destroy()
      else if (kind === 0x81) pass(String(body))
    })
    pass(JSON.stringify({ id, result: {} }))
  })
}

const launch = ({ id, params: { argv, env, stopOnEntry } }) => {
  const wait = !stopOnEntry && process.allowedNodeEnvironmentFlags.has("--inspect-wait") ? "wait" : "brk"
  const all = { ...process.env, ...env }
  const NODE_OPTIONS = "--inspect-" + wait + "=127.0.0.1:0 --inspect-publish-uid=stderr " + (all.NODE_OPTIONS ?? "")
  const child = spawn(process.execPath, argv, { stdio: ["ignore", "pipe", "pipe"], env: { ...all, NODE_OPTIONS } })
  let url
  child.stdout.setEncoding("utf8").on("data", (output) => tell("Relay.output", { output }))
  child.stderr.setEncoding("utf8").on("data", (text) => {
    if (!url && (url = /ws:\S+/.exec(text)?.[0])) connect(url, id)
    tell("Relay.output", { output: text.replace(NOISE, "") })
  })
  child.on("exit", (code, signal) => {
    const end = () => {
      tell("Relay.exit", { exitCode: code ?? 128 + require("node:os").constants.signals[signal] })
      if (!socket) pass(JSON.stringify({ id, error: { message: "Node ended before it could be debugged." } }))
    }
    child.on("close", end)
    setTimeout(end, 300)
  })
}

frames(process.stdin, (bytes) => {
  const header = /^Content-Length: (\d+)\r\n\r\n/.exec(bytes.toString("latin1", 0, 40))
  return header && [header[0].length, header[0].length + Number(header[1])]
}, (body) => {
  if (!socket) return launch(JSON.parse(body))
  const sizeBytes = body.length < 126 ? 0 : body.length < 65536 ? 2 : 8
  const head = Buffer.alloc(6 + sizeBytes)
  head.set([0x81, 0x80 | (sizeBytes === 0 ? body.length : sizeBytes === 2 ? 126 : 127)])
  if (sizeBytes > 0) head.writeUIntBE(body.length, sizeBytes === 2 ? 2 : 4, Math.min(sizeBytes, 6))
  socket.write(Buffer.concat([head, body]))
})`
