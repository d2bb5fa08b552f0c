import { Dispatcher, Registry, SessionLog } from "@mortise/core"
import { layerMemoryWorkspace } from "@mortise/testing"
import { Effect, Layer } from "effect"
import { expect, it } from "vitest"
// From the build, because a thread cannot load TypeScript.
import { evalTool } from "../dist/eval/evalTool.js"

const call = (args, files = {}) =>
  Effect.flatMap(Dispatcher, (dispatcher) => dispatcher.call({ id: "1", name: "eval", arguments: args })).pipe(
    Effect.provide(
      Dispatcher.layer().pipe(
        Layer.provide(Registry.layer([evalTool])),
        Layer.provideMerge([layerMemoryWorkspace(files), SessionLog.layerMemory])
      )
    )
  )

const check = async (args, isError, expected, files) =>
  expect(await Effect.runPromise(call(args, files))).toMatchObject({
    isError,
    content: expected instanceof RegExp ? expect.stringMatching(expected) : expected
  })

it.each([
  ["console.log('a', {b: [1]}); console.error('%s=%d', 'x', 2); 1 + 1", `a {"b": [1]}\nx=2\n2`],
  ["let x", "undefined"],
  ["const x = await Promise.resolve(2)\nx * 2", "4"],
  ["console.log('once'); return await 3 // done", "once\n3"],
  ["(async () => 5)()", "5"],
  ["{a: 1, b: 2}", `{"a": 1, "b": 2}`],
  ["{ let a = 1; a }", "1"],
  [
    "[new Map([[1n, new Set('a')]]), -0, new Date(0), /a/g]",
    `[Map(1) {1n => Set(1) {"a"}}, -0, 1970-01-01T00:00:00.000Z, /a/g]`
  ],
  ["class A {}; const a = new A; a.me = a; a", `A {"me": [Circular]}`],
  ["'é😀\\0z'.split('z')", `["é😀\\u0000", ""]`],
  [`Math.abs(Date.now() - ${Date.now()}) < 36e5`, "true"],
  [
    "[typeof process, typeof require, typeof fetch, typeof std, console.log.constructor('return typeof process')()].join()",
    /^(undefined,?){5}$/
  ],
  ["const f = (n) => n && 1 + f(n - 1); f(2000)", "2000"],
  ["for (let i = 0; i < 1e5; i++) console.log('é'.repeat(50)); 7", /é\n\[Output cut at \d+ bytes.]\n7$/],
  ["let a = [1]; for (let i = 0; i < 18; i++) a = [a, a, a, a]; a", /\[Value cut at \d+ bytes.]$/]
])("evaluates %s", (code, expected) => check({ code }, false, expected))

it.each([
  ["console.log(1)\nconst f = () => null.x\nf()", /^1\nUncaught TypeError: .* \(line 2, called from line 3\)$/],
  ["1\n2 +* 3", /^Uncaught SyntaxError: .*\(line 2\)$/],
  ["\nreturn Promise.reject(new RangeError('no'))", "Uncaught RangeError: no (line 2)"],
  ["throw null", "Uncaught null"],
  ["await import('node:fs')", /could not load module/],
  ["await new Promise(() => {})", /never settles/],
  ["const f = () => f() + 1; f()", /stack overflow/],
  ["JSON.parse('['.repeat(1e6))", /stack overflow/],
  ["new ArrayBuffer(1e9)", /^Out of memory/],
  ["const a = []; for (;;) a.push(new Uint8Array(1e6))", /^Out of memory/]
])("fails on %s", (code, expected) => check({ code }, true, expected))

it.each([
  "for (;;) try { for (;;); } catch {}",
  "const f = () => { Promise.resolve().then(f) }; f()",
  "/(a+)+$/.test('a'.repeat(80) + '!')",
  "new Proxy({}, { ownKeys() { for (;;); } })"
])(
  "stops %s, and keeps its output",
  (code) => check({ code: `console.log('before');${code}`, timeout_ms: 300 }, true, /^before\nStopped after 300 ms/)
)

it("gives way to an interrupt, and works afterwards", async () => {
  const endless = call({ code: "for (;;);", timeout_ms: 60_000 })
  expect(await Effect.runPromise(Effect.timeoutOption(endless, 300))).toMatchObject({ _tag: "None" })
  await check({ code: "1" }, false, "1")
}, 30_000)

const FILES = {
  "a.txt": "\uFEFFone\r\n",
  "app/[id]/b.txt": "two",
  ".env": "KEY=1",
  ".git/config": "token",
  "c.bin": new Uint8Array([0, 1, 2, 0, 0, 0, 255])
}

it.each([
  ["**/*.txt", false, `{"a.txt": "one\\n", "app/[id]/b.txt": "two"}`],
  ["./app/[id]/*", false, `{"app/[id]/b.txt": "two"}`],
  ["*", false, /^{"a.txt": "one\\n"}\n.*secrets\): \.env]\n.*binary.*c\.bin]$/],
  [".env", false, /^{}\n.*secrets/],
  [".git/config", true, /matches no files/],
  ["*.rs", true, /matches no files/],
  ["../*", true, /outside the workspace/]
])("is given the files of %s", (files, isError, expected) => check({ code: "files", files }, isError, expected, FILES))

it("refuses more text than its limit", () =>
  check({ code: "1", files: "*" }, true, /more than 16/, { "a": "x".repeat(17 * 1024 * 1024) }))
