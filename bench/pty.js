/** An agent in a real pseudo-terminal, against a scripted server. */
import { spawn } from "@lydell/node-pty"
import { makeTempFolder, startMockProvider } from "@mortise/testing"
import xterm from "@xterm/headless"
import { mkdirSync } from "node:fs"
import { setTimeout } from "node:timers/promises"

/**
 * @param {import("./agent/contenders.js").Contender} agent
 * @param {Parameters<typeof startMockProvider>[0]} script
 * @param {{ files?: Record<string, string>, args?: Array<string>, columns?: number, rows?: number }} options
 */
export const inTerminal = async (agent, script, { args = [], columns = 100, files = {}, rows = 40 } = {}) => {
  const folder = makeTempFolder(files)
  mkdirSync(folder.home)
  const server = await startMockProvider(script)
  const start = agent.start(server.url, folder.home)
  const emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true })
  const startedMs = performance.now()
  const child = spawn(process.execPath, [...start.args, ...args], {
    cols: columns,
    rows,
    cwd: folder.root,
    name: "xterm-256color",
    env: { PATH: process.env["PATH"], HOME: folder.home, COLORTERM: "truecolor", ...start.env }
  })
  child.onData((data) => emulator.write(data))
  emulator.onData((data) => child.write(data))
  const exited = new Promise((resolve) => child.onExit(resolve))

  const { buffer } = emulator
  const screen = () =>
    Array.from({ length: rows }, (_, row) => buffer.active.getLine(buffer.active.baseY + row)?.translateToString(true))
      .join("\n")
  return {
    child,
    emulator,
    startedMs,
    screen,
    async until(/** @type {string} */ text) {
      for (const deadline = Date.now() + 60_000; !screen().includes(text); await setTimeout(2)) {
        if (Date.now() > deadline) throw new Error(`"${text}" never showed:\n${screen()}`)
      }
    },
    async close() {
      child.kill("SIGTERM")
      await exited
      await server.close()
      folder.remove()
    }
  }
}
