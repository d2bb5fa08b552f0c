/** From the failures of the packages below to the API's problems. */
import type { GraphError } from "@mortise/codegraph"
import { SessionError, WorkspaceError } from "@mortise/core"
import { Effect } from "effect"
import { type Code, type Problem, problem } from "./schemas/problems.ts"

export const refuse = (code: Code, message: string): Effect.Effect<never, Problem> =>
  Effect.fail(problem(code, message))

type Failure = Problem | GraphError | { readonly _tag: string; readonly message: string }

const SESSION = { NotFound: "not_found", InUse: "in_use", Unreadable: "unreadable" } as const
const GRAPH = {
  unknown: "not_found",
  ambiguous: "ambiguous",
  invalid: "invalid",
  storage: "internal",
  installation: "internal"
} as const
const WORKSPACE: Partial<Record<WorkspaceError["reason"], Code>> = {
  OutsideRoot: "forbidden_path",
  InvalidPath: "invalid",
  NotFound: "not_found"
}

const codeOf = (failure: Exclude<Failure, Problem>): Code => {
  if (failure instanceof SessionError) return SESSION[failure.reason]
  if (failure instanceof WorkspaceError) return WORKSPACE[failure.reason] ?? "unreadable"
  if ("candidates" in failure) return GRAPH[failure.reason]
  return failure._tag === "ToolFailure" ? "unreadable" : failure._tag === "ModelSetupError" ? "no_model" : "internal"
}

export const asProblem = <A, E extends Failure, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, Problem, R> =>
  Effect.mapError(
    effect,
    (failure: Failure) => "error" in failure ? failure : problem(codeOf(failure), failure.message)
  )
