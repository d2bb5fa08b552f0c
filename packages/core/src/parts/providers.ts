import { Effect, Layer } from "effect"
import { SettingsError } from "../errors.ts"
import { Model } from "../session/Model.ts"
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
  return Layer.catchCause(Layer.suspend(() => open(name.join("/"))), (cause) => {
    const message = `The provider ${provider} could not open ${id}: ${describeCause(cause)}`
    return Layer.effect(Model, Effect.fail(new SettingsError({ message })))
  })
}
