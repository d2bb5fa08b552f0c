/** What is known of a program from its debugger's events. */
import { formatSize, makeTailBuffer } from "@mortise/core"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import type { Breakpoint, BreakpointState, DebugStatus } from "../Debuggers.ts"
import type { Listener } from "./Link.ts"

const MAX_OUTPUT_BYTES = 8192

/** Debuggers' remarks to a person at a console. */
const CHATTER = /^(Type 'dlv help'|Building |Detaching|Frame skipped from debugging)/

/** In a Python traceback. */
const LAUNCHER_FRAME = /^ {2}File ".*(\brunpy(\.py|>)|\/debugpy\/.*)", line .*\n( {4}.*\n)*/gm

export type Known = ReturnType<typeof makeKnown>

export const makeKnown = () => {
  let output = makeTailBuffer(MAX_OUTPUT_BYTES)
  let printedBytes = 0
  const known = {
    status: { type: "running" } as DebugStatus,
    isInitialized: false,
    /** What the last stop's event said of it. */
    detail: undefined as string | undefined,
    exitCode: undefined as number | undefined,
    breakpoints: [] as Array<{ readonly asked: Breakpoint; answer: Dap.Breakpoint | undefined }>,
    /** What has been handed out since the program last moved. Some debuggers give a stale id's new owner instead. */
    frames: new Set<number>(),
    /** With the length of each that is a list. */
    references: new Map<number, number | undefined>(),

    become(status: DebugStatus) {
      if (known.status.type === "ended") return
      known.status = status
      known.frames.clear()
      known.references.clear()
    },

    takeOutput() {
      const dropped = printedBytes - Buffer.byteLength(output.text())
      const text = output.text().replace(LAUNCHER_FRAME, "")
      output = makeTailBuffer(MAX_OUTPUT_BYTES)
      printedBytes = 0
      return dropped > 0 ? `[${formatSize(dropped)} of earlier output is left out.]\n${text}` : text
    },

    breakpointStates: (): Array<BreakpointState> =>
      known.breakpoints.map(({ answer, asked }) => ({
        ...asked,
        setAt: answer?.verified ? answer.line ?? asked.line : undefined,
        problem: answer?.message
      }))
  }

  const listen: Listener = (event, body) => {
    if (event === "initialized") known.isInitialized = true
    else if (event === "exited") known.exitCode = (body as Dap.ExitedEvent["body"]).exitCode
    else if (event === "terminated") known.become({ type: "ended", how: "has ended." })
    else if (event === "stopped") {
      const { reason, text, threadId = 1 } = body as Dap.StoppedEvent["body"]
      // The other threads may report their stops one by one.
      if (known.status.type === "stopped") return
      known.become({ type: "stopped", reason, threadId })
      known.detail = text
    } else if (event === "breakpoint") {
      const { breakpoint } = body as Dap.BreakpointEvent["body"]
      const entry = known.breakpoints.find(({ answer }) => answer?.id !== undefined && answer.id === breakpoint.id)
      if (entry) entry.answer = breakpoint
    } else if (event === "output") {
      const { category = "console", output: text } = body as Dap.OutputEvent["body"]
      const isOwn = category === "console"
      // Delve has no other way to say it.
      const code = isOwn ? /^Process \d+ has exited with status (-?\d+)/.exec(text)?.[1] : undefined
      if (code !== undefined) known.exitCode = Number(code)
      else if (category !== "telemetry" && !(isOwn && CHATTER.test(text))) {
        output.push(text)
        printedBytes += Buffer.byteLength(text)
      }
    }
  }
  return Object.assign(known, { listen })
}
