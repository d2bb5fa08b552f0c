/** Runs the command line once, and turns its outcome into an exit status. */
import { Effect } from "effect"
import { closeSync } from "node:fs"
import { isatty } from "node:tty"
import { ExitStatus, report } from "./exit.ts"
import { layerUnusedServices } from "./layerUnusedServices.ts"
import { runCommand } from "./mortise.ts"
import { delayOptimisingReviewGrammars } from "./reviewGrammarFlags.ts"
import { keepShellGrammarUnoptimised } from "./shellGrammarFlags.ts"

keepShellGrammarUnoptimised()
delayOptimisingReviewGrammars()

const fiber = Effect.runFork(Effect.provide(runCommand(process.argv.slice(2)), layerUnusedServices))

// The first signal ends commands and finishes any write under way. The second does not wait.
let stopping = false
const stop = () => {
  if (stopping) process.exit(ExitStatus.interrupted)
  stopping = true
  fiber.interruptUnsafe()
}
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, stop)
// A terminal that closes may send two, and nobody is there to be impatient.
process.on("SIGHUP", () => fiber.interruptUnsafe())
// As it exits, Node restores each terminal that is still open, and aborts if one has been hung up.
const terminals = [0, 1, 2].filter((fd) => isatty(fd))
process.on("exit", () => terminals.filter((fd) => !isatty(fd)).forEach((fd) => closeSync(fd)))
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
