/** The thread that runs one piece of code in QuickJS. It imports nothing of Effect, so that it starts quickly. */
import singleFile from "@jitl/quickjs-singlefile-cjs-release-sync"
import { parentPort, workerData } from "node:worker_threads"
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSHandle,
  type QuickJSSyncVariant
} from "quickjs-emscripten-core"
import { prelude } from "./prelude.ts"

export interface Job {
  readonly code: string
  /** JSON. */
  readonly files: string
  /** For the output, and again for the value. */
  readonly maxBytes: number
}

export type Reply =
  | { readonly type: "started" }
  | { readonly type: "output"; readonly text: string }
  | { readonly type: "end"; readonly isError: boolean; readonly result: string | undefined }

declare const WebAssembly: { Memory: new(pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer } }

const MEMORY_MIB = 256
const PAGES_PER_MIB = 16
const STACK_BYTES = 1024 * 1024
/** JS_EVAL_FLAG_ASYNC: a script may await, and gives a promise of `{ value }`. */
const ASYNC_SCRIPT = 1 << 7
const OUT_OF_MEMORY = `Out of memory: the limit is ${MEMORY_MIB} MiB.`

const { code, files, maxBytes } = workerData as Job
// oxlint-disable-next-line unicorn/require-post-message-target-origin
const send = (reply: Reply) => parentPort?.postMessage(reply)
const cut = (text: string, bytes: number) =>
  text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, bytes))).read)

// No handle is disposed of, since the whole engine goes with the thread.
const run = async (): Promise<{ isError: boolean; result: string | undefined }> => {
  // QuickJS's own memory limit miscounts in this build. WebAssembly's cannot be passed.
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MIB, maximum: MEMORY_MIB * PAGES_PER_MIB })
  const isFull = () => wasmMemory.buffer.byteLength > MEMORY_MIB * 0.8 * 2 ** 20
  const variant = ("default" in singleFile ? singleFile.default : singleFile) as QuickJSSyncVariant
  const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newRuntime()
  runtime.setMaxStackSize(STACK_BYTES)
  const vm = runtime.newContext()
  // Text crosses as JSON, because a C string would end at a NUL.
  const textOf = (handle: QuickJSHandle) => (JSON.parse(vm.getString(handle)) as string).toWellFormed()

  let room = maxBytes
  const print = vm.newFunction("print", (handle) => {
    const text = textOf(handle)
    const size = Buffer.byteLength(text) + 1
    if (room >= 0) {
      send({ type: "output", text: size <= room ? text : `${cut(text, room)}\n[Output cut at ${maxBytes} bytes.]` })
    }
    room -= size
    return room >= 0 ? vm.true : vm.false
  })
  const setUp = vm.unwrapResult(vm.evalCode(`(${prelude.toString()})`, "prelude"))
  const show = vm.unwrapResult(vm.callFunction(setUp, vm.undefined, print, vm.newString(files), vm.newNumber(maxBytes)))

  const end = (isError: boolean, value: QuickJSHandle) => {
    if (!isError && vm.typeof(value) === "undefined") return { isError, result: undefined }
    const shown = vm.callFunction(show, vm.undefined, value)
    const text = shown.error ? undefined : textOf(shown.value)
    // With no memory left for an error, the engine throws null.
    if (isError && (text?.startsWith("InternalError: out of memory") || (isFull() && (text ?? "null") === "null"))) {
      return { isError, result: OUT_OF_MEMORY }
    }
    if (text === undefined) return { isError: true, result: isFull() ? OUT_OF_MEMORY : "The value could not be shown." }
    const head = cut(text, maxBytes)
    const result = head === text ? text : `${head}\n[Value cut at ${maxBytes} bytes.]`
    return { isError, result: isError ? `Uncaught ${result}` : result }
  }

  send({ type: "started" })
  // Only a syntax error comes back at once, so no code runs twice. Each form starts on line 1, to keep line numbers.
  const isObject = /^\s*\{/.test(code) && code.trimEnd().endsWith("}")
  let started = vm.evalCode(isObject ? `(${code})` : code, "code", ASYNC_SCRIPT)
  if (started.error && isObject) started = vm.evalCode(code, "code", ASYNC_SCRIPT)
  if (started.error && vm.getString(vm.getProp(started.error, "message")) === "return not in a function") {
    started = vm.evalCode(`Promise.resolve().then(async () => {${code}\n})`, "code", ASYNC_SCRIPT)
  }
  if (started.error) return end(true, started.error)

  const jobs = runtime.executePendingJobs()
  if (jobs.error) return end(true, jobs.error)
  let state = vm.getPromiseState(started.value)
  if (state.type === "fulfilled") state = vm.getPromiseState(vm.getProp(state.value, "value"))
  if (state.type === "pending") {
    return { isError: true, result: isFull() ? OUT_OF_MEMORY : "The code waits for a promise that never settles." }
  }
  return state.type === "rejected" ? end(true, state.error) : end(false, state.value)
}

// A rejection here is the thread's "error" event.
void run().then((ending) => send({ type: "end", ...ending }))
