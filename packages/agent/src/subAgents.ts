/** Runs sub-agents. What one does goes into its parent's log, so a session still has one log, one bill and one undo. */
import {
  clip,
  type Event,
  plural,
  SessionLog,
  Spawner,
  type Task,
  type TaskResult,
  type Tool,
  totalUsage
} from "@mortise/core"
import { Effect, Layer, Result, type Scope, Semaphore } from "effect"
import { randomBytes } from "node:crypto"
import type { Agent } from "./Agent.ts"
import { UNCHECKED } from "./lateFeedback.ts"

export interface SpawnerOptions {
  /** 4 unless given. */
  readonly concurrency?: number | undefined
  /** Assembles the agent for a task around the given log. It is for this function to narrow its rights. */
  readonly open: (task: Task, log: SessionLog["Service"]) => Effect.Effect<SubAgent, Tool.CallError, Scope.Scope>
}

export interface SubAgent {
  readonly agent: Agent["Service"]
  /** Where its work is, if that is not in the parent's files. */
  readonly place?: string | undefined
  /** Runs when it has ended, and gives anything that the parent should know besides its answer. */
  readonly finish?: Effect.Effect<string> | undefined
}

/** No sub-agent is given a notice on this topic, since it has no user. */
const PLACE = "command"

export const layerSpawner = ({ concurrency = 4, open }: SpawnerOptions): Layer.Layer<Spawner, never, SessionLog> =>
  Layer.effect(
    Spawner,
    Effect.map(SessionLog, (parent) => {
      const places = Semaphore.makeUnsafe(concurrency)

      const run = Effect.fnUntraced(
        function*(
          task: Task,
          onProgress?: (line: string) => void
        ): Effect.fn.Return<TaskResult, Tool.CallError, Scope.Scope> {
          const id = `task-${randomBytes(4).toString("hex")}`
          const log = SessionLog.over({
            id,
            events: [],
            flush: parent.flush,
            append(event) {
              if (event.type === "tool_call") {
                onProgress?.(`${event.name} ${clip(JSON.stringify(event.arguments), 200)}\n`)
              }
              const forwarded = forward(event, id, task.agent)
              return forwarded && parent.append(forwarded)
            }
          })
          const { agent, finish = Effect.succeed(""), place = "" } = yield* open(task, log)
          // In the log from the start, since a task that is cut off gives no report.
          const notePlace = (text: string) =>
            text === ""
              ? Effect.void
              : parent.append({ type: "subagent", task: id, event: { type: "notice", topic: PLACE, text } })
          const tidyUp = Effect.gen(function*() {
            const left = yield* finish
            yield* notePlace(left)
            if (left !== "") yield* parent.append({ type: "warning", message: `Sub-agent ${id} was stopped. ${left}` })
          })
          yield* notePlace(place)
          const outcome = yield* Effect.result(Effect.onInterrupt(agent.run(task.description), () => tidyUp))
          const events = yield* log.read()
          const steps = events.filter(({ type }) => type === "reply").length
          const answer = Result.isSuccess(outcome)
            ? outcome.success.text.trim() || "It ended without a report."
            : `It did not finish. ${outcome.failure.message}\n${soFar(events)}`
          const unchecked = events.flatMap((event) =>
            event.type === "warning" && event.message.startsWith(UNCHECKED) ? [event.message] : []
          )
          return {
            completed: Result.isSuccess(outcome),
            summary: [answer, ...unchecked, yield* finish].join("\n").trim(),
            steps,
            usage: totalUsage(events)
          }
        }
      )

      return { run: (task, onProgress) => Semaphore.withPermit(places, Effect.scoped(run(task, onProgress))) }
    })
  )

/** Tells the model of the sub-agents that ended with this run, or it would wait for them and never find their work. */
export const noteStoppedTasks = Effect.fnUntraced(function*(run: ReadonlyArray<Event>) {
  const stopped = new Map<string, string>()
  const places = new Map<string, string>()
  for (const { event, task } of run.filter((outer) => outer.type === "subagent")) {
    if (event.type === "user") stopped.set(task, clip(event.text.replace(/\s+/g, " "), 200))
    if (event.type === "notice" && event.topic === PLACE) places.set(task, event.text)
    if (event.type === "done" && event.outcome !== "interrupted") stopped.delete(task)
  }
  if (stopped.size === 0) return
  const text = [
    "These sub-agents were stopped, and will not report. They may have done part of their work.",
    ...[...stopped].map(([task, description]) => `- "${description}" ${places.get(task) ?? ""}`.trimEnd())
  ].join("\n")
  yield* (yield* SessionLog).append({ type: "notice", topic: "job", text })
})

/** Its stream of text is of use to nobody but itself: its answer comes back as the call's result. */
const forward = (event: Event, task: string, role: string | undefined): Event | undefined => {
  switch (event.type) {
    case "session":
    case "text":
    case "reasoning":
    case "reply":
      return undefined
    case "usage":
      return { ...event, source: "subagent" }
    case "warning":
    case "subagent":
      return event
    default:
      return { type: "subagent", task, ...(role !== undefined && { role }), event }
  }
}

const soFar = (events: ReadonlyArray<Event>) => {
  const applied = new Set(events.flatMap((event) => (event.type === "tool_result" && !event.isError ? [event.id] : [])))
  const changed = new Set(
    events.flatMap((event) =>
      event.type === "preview" && applied.has(event.id) ? event.files.map(({ path }) => path) : []
    )
  )
  const said = events.flatMap((event) => (event.type === "text" ? [event.delta] : event.type === "reply" ? ["\n"] : []))
    .join("").trim()
  return [
    changed.size > 0 ? `It changed ${plural(changed.size, "file")}: ${clip([...changed].join(", "), 2000)}.` : "",
    said === "" ? "" : `The last it said: ${said.slice(-1000).toWellFormed()}`
  ].filter(Boolean).join("\n")
}
