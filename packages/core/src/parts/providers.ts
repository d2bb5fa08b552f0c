import { Cause, Effect, Layer, Predicate, Stream } from "effect"
import { SettingsError } from "../errors.ts"
import { Model, ModelError } from "../session/Model.ts"
import { describeCause } from "./commands.ts"
import type { Part } from "./Part.ts"

/** The model that "PROVIDER/NAME" names, if one of these parts has that provider. The last to have it counts. */
export const providedModel = (
  parts: ReadonlyArray<Part>,
  id: string
): Layer.Layer<Model, SettingsError> | undefined => {
  const [provider = "", ...name] = id.trim().split("/")
  const offers = parts.flatMap((part) => Object.entries(part.providers ?? {}))
  const open = offers.findLast(([known]) => known.toLowerCase() === provider.toLowerCase())?.[1]
  if (!open) return undefined
  const opened = Layer.effect(Model, Model.useSync((model) => withOwnErrors(model, provider)))
  return Layer.catchCause(Layer.provide(opened, Layer.suspend(() => open(name.join("/")))), (cause) => {
    const message = `The provider ${provider} could not open ${id}: ${describeCause(cause)}`
    return Layer.effect(Model, Effect.fail(new SettingsError({ message })))
  })
}

/** A crash in it fails the request in the provider's name. */
const withOwnErrors = (model: Model["Service"], provider: string): Model["Service"] => ({
  ...model,
  stream: (request) =>
    Stream.catchCause(Stream.suspend(() => model.stream(request)), (cause) => {
      if (Cause.hasInterruptsOnly(cause) || Predicate.isTagged(Cause.squash(cause), "ModelError")) {
        return Stream.failCause(cause)
      }
      const message = `The provider ${provider} failed: ${describeCause(cause)}`
      return Stream.fail(new ModelError({ kind: "bad_request", message, retryable: false }))
    })
})
