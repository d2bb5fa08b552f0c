/** The approvals, questions and plans of one session that wait for any client's word. */
import { canonical } from "@mortise/core"
import { describeGrant, type ToolsOptions } from "@mortise/sdk"
import { Effect } from "effect"
import { randomUUID } from "node:crypto"
import { refuse } from "./refusals.ts"
import { type Problem, problem } from "./schemas/problems.ts"
import type { Answer, Pending } from "./schemas/sessions.ts"

export interface Asking {
  readonly options: Required<Pick<ToolsOptions, "approve" | "answer" | "reviewPlan">>
  /** Oldest first. */
  list(): ReadonlyArray<Pending>
  answer(id: string, answer: Answer): Effect.Effect<void, Problem>
  /** Answers an approval from before a restart, if the run that goes on puts the same question. Undefined forgets that. */
  expect(early: { readonly id: string; readonly answer: Answer } | undefined): void
  /** The user has confirmed this call already, so it is approved without a question. */
  confirm(call: string): void
  /** From now on a question is a new one, even in the words of an earlier one. */
  forgetEarlier(): void
}

export const NOTHING_WAITS = problem(
  "not_found",
  "Nothing waits under that id: it was answered, or its work has ended."
)

export const checkAnswer = (pending: Pending, answer: Answer): Effect.Effect<void, Problem> => {
  if (pending.type !== answer.type) return refuse("invalid", `The answer's type must be "${pending.type}".`)
  if ("questions" in pending && "answers" in answer && answer.answers.length !== pending.questions.length) {
    return refuse("invalid", `Give ${pending.questions.length} lists of answers, an empty one to pass a question.`)
  }
  return Effect.void
}

const wordsOf = (pending: object) => JSON.stringify(canonical({ ...pending, id: undefined }))

/** A question or a plan among `asked` keeps its id when the run that goes on puts it again. */
export const makeAsking = (onChange: () => void, asked: ReadonlyArray<Pending> = []): Asking => {
  const earlier = new Set(asked)
  const withId = <const P extends object>(pending: P) => {
    const same = [...earlier].find((each) => wordsOf(each) === wordsOf(pending))
    if (same) earlier.delete(same)
    return { ...pending, id: same?.id ?? randomUUID() }
  }
  const waiting = new Map<string, { readonly pending: Pending; readonly settle: (answer: Answer) => void }>()
  let expected: Parameters<Asking["expect"]>[0]
  const confirmed = new Set<string>()
  const drop = (id: string) => waiting.delete(id) && onChange()

  const ask = <P extends Pending>(pending: P, signal: AbortSignal) =>
    new Promise<Extract<Answer, Pick<P, "type">>>((resolve) => {
      const settle = resolve as (answer: Answer) => void
      if (expected?.id === pending.id) return settle(expected.answer)
      waiting.set(pending.id, { pending, settle })
      signal.addEventListener("abort", () => drop(pending.id), { once: true })
      onChange()
    })

  return {
    // Each has an id of its own, since models reuse those of their calls and a late answer must not fit a later call.
    options: {
      approve: async ({ always, id: call, request: id, session, ...request }, { signal }) => {
        if (confirmed.has(call)) return { type: "once" }
        const grants = { session: session.map(describeGrant), always: always.map(describeGrant) }
        const { decision, reason } = await ask(
          { type: "approval", id, call, ...request, ...grants },
          signal
        )
        return decision === "deny" ? { type: decision, reason } : { type: decision }
      },
      answer: async (questions, { signal }) => (await ask(withId({ type: "question", questions }), signal)).answers,
      reviewPlan: (plan, { signal }) => ask(withId({ type: "plan", plan }), signal)
    },

    expect(early) {
      expected = early
    },

    confirm: (call) => void confirmed.add(call),

    forgetEarlier: () => earlier.clear(),

    list: () => Array.from(waiting.values(), ({ pending }) => pending),

    answer: (id, answer) =>
      Effect.suspend(() => {
        const found = waiting.get(id)
        if (!found) return Effect.fail(NOTHING_WAITS)
        return Effect.map(checkAnswer(found.pending, answer), () => {
          drop(id)
          found.settle(answer)
        })
      })
  }
}
