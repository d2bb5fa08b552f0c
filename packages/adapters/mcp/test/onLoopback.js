// Loaded ahead of a server that would listen on every interface. It takes a free loopback port, and prints it.
import { Server } from "node:http"

const listen = Reflect.get(Server.prototype, "listen")
Server.prototype.listen = function(port) {
  return listen.call(this, Number(port), "127.0.0.1", () => console.error(`port ${this.address().port}`))
}
