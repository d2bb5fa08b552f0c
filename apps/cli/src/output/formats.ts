/** The three output formats, each a listener on the session log. */
import { type Event, SessionLog } from "@mortise/core"
import { Effect, type Scope } from "effect"
import { makeProgress, showWarning } from "./progress.ts"
import { printJson, printResult } from "./terminal.ts"

export const OUTPUT_FORMATS = ["text", "json", "jsonl"] as const
export type OutputFormat = (typeof OUTPUT_FORMATS)[number]

type Listener = (event: Event) => void

/** Gives a listener what has happened since the session was opened, and then each new event. */
export const follow = Effect.fnUntraced(
  function*(listener: Listener): Effect.fn.Return<void, never, SessionLog | Scope.Scope> {
    const log = yield* SessionLog
    // Of the past, only which session this is. A `done` so far closes a run that a crash cut off.
    const events = yield* log.read()
    events.filter(({ type }, position) => type === "session" || (position >= log.resumedAt && type !== "done")).forEach(
      (event) => listener(event)
    )
    yield* log.subscribe(listener)
  }
)

export const presenter = (format: OutputFormat): Listener => {
  const listeners = format === "jsonl"
    ? [printJson, showWarning]
    : [format === "json" ? jsonResult() : streamedText(), makeProgress()]
  return (event) => listeners.forEach((listener) => listener(event))
}

const streamedText = (): Listener => {
  let lineIsOpen = false
  return (event) => {
    if (event.type === "text") {
      printResult(event.delta)
      lineIsOpen = !event.delta.endsWith("\n")
    } else if (lineIsOpen && (event.type === "reply" || event.type === "retry" || event.type === "done")) {
      printResult("\n")
      lineIsOpen = false
    }
  }
}

/** One object when the run ends, however it ends. */
const jsonResult = (): Listener => {
  const result: { sessionId: string; text: string; error?: { kind: string; message: string } } = {
    sessionId: "",
    text: ""
  }
  let streamed = ""
  return (event) => {
    if (event.type === "session") result.sessionId = event.id
    if (event.type === "text") streamed += event.delta
    if (event.type === "reply") result.text = streamed
    if (event.type === "reply" || event.type === "retry") streamed = ""
    if (event.type === "error") result.error = { kind: event.kind, message: event.message }
    if (event.type === "done") printJson({ ...result, steps: event.steps, usage: event.usage, outcome: event.outcome })
  }
}
