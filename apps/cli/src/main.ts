/** Runs the command line once, and turns its outcome into an exit status. */
import * as NodeServices from "@effect/platform-node/NodeServices"
import { Effect } from "effect"
import { ExitStatus, report } from "./exit.ts"
import { runCommand } from "./mortise.ts"

const fiber = Effect.runFork(Effect.provide(runCommand(process.argv.slice(2)), NodeServices.layer))

// The first signal ends commands and finishes any write under way. The second does not wait.
let stopping = false
const stop = () => {
  if (stopping) process.exit(ExitStatus.interrupted)
  stopping = true
  fiber.interruptUnsafe()
}
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop)
// Nobody is reading any more, as after `| head`. That needs no message.
let readerLeft = false
process.stdout.on("error", () => {
  readerLeft = true
  fiber.interruptUnsafe()
})
process.stderr.on("error", () => {})

fiber.addObserver((exit) => {
  const status = readerLeft ? ExitStatus.interrupted : report(exit)
  // Output to a pipe may still be on its way.
  process.stderr.write("", () => process.stdout.write("", () => process.exit(status)))
})
