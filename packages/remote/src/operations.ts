/**
 * All that a client can ask of a session's agent. Input and result are plain JSON, since in a fleet they travel between
 * a server and the worker that holds the session.
 */
import { clip, didRestore, type SessionLog } from "@mortise/core"
import { History, type Rewound } from "@mortise/sdk"
import { Effect, Fiber } from "effect"
import { randomUUID } from "node:crypto"
import type { Holder } from "./Hold.ts"
import { prompt } from "./prompt.ts"
import { recover } from "./recovery.ts"
import { asProblem, refuse } from "./refusals.ts"
import { rename } from "./rename.ts"
import { revertFile, sessionDiff, sessionFacts, takeBackRevert } from "./review/ofSession.ts"
import type { Problem } from "./schemas/problems.ts"
import type * as S from "./schemas/sessions.ts"
import type { Setup } from "./Setup.ts"
import { answer, resultOf, resume, retry } from "./work.ts"

const OPERATIONS = {
  prompt,
  resume: (session: Holder, _input: object) => resume(session),
  retry: (session: Holder, _input: object) => retry(session),
  answer: (session: Holder, input: { readonly id: string; readonly answer: S.Answer; readonly user?: string }) =>
    answer(session, input.id, input.answer),

  choose: (session: Holder, choices: S.Choices) =>
    session.holding(({ choosing, log }) => Effect.andThen(choosing.choose(choices), asProblem(log.flush))),

  interrupt: Effect.fnUntraced(function*(session: Holder, _input: object) {
    yield* session.hold?.settle ?? Effect.void
    const work = session.hold?.work()
    if (work) yield* Fiber.interrupt(work.fiber)
    return { interrupted: work !== undefined }
  }),

  undo: Effect.fnUntraced(function*(session: Holder, { seen, to, ...options }: typeof S.UndoTarget.Type) {
    const rewound = yield* resultOf(
      session,
      "undo",
      ({ agent, events, log }) =>
        typeof to === "number" && !History.turnsOf(events).some(({ position }) => position === to)
          ? refuse("not_found", `No turn that could be undone begins at position ${to}. Give that of a user event.`)
          : asProblem(
            Effect.tap(agent.undo(to, options), (done) => options.dryRun ? Effect.void : noteRetry(log, done))
          ),
      seen
    )
    return rewound ?? (yield* refuse("nothing_to_undo", "There is nothing to undo."))
  }),

  redo: Effect.fnUntraced(function*(session: Holder, { seen }: typeof S.Seen.Type) {
    const rewound = yield* resultOf(session, "redo", ({ agent }) => asProblem(agent.redo), seen)
    return rewound ?? (yield* refuse("nothing_to_redo", "There is nothing to redo."))
  }),

  recover,

  diff: sessionDiff,
  facts: sessionFacts,
  revert: revertFile,
  unrevert: takeBackRevert,

  compact: Effect.fnUntraced(function*(session: Holder, { focus, seen }: typeof S.Focus.Type) {
    yield* session.holding(({ choosing }) => choosing.needModel)
    return { compacted: yield* resultOf(session, "compact", ({ agent }) => agent.compact(focus), seen) }
  }),

  callTool(session: Holder, input: typeof S.ToolCall.Type) {
    const call = { id: randomUUID(), name: input.name, arguments: input.arguments ?? {} }
    return resultOf(session, "tool", (hold) => asProblem(hold.dispatcher.call(call)))
  },

  rename,

  cancelJob(session: Holder, input: { readonly job: string }) {
    const job = session.hold?.jobs().find(({ id }) => id === input.job)
    return job?.cancel ?? refuse("not_found", "No such job is running. The session's status lists those that are.")
  }
}

export type Operation = keyof typeof OPERATIONS
export type InputOf<Name extends Operation> = Parameters<typeof OPERATIONS[Name]>[1]
export type ResultOf<Name extends Operation> = Effect.Success<ReturnType<typeof OPERATIONS[Name]>>

type Operations = {
  readonly [Name in Operation]: (session: Holder, input: InputOf<Name>) => Effect.Effect<ResultOf<Name>, Problem, Setup>
}

export const perform = <Name extends Operation>(
  session: Holder,
  name: Name,
  input: InputOf<Name>
): Effect.Effect<ResultOf<Name>, Problem, Setup> => {
  const operations: Operations = OPERATIONS
  return Effect.suspend(() => operations[name](session, input))
}

/** A retry is no event of its own, and those who follow the session still have its conflicts before them. */
const noteRetry = (log: SessionLog["Service"], rewound: Rewound | undefined) => {
  if (!rewound?.isRetry || !didRestore(rewound)) return Effect.void
  const { git = [], merged, removed = [], restored } = rewound
  const paths = new Set([...restored, ...removed, ...merged, ...git.map(({ path }) => path)])
  return log.append({
    type: "warning",
    message: `The last undo has now also taken back ${clip([...paths].join(", "), 500)}.`
  })
}
