import { describe, expect, it } from "@effect/vitest"
import { ModelError, ToolFailure } from "@mortise/core"
import { scriptedModel } from "@mortise/testing"
import { Effect, Fiber, Layer, Stream } from "effect"
import { TestClock } from "effect/testing"
import { requestOf } from "../src/conversation.ts"
import { Agent } from "../src/index.ts"
import { callPath, logged, tool } from "./fixture.ts"

const tools = [
  tool("ok", () => Effect.succeed("fine")),
  tool("change", () => Effect.succeed("changed"), { readOnly: false }),
  tool("fail", () => new ToolFailure({ message: "no" })),
  tool(
    "test",
    () => Effect.succeed({ isError: false, content: `1 failed in ${Math.random().toFixed(3)} s`, exitCode: 1 }),
    { readOnly: false }
  ),
  tool("hang", () => Effect.never),
  tool("bug", () => Effect.die(new Error("oops"))),
  tool("hidden", () => Effect.succeed(""), { tier: "lazy" })
]
const calls = (...names) => ({ calls: names.map((name) => ({ name, args: {} })) })
const run = (prompt = "go") => Agent.use((agent) => agent.run(prompt))

/** Runs `body` in a session whose model follows `script`, and hands it the model's requests. */
const session = (script, body, { files, ...options } = {}) => {
  const model = scriptedModel(script)
  const layer = Agent.layer(options).pipe(Layer.provideMerge([callPath(tools, { files }), model.layer]))
  return Effect.provide(Effect.gen(() => body(model.requests)), layer)
}

it.effect("loops until the model stops calling tools, and each request follows from the log alone", () =>
  session([{ reasoning: "hm", text: "Looking.", ...calls("ok") }, { text: "All done." }], function*(requests) {
    expect(yield* run()).toMatchObject({
      text: "All done.",
      steps: 2,
      usage: { input: 200, cachedInput: 0, output: 20 }
    })
    expect(requests[1].messages).toEqual([
      { role: "user", text: "go" },
      {
        role: "assistant",
        text: "Looking.",
        reasoning: "hm",
        model: "scripted/model",
        toolCalls: [{ id: "call_0_0", name: "ok", arguments: {} }]
      },
      { role: "tool", callId: "call_0_0", content: "fine", isError: false }
    ])
    expect(requests[0].tools.map(({ name }) => name)).toEqual(["bug", "change", "fail", "hang", "ok", "test"])
    const stored = JSON.parse(JSON.stringify(yield* logged()))
    expect(requestOf(stored.slice(0, stored.findIndex(({ type }) => type === "tool_result") + 1))).toEqual(requests[1])
  }))

it.effect("keeps broken arguments out of later requests", () =>
  session([{ calls: [{ name: "ok", args: '{"n": ' }] }, { text: "." }], function*(requests) {
    yield* run()
    expect(yield* logged("tool_call")).toMatchObject([{ arguments: '{"n": ' }])
    expect(requests[1].messages.slice(1)).toMatchObject([{ toolCalls: [{ arguments: {} }] }, { isError: true }])
  }))

it.effect("does not run a call that was cut off before its arguments", () =>
  session([{ calls: [{ name: "change", args: "" }], finishReason: "length" }, {}], function*() {
    yield* run()
    expect(yield* logged("tool_result")).toMatchObject([{ isError: true, content: expect.stringContaining("cut off") }])
  }))

describe("stops", () => {
  it.effect.each([
    { kind: "max_steps", script: () => calls("ok"), steps: 8 },
    { kind: "repetition", script: () => calls("fail", "fail", "ok"), steps: 5 },
    { kind: "repetition", script: () => calls("test"), steps: 5 },
    { kind: "max_steps", script: () => calls("change", "test"), steps: 8 },
    { kind: "repetition", script: () => calls("change", "fail"), steps: 5 },
    { kind: "output_limit", script: [{ text: "and then", finishReason: "length" }], steps: 1 },
    { kind: "content_filter", script: [{ finishReason: "content_filter" }], steps: 1 }
  ])("with $kind after $steps steps", ({ kind, script, steps }) =>
    session(script, function*() {
      expect((yield* Effect.flip(run())).kind).toBe(kind)
      expect((yield* logged()).slice(-2)).toMatchObject([
        { type: "error", kind },
        { type: "done", outcome: "failed", steps }
      ])
    }, { maxSteps: 8 }))

  it.effect("only after a nudge", () =>
    session(() => calls("fail"), function*(requests) {
      yield* Effect.flip(run())
      expect(requests.map(({ messages }) => /failed the same way 3 times/.test(messages.at(-1).text))).toEqual([
        false,
        false,
        false,
        true,
        false
      ])
    }))

  it.effect("on a bug in a tool, with the log closed", () =>
    session([calls("bug", "ok")], function*() {
      yield* Effect.exit(run())
      expect((yield* logged()).slice(-4).map(({ type }) => type)).toEqual([
        "tool_result",
        "tool_result",
        "error",
        "done"
      ])
    }))
})

describe("interruption", () => {
  it.effect.each([
    { during: "a call", first: calls("hang", "change"), roles: ["user", "assistant", "tool", "tool", "user"] },
    {
      during: "a reply",
      first: Stream.concat(Stream.make({ type: "text", delta: "half" }), Stream.never),
      roles: ["user", "user"]
    }
  ])(
    "during $during leaves a session that can go on",
    ({ first, roles }) =>
      session([first, { text: "back" }], function*(requests) {
        const fiber = yield* Effect.forkChild(run())
        yield* Effect.andThen(TestClock.adjust(1), Fiber.interrupt(fiber))
        expect(yield* logged("done")).toMatchObject([{ outcome: "interrupted" }])
        expect((yield* run("again")).text).toBe("back")
        expect(requests[1].messages.map(({ role }) => role)).toEqual(roles)
      })
  )
})

describe("retries", () => {
  const busy = (retryAfterMs) => new ModelError({ kind: "rate_limit", message: "Busy.", retryable: true, retryAfterMs })

  it.effect("wait as long as the provider asks", () =>
    session([busy(7000), { text: "ok" }], function*(requests) {
      const fiber = yield* Effect.forkChild(run())
      yield* TestClock.adjust(6999)
      expect(requests).toHaveLength(1)
      yield* TestClock.adjust(1)
      expect(yield* Fiber.join(fiber)).toMatchObject({ text: "ok", steps: 1 })
    }))

  it.effect("forget the text of a reply that ended early", () =>
    session([Stream.make({ type: "text", delta: "half" }), { text: "whole", ...calls("ok") }, {}], function*(requests) {
      const fiber = yield* Effect.forkChild(run())
      yield* Effect.andThen(TestClock.adjust(1000), Fiber.join(fiber))
      expect(requests[2].messages[1].text).toBe("whole")
    }))

  it.effect.each([
    { error: busy(), attempts: 3, message: "Busy. Gave up after 3 attempts." },
    { error: busy(3_600_000), attempts: 1, message: "Busy. The provider asks to wait 60 minutes." },
    { error: new ModelError({ kind: "quota", message: "Pay.", retryable: false }), attempts: 1, message: "Pay." }
  ])("end with: $message", ({ attempts, error, message }) =>
    session(() => error, function*(requests) {
      const fiber = yield* Effect.forkChild(Effect.flip(run()))
      yield* TestClock.adjust(60_000)
      expect([(yield* Fiber.join(fiber)).message, requests.length]).toEqual([message, attempts])
    }, { maxRetries: 2 }))
})

describe("instructions", () => {
  it.effect.each([
    { files: { "AGENTS.md": "Use tabs.\nAlways.\n", "CLAUDE.md": "Other." }, from: "AGENTS.md" },
    { files: { "CLAUDE.md": "\ufeffUse tabs.\r\nAlways.\r\n", "AGENTS.md": " \n" }, from: "CLAUDE.md" },
    { files: { "Agents.MD": Buffer.from("\ufeffUse tabs.\rAlways.", "utf16le") }, from: "Agents.MD" },
    { files: { "AGENTS.md": { symlink: "docs/a.md" }, "docs/a.md": "Use tabs.\nAlways." }, from: "AGENTS.md" }
  ])("come from $from", ({ files, from }) =>
    session([{}], function*(requests) {
      yield* run()
      expect(requests[0].system.split("\n\n").slice(-2)).toEqual([
        `The project's instructions, from ${from}:`,
        "Use tabs.\nAlways."
      ])
    }, { files }))

  it.effect.each([
    { "AGENTS.md": { symlink: "../private" }, "../private": "hush" },
    { "AGENTS.md": { symlink: ".env" }, ".env": "hush" },
    { "AGENTS.md": "\0\x01hush" },
    { "AGENTS.md/hush": "" },
    { "AGENTS.md": `${"x".repeat(70_000)}hush` }
  ])(
    "that cannot be used whole are named once in a warning (%#)",
    (files) =>
      session([calls("ok"), {}], function*(requests) {
        yield* run()
        expect(requests[0].system).not.toContain("hush")
        expect(yield* logged("warning")).toMatchObject([{ message: expect.stringContaining("AGENTS.md") }])
      }, { files })
  )
})
