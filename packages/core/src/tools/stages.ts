/** The built-in stages of the call path, other than decoding. */
import { Effect, Result } from "effect"
import { changedPaths } from "../changes/ChangeSet.ts"
import { diffChanges } from "../changes/diff.ts"
import type { Advice } from "../parts/Advice.ts"
import type { SessionLog } from "../session/SessionLog.ts"
import { byteLength, headBytes } from "../text/truncate.ts"
import { type Workspace, WorkspaceError } from "../workspace/Workspace.ts"
import type { DecodedCall, Middleware, PreparedCall, ToolCall } from "./Middleware.ts"
import { settleNotes } from "./notes.ts"
import type { CallError } from "./Tool.ts"

/** A plan that fails is reported only after policy has spoken, since its message may quote a file. */
export const prepareStage = (workspace: Workspace["Service"], advice: Advice): Middleware<DecodedCall, PreparedCall> =>
  Effect.fnUntraced(function*(call, next) {
    const paths = new Set<string>()
    for (const path of call.tool.paths(call.input)) {
      for (const keepLink of [true, false]) {
        // A path that does not resolve affects nothing: the tool meets the same refusal, and reports it.
        const resolved = yield* Effect.result(workspace.resolve(path, { keepLink, forReading: true }))
        if (Result.isSuccess(resolved)) paths.add(resolved.success)
      }
    }
    const prepared = yield* Effect.result(call.tool.prepare(call.input))
    if (Result.isFailure(prepared)) {
      return yield* next({ ...call, paths: [...paths], execute: Effect.fail(advise(prepared.failure, advice)) })
    }
    for (const path of changedPaths(prepared.success.changes ?? [])) paths.add(path)
    const execute = Effect.mapError(prepared.success.execute, (error) => advise(error, advice))
    return yield* next({ ...call, ...prepared.success, execute, paths: [...paths] })
  })

const advise = (error: CallError, { findPath, listFolder }: Advice): CallError => {
  if (error._tag !== "WorkspaceError") return error
  const { detail, path, reason } = error
  if (reason === "NotFound") return new WorkspaceError({ reason, path, detail, advice: findPath })
  if (reason === "IsDirectory") return new WorkspaceError({ reason, path, detail, advice: listFolder })
  return error
}

export const previewStage = (log: SessionLog["Service"]): Middleware => (call, next) => {
  if (call.changes === undefined || call.changes.length === 0) return next(call)
  const diffs = diffChanges(call.changes)
  return Effect.andThen(log.append({ type: "preview", id: call.id, files: diffs }), () => next({ ...call, diffs }))
}

/** Turns the failures that a model can act on into results. */
export const failureStage: Middleware<ToolCall> = (call, next) =>
  Effect.catchTag(
    next(call),
    ["ToolFailure", "WorkspaceError"],
    ({ message }) => Effect.succeed({ isError: true, content: message })
  )

/** Cuts a result that is too long, and keeps the whole of it in a spill file. */
export const boundStage = (
  workspace: Workspace["Service"],
  maxBytes: number,
  { readRest }: Advice
): Middleware<ToolCall> =>
  Effect.fnUntraced(function*(call, next) {
    const answer = yield* next(call)
    // JavaScript may leave it out, and then the stored result could not be read back.
    const result = settleNotes({ ...answer, isError: Boolean(answer.isError) }, maxBytes)
    const content = result.content.toWellFormed()
    const size = byteLength(content)
    if (size <= maxBytes) return { ...result, content }

    const rest = yield* Effect.scoped(Effect.map(workspace.openSpill, (spill) => spill.append(content) && spill.path))
      .pipe(
        Effect.orElseSucceed(() => false as const)
      )
    const footer = (shown: number, line: number) =>
      `\n[Showing ${shown} of ${size} bytes. ${
        rest && readRest ? readRest(rest, line) : "Ask for less to see the rest."
      }]`
    const head = headBytes(content, maxBytes - byteLength(footer(size, size)))
    return { ...result, content: head + footer(byteLength(head), head.split("\n").length) }
  })
