import { expect, it } from "@effect/vitest"
import { Secrets } from "@mortise/core"
import { scriptedModel } from "@mortise/testing"
import { Effect, Layer } from "effect"
import { Agent } from "../src/index.ts"
import { callPath, logged, tool } from "./fixture.ts"

const secrets = Layer.succeed(Secrets, {
  ...Secrets.defaultValue(),
  mask: (text) => text.replaceAll("hunter2", "[masked]")
})

/** Hands `body` the agent, and a function that gives the texts of a request's messages. */
const session = (script, options, body) => {
  const model = scriptedModel(script)
  const layer = Agent.layer(options).pipe(
    Layer.provideMerge([callPath([tool("ok", () => Effect.succeed("fine"))]), model.layer]),
    Layer.provide(secrets)
  )
  const texts = (index) => model.requests.at(index)?.messages.map(({ content, text }) => text ?? content)
  return Effect.provide(Agent.use((agent) => Effect.gen(() => body(agent, texts))), layer)
}
const notice = (text) => `<notice>\n${text}\n</notice>`
const answers = (count) => Array.from({ length: count }, (_, index) => ({ text: `answer ${index}` }))

it.effect("adds the start's context once, and a prompt's after that prompt", () => {
  const lifecycles = [
    { sessionStart: ({ isResumed }) => Effect.succeed(`resumed: ${isResumed}`) },
    { prompt: ({ text }) => Effect.succeed({ context: `about ${text}: hunter2` }) }
  ]
  return session(answers(2), { lifecycles }, function*(agent, texts) {
    yield* agent.run("one")
    yield* agent.run("two")
    expect(texts(1)).toEqual([
      notice("resumed: false"),
      "one",
      notice("about one: [masked]"),
      "answer 0",
      "two",
      notice("about two: [masked]")
    ])
  })
})

const refusing = { prompt: ({ text }) => Effect.succeed(text === "bad" ? { refusal: "Not hunter2." } : undefined) }

it.effect("keeps a refused prompt from the model and from the log", () =>
  session(answers(1), { lifecycles: [refusing] }, function*(agent, texts) {
    expect(yield* Effect.flip(agent.run("bad")))
      .toMatchObject({ kind: "refused", message: "The prompt was refused. Not [masked]." })
    yield* agent.run("good")
    expect(texts(0)).toEqual(["good"])
    expect(yield* logged("user")).toEqual([{ type: "user", text: "good" }])
  }))

it.effect("judges a prompt that steers, also one typed while the answer is judged", () => {
  const typed = ["bad", "more"]
  let steer
  const typing = { runEnd: () => Effect.sync(() => typed.splice(0).forEach((text) => steer(text))) }
  return session(answers(2), { lifecycles: [refusing, typing] }, function*(agent, texts) {
    steer = agent.steer
    expect((yield* agent.run("go")).text).toBe("answer 1")
    expect(texts(1)).toEqual(["go", "answer 0", expect.stringContaining("was refused"), "more"])
    expect(yield* logged("warning")).toMatchObject([{ message: "The prompt was refused. Not [masked]." }])
  })
})

it.effect("sends a run back until its answer is accepted, and asks the run's own judge last", () => {
  const seen = []
  const once = { runEnd: ({ sendBacks }) => Effect.succeed(sendBacks === 0 ? "Tests fail." : " ") }
  return session(answers(2), { lifecycles: [once] }, function*(agent, texts) {
    const result = yield* agent.run("go", { runEnd: ({ text }) => Effect.sync(() => void seen.push(text)) })
    expect(result).toMatchObject({ text: "answer 1", steps: 2 })
    expect(texts(1)).toEqual(["go", "answer 0", notice("Tests fail.")])
    expect(seen).toEqual(["answer 1"])
  })
})

const never = { runEnd: () => Effect.succeed(`No. ${"x".repeat(100_000)}`) }

it.effect.each([
  [{ lifecycles: [never] }, "not_accepted", 9],
  [{ lifecycles: [{ ...never, maxSendBacks: 1 }] }, "not_accepted", 2],
  [{ lifecycles: [never], maxSteps: 3 }, "max_steps", 3]
])(
  "ends a run that is never let go (%#)",
  ([options, kind, steps]) =>
    session(answers(20), options, function*(agent, texts) {
      expect(yield* Effect.flip(agent.run("go"))).toMatchObject({ kind })
      expect(yield* logged("done")).toMatchObject([{ outcome: "failed", steps }])
      expect(texts(-1).at(-1).length).toBeLessThan(20_100)
    })
)

it.effect("tells the summary what to keep, and the start's context outlasts it", () => {
  const moments = []
  const lifecycles = [{
    sessionStart: () => Effect.succeed("On branch oak."),
    beforeCompaction: (moment) => Effect.sync(() => moments.push(moment) && "the hunter2 ticket")
  }]
  const script = [{ text: "long ".repeat(2000) }, { text: "Summary." }, { text: "ok" }]
  return session(script, { lifecycles }, function*(agent, texts) {
    expect(yield* agent.compact()).toBe(false)
    yield* agent.run("go")
    expect(yield* agent.compact("names")).toBe(true)
    expect(moments).toEqual([{ reason: "asked", focus: "names" }])
    expect(texts(1).at(-1)).toContain("keep: names\n\nthe [masked] ticket")
    yield* agent.run("on")
    expect(texts(2)).toContain(notice("On branch oak."))
  })
})
