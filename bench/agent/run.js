/** What commands and the terminal cost. Usage: node bench/agent/run.js [--runs N] [--pty] */
import { MACHINE, report } from "../harness.js"
import { floodCost, sandboxCost } from "./commands.js"
import { PI_VERSION } from "./contenders.js"
import { runs, withPty } from "./options.js"
import { keyDelay, promptTime, streamingCost } from "./terminal.js"

console.log(MACHINE)
report("", "bwrap running true", [{
  what: "What the sandbox adds to a command, ms",
  ...await sandboxCost(300),
  maxRatio: 1.2
}])
const floods = []
for (const tool of ["bash", "background_bash", ...withPty ? ["bash_pty"] : []]) {
  const cost = await floodCost(tool)
  floods.push({ what: `${tool} prints 1 GB, peak MB`, ...cost, max: cost.theirs + 50 })
}
report("", "Printing one line", floods)
const { early, idleMs, late } = await streamingCost()
report("", `pi ${PI_VERSION}`, [{ what: "Time to a usable prompt, ms", ...await promptTime(runs), maxRatio: 1 }])
report("", "At step 5", [{
  what: "CPU for a streamed token at step 500, µs",
  ours: late,
  theirs: early,
  maxRatio: 1.5
}])
report("", "At rest", [{
  what: "Slowest echo of a key while a 10,000-line diff prints, ms",
  ...await keyDelay(),
  max: 250
}])
report("", "Time that passed", [{ what: "CPU while idle, ms", ours: idleMs, theirs: 5000, maxRatio: 0.001 }])
