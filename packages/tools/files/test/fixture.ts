import { Dispatcher, ReadTracker, Registry, SessionLog } from "@mortise/core"
import { layerMemoryWorkspace, snapshot } from "@mortise/testing"
import { Effect, Layer } from "effect"
import { expect } from "vitest"
import { fileTools } from "../src/index.ts"

/** Makes the calls, each `[tool, args]`, in one session. Returns their results, and the files afterwards. */
export const play = (files, ...calls) =>
  Effect.gen(function*() {
    const dispatcher = yield* Dispatcher
    const results = yield* Effect.forEach(calls, ([name, args]) => dispatcher.call({ id: "1", name, arguments: args }))
    return { results, last: results.at(-1), after: yield* snapshot }
  }).pipe(
    Effect.provide(
      Dispatcher.layer().pipe(
        Layer.provide(Registry.layer(fileTools)),
        Layer.provideMerge([layerMemoryWorkspace(files), SessionLog.layerMemory, ReadTracker.layer])
      )
    ),
    Effect.runPromise
  )

export const output = async (files, tool, args) => (await play(files, [tool, args])).last.content

/** The last call must leave `after`, or fail with `error` and leave the files as they were. */
export const check = async ({ after, calls, error, files }) => {
  const played = await play(files, ...calls)
  expect(played.last).toMatchObject(
    error ? { isError: true, content: expect.stringMatching(error) } : { isError: false }
  )
  expect(played.after).toEqual(after ?? files)
}
