/**
 * Runs code on a thread of its own, which ends with the call. Ending a thread stops whatever it is doing, even inside
 * the engine's native code, and gives all of its memory back.
 */
import { Effect } from "effect"
import type { Job, Reply } from "./evalWorker.ts"

interface Ending {
  readonly isError: boolean
  readonly result: string | undefined
}

export const evaluate = Effect.fnUntraced(function*(job: Job, timeoutMs: number) {
  const { Worker } = yield* Effect.promise(() => import("node:worker_threads"))
  const worker = yield* Effect.acquireRelease(
    Effect.sync(() =>
      new Worker(new URL("./evalWorker.js", import.meta.url), {
        workerData: job,
        env: {},
        execArgv: [],
        // The engine's last words, should it abort, must not reach the user's terminal.
        stdout: true,
        stderr: true,
        // Large enough that the engine's own stack limit comes first.
        resourceLimits: { stackSizeMb: 64 }
      })
    ),
    (started) => Effect.promise(() => started.terminate())
  )
  const output: Array<string> = []
  const ending = yield* Effect.callback<Ending>((resume) => {
    let timer: NodeJS.Timeout | undefined
    const end = (result: Ending) => {
      clearTimeout(timer)
      resume(Effect.succeed(result))
    }
    const fail = (result: string) => end({ isError: true, result })
    worker.on("message", (reply: Reply) => {
      if (reply.type === "output") output.push(reply.text)
      else if (reply.type === "end") end(reply)
      // The time to load the engine is not the code's.
      else timer = setTimeout(fail, timeoutMs, `Stopped after ${timeoutMs} ms. Do less, or raise timeout_ms.`)
    })
    worker.on("error", (error: Error) => fail(`The engine stopped: ${error.message}`))
    worker.on("exit", () => fail("The engine stopped without a result."))
    return Effect.sync(() => clearTimeout(timer))
  })
  return { isError: ending.isError, result: ending.result, output }
}, Effect.scoped)
