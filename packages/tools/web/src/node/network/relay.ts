/**
 * Connections into the sandbox's own network, where a server that a command started listens. A small program in
 * there makes them, and passes their bytes over its standard streams as lines: an id, a verb and base64.
 */
import { type Program, Sandbox, startProgram } from "@mortise/core"
import { Effect, type Scope } from "effect"
import { Duplex } from "node:stream"

const SCRIPT = `
const sockets = new Map()
const say = (...words) => process.stdout.write(words.join(" ") + "\\n")
const loopback = [{ address: "127.0.0.1", family: 4 }, { address: "::1", family: 6 }]
const lookup = (name, options, answer) => queueMicrotask(() => answer(null, loopback))
require("node:readline").createInterface({ input: process.stdin }).on("close", process.exit).on("line", (line) => {
  const [id, verb, data] = line.split(" ")
  if (verb === "data") return sockets.get(id)?.write(data, "base64")
  if (verb === "close") return sockets.get(id)?.destroySoon()
  sockets.set(id, require("node:net").connect({ host: "localhost", port: Number(data), autoSelectFamily: true, lookup })
    .on("connect", () => say(id, "open"))
    .on("data", (bytes) => say(id, "data", bytes.toString("base64")))
    .on("error", () => {})
    .on("close", () => sockets.delete(id) && say(id, "close")))
})`

interface Channel {
  readonly stream: Duplex
  readonly settle: (stream: Duplex | undefined) => void
}

/** Resolves to nothing where commands share the host's network, or nothing in theirs listens on the port. */
export const makeRelay = Effect.fnUntraced(function*(
  root: string
): Effect.fn.Return<(port: number) => Promise<Duplex | undefined>, never, Sandbox | Scope.Scope> {
  const run = Effect.runPromiseWith(yield* Effect.context<Sandbox | Scope.Scope>())
  const channels = new Map<string, Channel>()
  let started: Promise<Program | undefined> | undefined
  let count = 0

  const receive = (line: string) => {
    const [id = "", verb, data = ""] = line.split(" ")
    const channel = channels.get(id)
    if (verb === "open") return channel?.settle(channel.stream)
    if (verb === "data") return void channel?.stream.push(data, "base64")
    channels.delete(id)
    channel?.settle(undefined)
    channel?.stream.push(null)
  }

  const start = Effect.gen(function*() {
    if ((yield* (yield* Sandbox).status).layer !== "bubblewrap") return undefined
    let partial = ""
    const program = yield* startProgram({
      argv: [process.execPath, "-e", SCRIPT],
      cwd: root,
      writable: [],
      env: { NODE_OPTIONS: undefined },
      lasting: true,
      onOutput(text) {
        const lines = (partial + text).split("\n")
        partial = lines.pop() ?? ""
        lines.forEach(receive)
      }
    })
    const ended = Effect.sync(() => {
      started = undefined
      for (const id of channels.keys()) receive(`${id} close`)
    })
    yield* Effect.forkScoped(Effect.ensuring(Effect.ignore(program.exit), ended))
    return program
  })

  return async (port) => {
    const program = await (started ??= run(start))
    if (!program || started === undefined) return undefined
    const id = String(++count)
    const stream = new Duplex({
      allowHalfOpen: false,
      read() {},
      write(bytes: Buffer, _encoding, done) {
        program.write(`${id} data ${bytes.toString("base64")}\n`)
        done()
      },
      destroy(error, done) {
        if (channels.delete(id)) program.write(`${id} close\n`)
        done(error)
      }
    })
    return new Promise((settle) => {
      channels.set(id, { stream, settle })
      program.write(`${id} open ${port}\n`)
    })
  }
})
