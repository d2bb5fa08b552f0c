// A server that only pushes, late and in two parts, as many do. Each "bad" is an error, and so is a name in "need NAME"
// that no file of its folder has. Hovering over "hang" or "crash" does that; "fragile" crashes it only once.
import * as Fs from "node:fs"

const texts = new Map()
const send = (message) => {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message })
  process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\nContent-Type: application/json\r\n\r\n${body}`)
}
const publish = (uri, diagnostics) => send({ method: "textDocument/publishDiagnostics", params: { uri, diagnostics } })

const errorsIn = (text) =>
  text.split("\n").flatMap((words, line) =>
    [...words.matchAll(/bad|need (\S+)/g)].filter(([, name]) => !name || !Fs.existsSync(name))
      .map(({ 0: message, index: character }) => ({ message, range: { start: { line, character } } }))
  )

const handle = ({ id, method, params }) => {
  const { text, uri } = params?.textDocument ?? {}
  if (method === "textDocument/didOpen" || method === "textDocument/didChange") {
    const now = text ?? params.contentChanges[0].text
    texts.set(uri, now)
    if (now.includes("silent")) return
    publish(uri, [])
    setTimeout(() => texts.get(uri) === now && publish(uri, errorsIn(now)), 10)
  } else if (method === "textDocument/hover") {
    const word = texts.get(uri).split("\n")[params.position.line].slice(params.position.character).trim()
    if (word === "crash" || (word === "fragile" && !Fs.existsSync("crashed"))) {
      Fs.writeFileSync("crashed", "")
      console.error("out of clamps")
      process.exit(3)
    }
    if (word !== "hang") send({ id, result: { contents: `${word} in ${process.pid}` } })
  } else if (method === "initialize") send({ id, result: { capabilities: {} } })
  else if (id !== undefined) send({ id, error: { code: -32_601, message: "unknown" } })
}

console.log("A greeting that is no part of the protocol")
let input = Buffer.alloc(0)
process.stdin.on("data", (chunk) => {
  input = Buffer.concat([input, chunk])
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(input.toString()));) {
    const end = header[0].length + Number(header[1])
    if (input.length < end) return
    handle(JSON.parse(input.subarray(header[0].length, end)))
    input = input.subarray(end)
  }
})
