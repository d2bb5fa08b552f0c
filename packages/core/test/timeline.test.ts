import { expect, it } from "vitest"
import { findCall, type Item, makeTimeline } from "../src/display/index.ts"
import { type Event, isUndone, makeState } from "../src/index.ts"

const fold = (events) => {
  const timeline = makeTimeline()
  events.forEach((event, position) => timeline.add(event, position))
  return timeline.snapshot()
}

const user = (text: string): Event => ({ type: "user", text })
const text = (delta: string): Event => ({ type: "text", delta })
const reply: Event = { type: "reply", finishReason: "stop" }
const retry: Event = { type: "retry", kind: "connection", message: "Lost.", attempt: 1, delayMs: 0 }
const done: Event = { type: "done", outcome: "interrupted", steps: 1, usage: { input: 0, cachedInput: 0, output: 0 } }
const call: Event = { type: "tool_call", id: "1", name: "ls", arguments: {} }
const result = (content: string): Event => ({ type: "tool_result", id: "1", isError: false, content })
const within = (event: Event): Event => ({ type: "subagent", task: "t", event })
const move = (type: "undo" | "redo", to: number): Event => ({
  type,
  to,
  files: { restored: [], merged: [], conflicts: [] }
})
const compaction: Event = {
  type: "compaction",
  reason: "window",
  text: "",
  summary: "",
  keepFrom: 1,
  tokensBefore: 9,
  tokensAfter: 2
}

const sketch = (items: ReadonlyArray<Item>): string =>
  items.map((item) =>
    "items" in item
      ? `${item.type}[${sketch(item.items)}]`
      : item.type === "text" || item.type === "reasoning"
      ? `${item.text}:${item.state}`
      : item.type === "call"
      ? `call:${item.result?.content}`
      : item.type === "user"
      ? item.text
      : item.type
  ).join(" ")

it.each<[string, Array<Event>, string]>([
  ["joins pieces of text", [text("a"), text("b"), reply, text("c")], "ab:whole c:open"],
  [
    "voids what a retry replaces",
    [text("a"), reply, { type: "reasoning", delta: "r" }, text("b"), retry, retry],
    "a:whole retry"
  ],
  ["voids what a crash cut off, once the run goes on", [text("a"), { type: "resume" }, text("b")], "resume b:open"],
  ["marks a reply that was cut off", [text("a"), done], "a:cut done"],
  ["keeps a reply whole around a sub-agent", [text("a"), within(user("x")), text("b"), reply], "ab:whole task[]"],
  ["tells calls with one id apart", [
    call,
    result("a"),
    call,
    within(user("x")),
    within(call),
    within(result("b")),
    result("c")
  ], "call:a call:c task[call:b]"],
  ["keeps what a compaction summed up", [user("a"), compaction, user("b")], "a compaction b"],
  ["nests undos", [user("a"), user("b"), move("undo", 1), move("undo", 0)], "undo[a undo[b]]"],
  [
    "redoes the latest undo only",
    [user("a"), user("b"), move("undo", 1), move("undo", 0), move("redo", 0)],
    "a undo[b] redo"
  ]
])("%s", (_, events, expected) => {
  expect(sketch(fold(events).items)).toBe(expected)
})

it("finds a sub-agent's call, and not its parent's of the same id", () => {
  const { items } = fold([call, result("outer"), within(user("x")), within(call), within(result("inner"))])
  expect([undefined, "t"].map((task) => findCall(items, "1", task)?.result?.content)).toEqual(["outer", "inner"])
})

it("agrees with the agent on what stands, after every short history of turns, undos and redos", () => {
  const explore = (events: Array<Event>, depth: number) => {
    const state = makeState(events)()
    const turns = [...events.keys()].filter((at) => events[at]?.type === "user" && !isUndone(state, at))
    const { items, redoable, todos } = fold(events)
    expect([items.filter(({ type }) => type === "user").map(({ position }) => position), redoable, todos])
      .toEqual([turns, state.redoable, state.todos])
    if (depth === 0) return
    const plan: Event = { type: "plan", todos: [{ id: `${events.length}`, subject: "", status: "pending" }] }
    explore([...events, user("a"), plan], depth - 1)
    for (const to of turns) explore([...events, move("undo", to)], depth - 1)
    if (state.redoable > 0) explore([...events, move("redo", state.undone.at(-1)?.start ?? 0)], depth - 1)
  }
  explore([], 7)
})

it("gives each change as it happens, a sub-agent's with its task", () => {
  const timeline = makeTimeline()
  const changes = [text("a"), retry, call, within(user("x")), within(call), within(done), result("r")]
    .flatMap((event, position) => timeline.add(event, position))
  expect(changes.map(({ item, task, type }) => `${type} ${item.type}${task ? ` in ${task.task}` : ""}`)).toEqual([
    "added text",
    "piece text",
    "ended text",
    "added retry",
    "added call",
    "added task",
    "added call in t",
    "task_ended task",
    "finished call"
  ])
})

it("leaves a snapshot as it was, and keeps the items that do not change", () => {
  const timeline = makeTimeline()
  timeline.add(user("a"), 0)
  timeline.add(call, 1)
  const before = timeline.snapshot()
  timeline.add(result("r"), 2)
  expect([sketch(before.items), timeline.snapshot().items[0] === before.items[0]]).toEqual(["a call:undefined", true])
})

it("shows a steer as queued until the model has it, or it is refused", () => {
  const steers = ["a", "b", "c"].map((typed) => ({ type: "steer", text: typed }))
  const left = [{ ...user("a"), steering: true }, { type: "warning", message: "", steering: true }]
  expect(fold([...steers, ...left]).queued).toMatchObject([{ text: "c" }])
})

it("shows a call that 0.1 logged with a title, and with its feedback apart", () => {
  const { items } = fold([
    { ...call, name: "use_tool", arguments: { name: "move_file", args: { from: "a", to: "b" } } },
    { ...result("Moved.\n\nBroken:\nc"), feedback: "Broken:\nc" }
  ])
  expect(items).toMatchObject([
    { label: { tool: "move_file", title: "a b" }, result: { output: "Moved.", notes: [{ text: "Broken:\nc" }] } }
  ])
})
