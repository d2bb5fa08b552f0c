/** What the terminal agent costs: to start, to stream, to wait, and to print a long diff. Linux only. */
import { readdirSync, readFileSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { median, timed } from "../harness.js"
import { inTerminal } from "../pty.js"
import { mortise, pi } from "./contenders.js"

const TOKENS = 3000

/** Milliseconds on a core so far, over all threads. */
const cpuMs = (/** @type {number} */ pid) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, task) => sum + parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8")) / 1e6,
    0
  )

/**
 * From the start of the process until its status line shows and it has drawn what was then typed.
 * @param {number} runs
 */
export const promptTime = async (runs) => {
  const once = async (/** @type {import("./contenders.js").Contender} */ agent) => {
    const terminal = await inTerminal(agent, [])
    await terminal.until("mock")
    terminal.child.write("zq")
    await terminal.until("zq")
    const took = performance.now() - terminal.startedMs
    await terminal.close()
    return took
  }
  const rounds = []
  for (let round = 0; round <= runs; round++) rounds.push({ ours: await once(mortise), theirs: await once(pi) })
  return {
    ours: median(rounds.slice(1).map(({ ours }) => ours)),
    theirs: median(rounds.slice(1).map(({ theirs }) => theirs))
  }
}

/** Steps 5 and 500 stream the same long reply, a token each millisecond. Then the agent is left alone. */
export const streamingCost = async () => {
  const chunk = (/** @type {object} */ delta, /** @type {string | null} */ finish_reason = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`
  const words = Array.from(
    { length: TOKENS },
    (_, n) => chunk({ content: n % 60 === 59 ? ".\n\n" : n % 9 === 0 ? "`code` " : "word " })
  )
  /** @type {Array<number>} */
  const atStep = []
  const terminal = await inTerminal(mortise, (_, index) => {
    atStep[index + 1] = cpuMs(terminal.child.pid)
    const call = { index: 0, id: `long_${index}`, function: { name: "ls", arguments: "{}" } }
    return index + 1 === 5 || index + 1 === 500
      ? { body: [...words, chunk({ tool_calls: [call] }, "tool_calls"), "data: [DONE]\n\n"], pauseMs: 1 }
      : index === 500
      ? { text: "All done." }
      : { text: "Next **step**.", calls: [{ name: "read_file", args: { path: "notes.txt" } }] }
  }, { files: { "notes.txt": "A line of an ordinary file.\n".repeat(100) }, args: ["--max-steps", "501", "go"] })
  await terminal.until("All done.")
  // V8 gives memory back some seconds after the work ends.
  await setTimeout(20_000)
  const before = cpuMs(terminal.child.pid)
  await setTimeout(5000)
  const idleMs = cpuMs(terminal.child.pid) - before
  await terminal.close()
  const perToken = (/** @type {number} */ step) => ((atStep[step + 1] ?? NaN) - (atStep[step] ?? NaN)) * 1000 / TOKENS
  return { early: perToken(5), late: perToken(500), idleMs }
}

/** The slowest echo of a key from the prompt that asks for a 10,000-line file until its last line shows, and at rest. */
export const keyDelay = async () => {
  const content = Array.from({ length: 10_000 }, (_, n) => `export const value${n + 1} = compute("text", ${n})\n`).join(
    ""
  )
  const terminal = await inTerminal(mortise, [{ calls: [{ name: "write_file", args: { path: "big.ts", content } }] }])
  let count = 0
  const echo = () =>
    timed(() => {
      terminal.child.write(`\x15k${++count}.`)
      return terminal.until(`k${count}.`)
    })
  await terminal.until("mock")
  const atRest = [await echo(), await echo(), await echo()]
  const busy = []
  terminal.child.write("\r")
  await setTimeout(50)
  while (!terminal.screen().includes("value10000")) busy.push(await echo())
  await terminal.close()
  return { ours: Math.max(...busy), theirs: Math.max(...atRest) }
}
