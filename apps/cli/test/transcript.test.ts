import { expect, it } from "vitest"
import { transcript } from "../src/output/transcript.ts"

it("says what became of each change that does not stand, and prints no colour codes", () => {
  const write = (id) => [
    { type: "tool_call", id, name: "write_file", arguments: { path: id } },
    { type: "preview", id, files: [{ path: id, status: "added", kind: "text", added: 0, removed: 0, hunks: [] }] }
  ]
  const text = transcript([
    ...write("a"),
    { type: "tool_result", id: "a", isError: false, content: "\x1b[1mWritten\x1b[0m" },
    ...write("b"),
    { type: "decision", id: "b", allowed: false, by: "user", reason: "" },
    { type: "tool_result", id: "b", isError: true, content: "Denied." },
    ...write("c"),
    { type: "approval", id: "c" }
  ], { results: true })
  expect(text.match(/write_file \w|Outcome: [^*]*|.*Written.*/g)).toEqual([
    "write_file a",
    "Written",
    "write_file b",
    "Outcome: not allowed",
    "write_file c",
    "Outcome: none yet (waiting)"
  ])
})
