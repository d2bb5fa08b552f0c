import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Stream } from "effect"
import { followSession, InfrastructureError, SessionLog, SessionStore } from "../src/index.ts"
import { isEvent } from "../src/session/schema.ts"

const warning = (message) => ({ type: "warning", message })
const text = (delta) => ({ type: "text", delta })

/** A writer to `rows`, which takes its time in `append` or in `flush`, and refuses a position that is taken. */
const writerTo = (rows, slowIn) => {
  const batch = []
  const commit = Effect.andThen(Effect.sleep(2), () => {
    if (batch.length > 0 && batch[0].position !== rows.length) {
      return Effect.fail(new InfrastructureError({ message: "Taken." }))
    }
    return Effect.sync(() => void rows.push(...batch.splice(0).map(({ event }) => event)))
  })
  return {
    id: "s",
    events: [...rows],
    append(event, position) {
      if (slowIn === "append") batch.length = 0
      batch.push({ event, position })
      return slowIn === "append" ? commit : undefined
    },
    flush: slowIn === "flush" ? commit : Effect.void
  }
}

it.live.each(["append", "flush"])(
  "tells of each event in order, once a store that is slow in %s has it",
  (slowIn) =>
    Effect.gen(function*() {
      const rows = []
      const log = SessionLog.over(writerTo(rows, slowIn))
      const heard = []
      yield* log.subscribe((event) => heard.push(rows.includes(event) && event))
      const events = [warning("a"), text("1"), text("2"), text("3"), warning("b"), warning("c"), text("4"), text("5")]
      yield* Effect.forEach(events, (event) => log.append(event), { concurrency: 3 })
      // Nothing but time writes the last piece.
      while (heard.length < events.length) yield* Effect.sleep(5)
      expect([rows, heard]).toEqual([events, events])
    })
)

it.live.each(["append", "flush"])("a second writer is refused in %s", (slowIn) =>
  Effect.gen(function*() {
    const rows = []
    const [first, second] = [SessionLog.over(writerTo(rows, slowIn)), SessionLog.over(writerTo(rows, slowIn))]
    yield* first.append(warning("first"))
    yield* second.append(warning("second"))
    expect([(yield* Effect.flip(second.flush)).message, rows]).toEqual(["Taken.", [warning("first")]])
  }))

it.live("a listener does not hear what it could read before it subscribed", () =>
  Effect.gen(function*() {
    const log = SessionLog.over(writerTo([], "flush"))
    yield* Effect.forkChild(log.append(warning("a")), { startImmediately: true })
    const seen = [...yield* log.read()]
    yield* log.subscribe((event) => seen.push(event))
    yield* log.append(warning("b"))
    expect(seen).toEqual([warning("a"), warning("b")])
  }))

it.live("what one listener appends reaches another after its cause", () =>
  Effect.gen(function*() {
    for (const log of [SessionLog.unstored(), SessionLog.over(writerTo([], "flush"))]) {
      const heard = []
      yield* log.subscribe(({ message }) => message === "a" && Effect.runFork(log.append(warning("b"))))
      yield* log.subscribe(({ message }) => heard.push(message))
      yield* log.append(warning("a"))
      yield* log.flush
      expect(heard).toEqual(["a", "b"])
    }
  }))

it.live("follows a store that can only be read", () =>
  Effect.gen(function*() {
    const events = [warning("a"), warning("b")]
    const store = { read: (id) => Effect.succeed({ id, events: [...events] }) }
    const followed = Stream.runCollect(Stream.take(followSession("s", 1), 2))
    const fiber = yield* Effect.forkChild(Effect.provideService(followed, SessionStore, store), {
      startImmediately: true
    })
    events.push(warning("c"))
    expect(yield* Fiber.join(fiber)).toEqual([warning("b"), warning("c")])
  }))

const result = { type: "tool_result", id: "1", isError: false, content: "" }

it.each([
  [{ type: "of_a_later_release" }, true],
  [{ type: "notice", topic: "of_a_later_release", text: "", more: 1 }, true],
  [{ type: "subagent", task: "t", event: { type: "of_a_later_release" } }, true],
  [{ type: "tool_call", id: "1", name: "ls" }, true],
  [{ ...result, exitCode: null }, true],
  [{ ...result, content: null }, false],
  [{ type: "subagent", task: "t", event: { ...result, isError: "no" } }, false],
  [{ type: "undo", to: -1, files: { restored: [], merged: [], conflicts: [] } }, false],
  [{ type: 5 }, false],
  [null, false]
])("takes the stored line %j for an event: %s", (line, expected) => expect(isEvent(line)).toBe(expected))
