/** The order of the stages between a call's preview and its execution. Parts fill the slots, and cannot reorder them. */
import { Effect, Schema } from "effect"
import { ToolFailure } from "../errors.ts"
import { Advice } from "../parts/Advice.ts"
import { SessionLog } from "../session/SessionLog.ts"
import { Workspace } from "../workspace/Workspace.ts"
import type { Handler, Middleware, PreparedCall } from "./Middleware.ts"
import { prepareStage, previewStage } from "./stages.ts"
import { makeUndoStage } from "./undoStage.ts"

const BEFORE_POLICY = [
  // Sees the result last, to keep secrets out of it.
  "mask",
  // May change the call's input, answer it or refuse it.
  "intercept",
  // May refuse the call before anyone is asked.
  "guard"
] as const

const AFTER_UNDO = [
  // Looks at the files as the call and its follow-ups have left them.
  "review",
  // May change more files after the call, as a formatter does.
  "followUp",
  // Sees the execution alone.
  "execute"
] as const

/** The first is outermost. */
export const SLOTS = [...BEFORE_POLICY, "policy", ...AFTER_UNDO] as const
export type Slot = (typeof SLOTS)[number]

/** The stages for `Dispatcher.layer`, with the one that records for undo in its place. */
export const orderStages = Effect.fnUntraced(function*<R>(
  stagesIn: (slot: Slot) => Effect.Effect<ReadonlyArray<Middleware>, never, R>
) {
  const prepareAgain = yield* makePrepareAgain
  const unjudged = (yield* Effect.forEach(BEFORE_POLICY, stagesIn)).flat()
  const policy = yield* stagesIn("policy")
  const judged = (yield* Effect.forEach(AFTER_UNDO, stagesIn)).flat()
  return [
    ...unjudged.map((stage) => onChange(stage, prepareAgain)),
    ...policy.map((stage) => onChange(stage, refuseChange)),
    yield* makeUndoStage,
    ...judged.map((stage) => onChange(stage, refuseChange))
  ]
})

/** A call's paths, changes and execution come from its input. With another input, policy would judge one call and another would run. */
const onChange = (stage: Middleware, changed: Middleware): Middleware => (call, next) =>
  stage(call, (passed) => {
    const isSameCall = passed.input === call.input && passed.tool === call.tool
    // A stage that brings its own execution has prepared the call itself.
    return isSameCall || passed.execute !== call.execute ? next(passed) : changed(passed, next)
  })

const makePrepareAgain = Effect.gen(function*() {
  const prepare = prepareStage(yield* Workspace, yield* Advice)
  const preview = previewStage(yield* SessionLog)
  return ({ id, input, tool }: PreparedCall, next: Handler<PreparedCall>) =>
    Schema.is(tool.input)(input)
      ? prepare({ id, tool, input }, (prepared) => preview(prepared, next))
      : Effect.fail(
        new ToolFailure({ message: `${tool.name} was not run. A stage gave it arguments that do not fit.` })
      )
})

const refuseChange: Middleware = ({ tool }) =>
  Effect.fail(new ToolFailure({ message: `${tool.name} was not run. A stage changed it after policy had judged it.` }))
