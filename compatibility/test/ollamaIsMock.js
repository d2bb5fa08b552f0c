/** The manual's programs name Ollama, whose port is fixed. Loaded before one, this leads that port to the test's server. */
import { Socket } from "node:net"

const OLLAMA_PORT = 11434
const mock = new URL(process.env.MORTISE_BASE_URL)
// oxlint-disable-next-line typescript/unbound-method
const { connect } = Socket.prototype

Socket.prototype.connect = function(...args) {
  const [options] = args.flat()
  if (Number(options.port) === OLLAMA_PORT) Object.assign(options, { host: mock.hostname, port: mock.port })
  return connect.apply(this, args)
}
