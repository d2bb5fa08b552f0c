import { followSession, InfrastructureError, SessionStore } from "@mortise/core"
import { scriptedModel } from "@mortise/testing"
import { Effect, Layer, Stream } from "effect"
import { expect, it } from "vitest"
import { layerSessionStore } from "../src/index.ts"
import { start, write } from "./fixture.ts"

const inFiles = ({ home, root }, effect) =>
  Effect.runPromise(Effect.provide(Effect.scoped(effect), layerSessionStore({ cwd: root, home })))

it("the files can be followed while an agent writes them", async () => {
  const agent = await start({}, { model: scriptedModel([{}, write("a", ""), { text: "two" }]).layer })
  await agent.run("first")
  const { length } = await agent.events()
  const stream = Stream.takeUntil(followSession(agent.sessionId, length), ({ type }) => type === "done")
  const followed = inFiles(agent, Stream.runCollect(stream))
  await agent.run("second")
  expect(await followed).toEqual((await agent.events()).slice(length))
})

it("the files refuse an event for another position than the next", async () => {
  const agent = await start({}, { model: scriptedModel([{}]).layer })
  await agent.run("first")
  await agent.close()
  const late = Effect.flatMap(
    SessionStore.use((store) => store.open(agent.sessionId)),
    (session) => session.append({ type: "warning", message: "" }, session.events.length - 1)
  )
  await expect(inFiles(agent, late)).rejects.toThrow("none can be added at position")
})

/** One session in `rows`, whose every write takes a moment. */
const slowStore = (rows) => {
  const append = (event, position) =>
    Effect.andThen(Effect.sleep(1), () =>
      position === rows.length
        ? Effect.sync(() => void rows.push(event))
        : Effect.fail(new InfrastructureError({ message: "The session has another writer." })))
  const open = () => Effect.sync(() => ({ id: "only", events: [...rows], append, flush: Effect.void }))
  return Layer.succeed(SessionStore, { create: open(), open })
}

it("over a slow store, a listener hears only what is stored, and a second writer changes nothing", async () => {
  const rows = []
  const model = scriptedModel([{ ...write("a", ""), text: "One piece after another." }, {}, write("b", "")])
  const first = await start({}, { model: model.layer, store: slowStore(rows) })
  const second = await start({}, { model: model.layer, store: slowStore(rows) })
  const heard = []
  await first.run("first", { onEvent: (event) => heard.push(rows.includes(event) && event) })
  expect([heard, await first.events()]).toEqual([rows, rows])
  expect(await first.undo()).toMatchObject({ removed: ["a"] })

  await expect(second.run("second")).rejects.toMatchObject({ kind: "infrastructure", message: /another writer/ })
  expect([rows, model.requests.length]).toEqual([await first.events(), 2])
})
