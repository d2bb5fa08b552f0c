import { expect, it } from "@effect/vitest"
import { makeTempFolder } from "@mortise/testing"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import { openVectorStore } from "../src/index.ts"

it.effect("keeps a model's vectors exactly, until they go unwanted for 60 days", () =>
  Effect.gen(function*() {
    const { home } = yield* Effect.acquireRelease(
      Effect.sync(() => makeTempFolder({})),
      (folder) => Effect.sync(() => folder.remove())
    )
    const open = (model) => openVectorStore({ home, model, project: "shop" })
    const store = yield* open("small")
    const vector = Float32Array.of(9, 0.1, -2, 0).subarray(1)
    yield* store.put(new Map([["used", vector], ["idle", vector]]))
    expect((yield* (yield* open("large")).get(["used"])).size).toBe(0)
    yield* TestClock.adjust("40 days")
    yield* store.get(["used"])
    yield* TestClock.adjust("40 days")
    yield* store.put(new Map([["new", vector]]))
    expect(yield* (yield* open("small")).get(["used", "idle"])).toEqual(new Map([["used", vector]]))
  }))
