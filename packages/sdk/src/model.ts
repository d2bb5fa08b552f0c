/** Connects the model that the options name, and lists those that could be named. */
import {
  ChatDefaults,
  configuredEndpoints,
  describeModels,
  type ModelSetupError,
  type ModelSpec,
  type OfferedModel
} from "@mortise/adapters-llm"
import { connectModel, layerHttp, providerOf, withKeyCommand } from "@mortise/config"
import { type Environment, Model, providedModel, SettingsError } from "@mortise/core"
import { Context, Effect, Layer, type Scope } from "effect"
import type { Wiring } from "./options.ts"
import { answersTo, findByShortName, isClaude } from "./shortNames.ts"

type Choice = Pick<ModelSpec, "baseUrl" | "apiKey"> & { readonly model: string | Layer.Layer<Model> }

export const layerModel = (
  { model, ...options }: Wiring & Choice
): Layer.Layer<Model, ModelSetupError | SettingsError> => {
  const withDefaults = Layer.provide(Layer.succeed(ChatDefaults, options))
  if (typeof model !== "string") return withDefaults(model)
  const provided = providedModel(options.parts ?? [], model)
  if (provided) return withDefaults(provided)
  return Layer.provide(Layer.effect(Model, withSiblings({ ...options, model })), connectModel({ ...options, model }))
}

/** A model for an agent that has these options. An address or a key that was meant for one provider never goes to another. */
export const openModel = (
  { apiKey, baseUrl, baseUrls, ...options }: Wiring,
  next: Choice
): Effect.Effect<
  { readonly model: Model["Service"]; readonly access: Pick<Wiring, "baseUrl" | "apiKey" | "baseUrls"> },
  ModelSetupError | SettingsError,
  Scope.Scope
> => {
  const [before, provider] = [providerOf(options.model), providerOf(next.model)]
  // Kept for the way back: without its address, a gateway's key would go to the vendor.
  const addresses = new Map(Object.entries(baseUrls ?? {}))
  if (before !== undefined && baseUrl !== undefined) addresses.set(before, baseUrl)
  const known = addresses.get(provider ?? "")
  const isSameAddress = before === provider && (next.baseUrl === undefined || next.baseUrl === known)
  const access = {
    baseUrl: next.baseUrl ?? known,
    apiKey: next.apiKey ?? (isSameAddress ? apiKey : undefined),
    baseUrls: Object.fromEntries(addresses)
  }
  const built = Layer.build(Layer.fresh(layerModel({ ...options, ...access, model: next.model })))
  return Effect.map(built, (services) => ({ model: Context.get(services, Model), access }))
}

/** The provider's own list says what the short names stand for, so no table of them ages here. */
const withSiblings = Effect.fnUntraced(function*(
  options: Wiring & { readonly model: string }
): Effect.fn.Return<Model["Service"], never, Model> {
  const model = yield* Model
  if (!isClaude(model.id)) return model
  const listed = yield* Effect.cached(offeredModels(options, (provider) => provider === providerOf(options.model)))
  const sibling = Effect.fnUntraced(function*(name: string) {
    if (answersTo(model.id, name)) return self
    const [offer] = yield* listed
    const found = findByShortName(offer?.models.map(({ id }) => id) ?? [], name)
    if (found === undefined) {
      const message = `"${name}" is not among the models that the provider lists. ${offer?.error ?? ""}`
      return yield* new SettingsError({ message: message.trimEnd() })
    }
    const opened = yield* Effect.mapError(
      openModel(options, { model: found }),
      ({ message }) => new SettingsError({ message })
    )
    return opened.model
  })
  const self: Model["Service"] = { ...model, sibling }
  return self
})

export interface ProviderOffer {
  readonly provider: string
  readonly models: ReadonlyArray<OfferedModel>
  /** Why it has no models, if it could not be asked. */
  readonly error?: string
}

type Reach = Omit<ModelSpec, "model"> & {
  readonly model?: string | undefined
  readonly baseUrls?: Wiring["baseUrls"]
  readonly env?: Environment | undefined
}

/** The providers that `offeredModels` would ask. */
export const configuredProviders = ({ env = process.env, ...spec }: Reach): ReadonlyArray<string> =>
  configuredEndpoints(spec, env).map(({ provider }) => provider)

/** Asks the provider that the options name, and each one that has a key in the environment, all at once. */
export const offeredModels = (
  { env = process.env, ...spec }: Reach = {},
  isWanted: (provider: string) => boolean = () => true
): Effect.Effect<ReadonlyArray<ProviderOffer>> =>
  Effect.forEach(
    configuredEndpoints(spec, env).filter(({ provider }) => isWanted(provider)),
    ({ endpoint, provider }) =>
      Effect.fromResult(endpoint).pipe(
        Effect.flatMap((found) => describeModels(withKeyCommand(found, { ...spec, env }))),
        Effect.match({
          onSuccess: (models) => ({ provider, models }),
          onFailure: ({ message }) => ({ provider, models: [], error: message })
        })
      ),
    { concurrency: "unbounded" }
  ).pipe(Effect.provide(layerHttp))
