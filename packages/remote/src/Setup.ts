/** What the server works with: the project, the options of its agents, and its limits. */
import { Model, ModelError } from "@mortise/core"
import { type AgentOptions, openModel, openProject } from "@mortise/sdk"
import { Context, Effect, Layer, Result, Stream } from "effect"
import type { ServerLimits } from "./limits.ts"

/** Those of `layerAgent`, but for what the server decides itself. Without a model, all but prompts work. */
export type ServedOptions =
  & Omit<
    AgentOptions,
    "model" | "resume" | "from" | "store" | "workspace" | "project" | "approve" | "answer" | "reviewPlan"
  >
  & { readonly model?: AgentOptions["model"] | undefined }

export class Setup extends Context.Service<Setup, {
  readonly options: AgentOptions
  /** Or why there is none. */
  readonly model: Result.Result<Model["Service"], string>
  /** The name that the options gave, whether or not that model could be opened. */
  readonly namedModel: string | undefined
  readonly limits: ServerLimits
}>()("@mortise/server/Setup") {}

const NO_MODEL = "No model is configured. Start the server with --model PROVIDER/NAME, or run mortise to set one up."

export const makeSetup = Effect.fnUntraced(function*(given: ServedOptions, limits: ServerLimits, noModel = NO_MODEL) {
  const { MORTISE_SERVER_TOKEN: _token, ...env } = given.env ?? process.env
  const named = given.model
  const model = named === undefined ? Result.fail(noModel) : Result.mapBoth(
    yield* Effect.result(openModel({ ...given, env }, { model: named })),
    { onSuccess: (opened) => opened.model, onFailure: ({ message }) => message }
  )
  const options: AgentOptions = {
    ...given,
    env,
    project: yield* openProject({ ...given, env }),
    model: named !== undefined && Result.isSuccess(model)
      ? named
      : absent(Result.isFailure(model) ? model.failure : ""),
    // What a client has chosen for a session holds when that is opened again.
    effort: undefined,
    defaultEffort: given.effort ?? given.defaultEffort,
    // The client shows it, on its own screen.
    showPage: () => {}
  }
  return Setup.of({ options, model, namedModel: typeof named === "string" ? named : undefined, limits })
})

/** Lets a session open for tool calls and undo. Only a call that starts a sub-agent would ask it. */
const absent = (message: string) =>
  Layer.succeed(Model, {
    id: "none",
    stream: () => Stream.fail(new ModelError({ kind: "unknown_model", message, retryable: false }))
  })
