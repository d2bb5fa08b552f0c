/** Looking into a stopped program. */
import { ToolFailure } from "@mortise/core"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import { Effect } from "effect"
import type { DebugSession, DebugStatus, Variable } from "../Debuggers.ts"
import type { Known } from "./events.ts"
import type { Link } from "./Link.ts"

interface Inspected {
  readonly link: Link
  readonly known: Known
  readonly capabilities: Dap.Capabilities
  /** Fails unless the program is stopped. */
  readonly stopped: Effect.Effect<Extract<DebugStatus, { type: "stopped" }>, ToolFailure>
}

/** Delve gives only this many items of a list unless it is asked for a range. */
const LONG_LIST = 64

export const makeInspection = (
  { capabilities, known, link: { request }, stopped }: Inspected
): Pick<DebugSession, "threads" | "exception" | "stack" | "scopes" | "variables" | "evaluate"> => {
  const expect = (ids: { has(id: number): boolean }, id: number, what: string, source: string) =>
    Effect.andThen(stopped, () =>
      ids.has(id) ? Effect.void : new ToolFailure({
        message: `There is no ${what} ${id} now: each holds only until the program moves on. Take one from ${source}.`
      }))
  const expectFrame = (id: number) => expect(known.frames, id, "frame_id", "debug_get_stack_trace")

  const note = ({ indexedVariables, name, type, value, variablesReference: reference }: Dap.Variable): Variable => {
    if (reference > 0) known.references.set(reference, indexedVariables)
    return { name, value, type, reference: reference > 0 ? reference : undefined }
  }

  return {
    threads: Effect.map(request<Dap.ThreadsResponse>("threads", {}), ({ threads }) => threads),

    exception: Effect.gen(function*() {
      const { reason, threadId } = yield* stopped
      if (reason !== "exception" || !capabilities.supportsExceptionInfoRequest) return known.detail
      return yield* request<Dap.ExceptionInfoResponse>("exceptionInfo", { threadId }).pipe(
        Effect.map(({ description, exceptionId }) => [exceptionId, description].filter(Boolean).join(": ")),
        Effect.orElseSucceed(() => known.detail)
      )
    }),

    stack: Effect.fnUntraced(function*(threadId, { count, start }) {
      const now = yield* stopped
      const { stackFrames } = yield* request<Dap.StackTraceResponse>("stackTrace", {
        threadId: threadId ?? now.threadId,
        startFrame: start,
        levels: count
      })
      for (const { id } of stackFrames) known.frames.add(id)
      return stackFrames.map(({ id, line, name, source }) => ({ id, name, line, path: source?.path ?? source?.name }))
    }),

    scopes: Effect.fnUntraced(function*(frameId) {
      yield* expectFrame(frameId)
      const { scopes } = yield* request<Dap.ScopesResponse>("scopes", { frameId })
      return scopes.filter(({ expensive }) => !expensive).map(
        ({ name, presentationHint, variablesReference }, index) => {
          known.references.set(variablesReference, undefined)
          const isLocal = index === 0 || presentationHint === "locals" || presentationHint === "arguments"
          return { name, reference: variablesReference, isLocal }
        }
      )
    }),

    variables: Effect.fnUntraced(function*(reference, { count, start }) {
      yield* expect(known.references, reference, "reference", "debug_get_variables")
      const length = known.references.get(reference) ?? 0
      const isLong = length > LONG_LIST
      if (isLong && start >= length) return { items: [], total: length }
      const { variables } = yield* request<Dap.VariablesResponse>("variables", {
        variablesReference: reference,
        ...(isLong && { filter: "indexed", start, count: Math.min(count, length - start) })
      })
      return isLong
        ? { items: variables.map(note), total: length }
        : { items: variables.slice(start, start + count).map(note), total: variables.length }
    }),

    evaluate: Effect.fnUntraced(function*(expression, frameId) {
      yield* expectFrame(frameId)
      const answer = yield* request<Dap.EvaluateResponse>("evaluate", { expression, frameId, context: "repl" })
      return note({ ...answer, name: expression, value: answer.result })
    })
  }
}
