/** The built program in a real pseudo-terminal, with an emulator to read the screen from. */
import { spawn } from "@lydell/node-pty"
import xterm from "@xterm/headless"
import { expect, onTestFinished, vi } from "vitest"
import { BIN, project, provider } from "./fixture.ts"

export const KEY = {
  enter: "\r",
  escape: "\x1b",
  tab: "\t",
  up: "\x1b[A",
  down: "\x1b[B",
  ctrl: (letter) => String.fromCharCode(letter.charCodeAt(0) - 96)
}
export const PROMPT = "Ask anything"
const [BEGIN_FRAME, END_FRAME] = ["\x1b[?2026h", "\x1b[?2026l"]

export const openTerminal = ({ home, root }, args, { columns = 100, env, program = BIN, rows = 30 } = {}) => {
  const emulator = new xterm.Terminal({ cols: columns, rows, scrollback: 30_000, allowProposedApi: true })
  const child = spawn(program, args, {
    cols: columns,
    rows,
    cwd: root,
    name: "xterm-256color",
    env: { PATH: process.env.PATH, HOME: home, MORTISE_HOME: home, ...env }
  })
  let [raw, held, status] = ["", "", undefined]
  child.onData((data) => {
    raw += data
    // Like a terminal with synchronised output, it shows a frame only once that is whole.
    held += data
    const begun = held.lastIndexOf(BEGIN_FRAME)
    const whole = begun > held.lastIndexOf(END_FRAME) ? begun : held.length
    emulator.write(held.slice(0, whole))
    held = held.slice(whole)
  })
  const exited = new Promise((resolve) =>
    child.onExit(({ exitCode, signal }) => resolve(status = signal ? `signal ${signal}` : exitCode))
  )
  onTestFinished(async () => {
    if (status === undefined) child.kill("SIGTERM")
    await exited
  })

  const { normal } = emulator.buffer
  const lines = (from) =>
    Array.from(
      { length: normal.length - from },
      (_, row) => normal.getLine(from + row).translateToString(true).trimEnd()
    )
  const text = () => lines(0).join("\n").trimEnd()
  const screen = () => lines(normal.baseY).join("\n").trimEnd()
  const sees = (pattern, read = text) =>
    vi.waitFor(() => expect(read()).toMatch(pattern), { timeout: Number(process.env.WAIT ?? 20_000), interval: 25 })
  return {
    emulator,
    child,
    exited,
    raw: () => raw,
    text,
    screen,
    sees,
    press: (keys) => child.write(keys),
    /** Waits until the prompt is free, then sends a line. */
    send: async (line) => {
      await sees(PROMPT, screen)
      child.write(`${line}\r`)
    },
    resize: (toColumns, toRows) => {
      emulator.resize(toColumns, toRows)
      child.resize(toColumns, toRows)
    },
    /** The cell at which `needle` last begins. */
    cellAt: (needle) => {
      const row = lines(0).findLastIndex((line) => line.includes(needle))
      return normal.getLine(row).getCell(lines(0)[row].indexOf(needle))
    }
  }
}

/** A project, a scripted provider, and the agent at its prompt. */
export const startAgent = async (script, files = {}, { args = [], ...options } = {}) => {
  const folder = project(files)
  const { flags, requests } = await provider(script)
  const open = (more) => openTerminal(folder, [...flags, "--sandbox", "off", ...more], options)
  const lastSent = () => requests.at(-1).body.messages.at(-1).content
  return { ...folder, ...open(args), open, requests, lastSent }
}
