import { expect, it } from "vitest"
import { causeOf, countLines, makeTimeline, outcomeOf, reasonOf, UNFINISHED } from "../src/display/index.ts"

const fold = (events) => {
  const timeline = makeTimeline()
  events.forEach((event, position) => timeline.add(event, position))
  return timeline.snapshot()
}
const callsIn = (items) => items.flatMap((item) => item.type === "call" ? [item] : callsIn(item.items ?? []))

const user = { type: "user", text: "Go" }
const call = (kind) => ({ type: "tool_call", id: "1", name: "t", arguments: {}, label: { tool: "t", title: "", kind } })
const write = [call("edit"), { type: "preview", id: "1", files: [{ path: "src/a" }] }]
const asked = { type: "approval", id: "1" }
const allowed = { type: "decision", id: "1", allowed: true }
const denied = (by, reason = "") => ({ type: "decision", id: "1", allowed: false, by, reason })
const result = (content, more?) => ({ type: "tool_result", id: "1", isError: false, content, ...more })
const error = (content, more?) => result(content, { isError: true, ...more })
const done = { type: "done", outcome: "interrupted" }
const resume = { type: "resume" }
const within = (...events) => events.map((event) => ({ type: "subagent", task: "t", event }))
const move = (type, to, more?) => ({ type, to, files: { restored: [], merged: [], conflicts: [], ...more } })
const applied = [user, ...write, allowed, result("Wrote it.")]
const revert = (takenBack?) => ({ type: "revert", restored: ["src/a"], removed: [], takenBack })
const twoFiles = { type: "preview", id: "1", files: [{ path: "src/a" }, { path: "src/b" }] }

it.each([
  [write, "proposed"],
  [[...write, asked], "waiting"],
  [[...write, asked, allowed], "running"],
  [applied, "applied"],
  [[...write, allowed, error("A hook failed.", { applied: true })], "applied"],
  [[...write, allowed, error("The file has changed. Read it again.")], "not applied: The file has changed."],
  [[...write, denied("user", "The user denied this call: Use b"), error("Denied.")], "not allowed: “Use b”"],
  [[...write, denied("user", "The user denied this call."), error("Denied.")], "not allowed"],
  [[...write, denied("settings", "It is on the user's list."), error("Denied.")], "not allowed: It is on your list."],
  [[...write, asked, error(`${UNFINISHED.stopped} The run was interrupted.`)], "cut off: It had not begun."],
  [[...write, allowed, error(UNFINISHED.crashed)], "cut off: It may have done some or all of its work."],
  [[...write, done], "cut off: It had not begun."],
  [[...applied, move("undo", 0)], "undone"],
  [[...applied, move("undo", 0), move("redo", 0)], "applied"],
  [[...applied, move("undo", 0, { conflicts: [{ path: "src/a" }] })], "applied"],
  [[...applied, move("undo", 0, { kept: [{ path: "src" }] })], "applied"],
  [[user, ...within(...applied), move("undo", 0)], "undone"],
  [[...applied, revert()], "reverted"],
  [[...applied, revert(), revert(true)], "applied"],
  [[...applied, revert(), ...applied, revert(), revert(true)], "reverted"],
  [[...applied, revert(), move("undo", 0), move("redo", 0)], "reverted"],
  [[user, ...within(...applied), revert()], "reverted"],
  [[call("edit"), twoFiles, allowed, result("Wrote them."), revert()], "partly reverted"],
  [[...within(user, ...write, asked), resume], "cut off: It had not begun."],
  [[...within(user, ...write, asked), resume, ...within(resume, asked)], "waiting"],
  [[...within(user, ...write, asked), { ...done, outcome: "completed" }], "waiting"],
  [within(user, ...write, done), "cut off: It had not begun."],
  [[call("execute"), allowed, denied("user")], "running"],
  [[call("execute"), allowed, result("[exit code 2]", { exitCode: 2 })], "exit code 2"],
  [[call("execute"), allowed, error("out\n[Killed by SIGKILL.]")], "failed: Killed by SIGKILL."],
  [[call("question"), allowed], "waiting"],
  [[call("plan"), allowed, result("The plan is accepted.")], "accepted"],
  [[call("plan"), allowed, error("The plan was not accepted. The user says: Legs")], "changes asked for: “Legs”"]
])("says what has become of a call (%#)", (events, expected) => {
  const [item] = callsIn(fold(events).items)
  expect([outcomeOf(item), reasonOf(item)].filter(Boolean).join(": ")).toBe(expected)
})

it.each([
  ["There is no such role. Leave agent out, or use one of: tester.", "There is no such role."],
  ['"v1. x" names no commit. Find one with git_log.', '"v1. x" names no commit.'],
  ["Nothing was changed. In a.py, old_string was not found.\nCopy it.", "In a.py, old_string was not found."],
  ["grep was not run. Bad arguments: Missing key. Correct them.", "Bad arguments: Missing key."],
  [
    "/a is outside the root (use a path under /b; the user can add a folder with --add-dir).",
    "/a is outside the root."
  ],
  ["It failed:\nline 1\nline 2", "It failed:\nline 1\nline 2"],
  ["Nothing was changed.", "Nothing was changed."]
])("leaves out the advice for the model (%#)", (message, expected) => {
  expect(causeOf(message)).toBe(expected)
})

it("undoes a prompt with what it mentioned, and redoes a turn before its revert", () => {
  const mention = [{ ...call("read"), direct: true }, result("a"), {
    type: "warning",
    message: "@b is not attached: no."
  }]
  const types = (...events) => fold(events).items.map(({ type }) => type)
  expect(types(user, done, ...mention, user, done, move("undo", 5))).toEqual(["user", "done", "undo"])
  expect(types(...applied, revert(), move("undo", 0), move("redo", 0))).toEqual(["user", "call", "revert", "redo"])
  expect(fold([user, move("undo", 0)]).firstPrompt).toBe("Go")
})

it.each([
  ["read", "a.txt (2 lines, untrusted)\n1\tx\n2\ty", 2],
  ["read", "a.txt (9 lines, untrusted)\n1\tx\n2\t\n[Showing lines 1-2 of 9, in 1 B. Continue with start_line=3.]", 2],
  ["execute", "1\n2\n[exit code 0]", 2],
  ["execute", "[exit code 0]", 0],
  ["execute", "[INFO] a [b]\n[1, 2]\n[exit code 0]", 2],
  ["search", "a\nb\n", 2]
])("counts a call's own lines (%#)", (kind, content, expected) => {
  expect(countLines(fold([call(kind), result(content)]).items[0])).toBe(expected)
})

it("shows output, notes and warnings without a terminal's codes", () => {
  const raw = "\x1b[32mok\x1b[0m\r\n10%\r\x1b[K100%\x1b]0;title\x07"
  const events = [call("other"), result(raw, { notes: [{ text: raw }] }), { type: "warning", message: raw }]
  const plain = "ok\n100%"
  expect(fold(events).items).toMatchObject([
    { result: { output: plain, notes: [{ text: plain }] } },
    { message: plain }
  ])
})

it("takes a compaction and the context's size back with an undo, and with the redo that voids it", () => {
  const usage = (input) => ({ type: "usage", input, output: 0, cachedInput: 0 })
  const compaction = { type: "compaction", tokensAfter: 5 }
  const turns = [user, usage(100), user, usage(200)]
  const after = (...events) => {
    const { contextTokens, items } = fold([...turns, ...events])
    return [contextTokens, items.some(({ type }) => type === "compaction")]
  }
  expect(after(compaction)).toEqual([5, true])
  expect(after(compaction, move("undo", 2))).toEqual([100, false])
  expect(after(compaction, move("undo", 2), move("redo", 2))).toEqual([5, true])
  expect(after(move("undo", 2), compaction, move("redo", 2))).toEqual([200, false])
})
