/** The models that a client may choose: those of the providers that this process's own settings and keys reach. */
import { providerOf } from "@mortise/config"
import { clip, type Model, providedModel } from "@mortise/core"
import { configuredProviders, offeredModels, openModel } from "@mortise/sdk"
import { Effect, Result, type Scope } from "effect"
import { refuse } from "./refusals.ts"
import { type Problem, problem } from "./schemas/problems.ts"
import type * as P from "./schemas/project.ts"
import { Setup } from "./Setup.ts"

/** Some protocols put the name in the address, so it may hold nothing that leads elsewhere, such as `..` or `?`. */
const PLAIN_NAME = /^[\w.-]+(\/[\w@~][\w.:@+~-]*)+$/

/** An address belongs to the model that was named with it, even if that one could not be opened. */
const wiringOf = ({ namedModel, options }: Setup["Service"]) => {
  if (namedModel !== undefined && providedModel(options.parts ?? [], namedModel)) {
    return { ...options, model: undefined, baseUrl: undefined, apiKey: undefined }
  }
  return { ...options, model: namedModel ?? (options.baseUrl === undefined ? undefined : "openai-compatible/any") }
}

/** It sends nothing, so a name that the provider does not know fails at its first request. */
export const reachModel = Effect.fnUntraced(function*(
  setup: Setup["Service"],
  name: string
): Effect.fn.Return<Model["Service"], Problem, Scope.Scope> {
  const own = Result.getOrUndefined(setup.model)
  if (name === own?.id) return own
  const wiring = wiringOf(setup)
  if (name !== setup.namedModel && name !== wiring.fallbackModel) {
    if (!PLAIN_NAME.test(name)) {
      return yield* refuse("invalid", `“${clip(name, 100)}” is not a model's name, which has the form PROVIDER/NAME.`)
    }
    if (!providedModel(wiring.parts ?? [], name) && !configuredProviders(wiring).includes(providerOf(name) ?? "")) {
      return yield* refuse("no_model", `${name} cannot be used: this server has no key or address for its provider.`)
    }
  }
  const opened = openModel(wiring, { model: name })
  return (yield* Effect.mapError(opened, ({ message }) => problem("no_model", message))).model
})

export const describeModel = Effect.fnUntraced(function*(id: string) {
  const setup = yield* Setup
  const model = yield* reachModel(setup, id)
  const contextWindow = setup.options.contextWindow ?? (yield* model.contextWindow ?? Effect.undefined)
  return { id, ...(contextWindow !== undefined && { contextWindow }) }
}, Effect.scoped)

/** The server's own model and its fallback come first, whether or not a provider lists them. */
export const listModels: Effect.Effect<typeof P.Models.Type, never, Setup> = Effect.gen(function*() {
  const setup = yield* Setup
  const offers = yield* offeredModels(wiringOf(setup))
  const listed = offers.flatMap(({ models }) => models).filter(({ id }) => PLAIN_NAME.test(id))
  const configured = [Result.getOrUndefined(setup.model)?.id, setup.options.fallbackModel]
    .filter((name) => typeof name === "string")
  const byId = new Map(listed.map((model) => [model.id, model]))
  const items = [...new Set([...configured, ...byId.keys()])].map((id) => {
    const { contextWindow, price } = byId.get(id) ?? {}
    return { id, ...(contextWindow !== undefined && { contextWindow }), ...(price && { price }) }
  })
  const failures = offers.flatMap(({ error, provider }) => error === undefined ? [] : [{ provider, message: error }])
  return { items, total: items.length, failures }
})
