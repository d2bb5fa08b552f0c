/** The facts of a large change take seconds. Clients ask again far more often than the answer changes. */
import type { Mark } from "@mortise/codegraph"
import type { CodeGraphService, GraphError } from "@mortise/codegraph/effect"
import { Effect, Semaphore } from "effect"
import type { ReviewFacts } from "../schemas/review.ts"

interface Memory {
  readonly lock: Semaphore.Semaphore
  readonly answers: Map<string, { readonly mark: Mark; readonly facts: ReviewFacts; readonly untilMs: number }>
}

const MAX_ANSWERS = 4
/** A run of tests in another process adds to the graph's record, and changes no file. */
const KEPT_MS = 5 * 60_000

const memories = new WeakMap<CodeGraphService, Memory>()

/** Gives the last answer for `key` while no file of the graph has changed. One is worked out at a time, to its end. */
export const remember = <R>(
  graph: CodeGraphService,
  key: string,
  workOut: Effect.Effect<ReviewFacts, GraphError, R>
): Effect.Effect<ReviewFacts, GraphError, R> => {
  const memory: Memory = memories.get(graph) ?? { lock: Semaphore.makeUnsafe(1), answers: new Map() }
  memories.set(graph, memory)
  const { answers, lock } = memory
  const answer = Effect.gen(function*() {
    const known = answers.get(key)
    if (known && Date.now() < known.untilMs) {
      const { changes, unknown } = yield* graph.changesSince(known.mark)
      if (changes.length + unknown.length === 0) return known.facts
    }
    const mark = yield* graph.mark({ content: false })
    const facts = yield* workOut
    answers.delete(key)
    answers.set(key, { mark, facts, untilMs: Date.now() + KEPT_MS })
    for (const old of [...answers.keys()].slice(0, -MAX_ANSWERS)) answers.delete(old)
    return facts
  })
  return Semaphore.withPermit(lock, Effect.uninterruptible(answer))
}
