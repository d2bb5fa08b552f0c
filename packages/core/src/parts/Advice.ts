/** The next step that a message from a lower layer recommends. A part that has the tool for one says so, and names it. */
import { Context, Effect, Layer } from "effect"

/** Each is a sentence for the model. */
export type Advice = {
  /** After a path that does not exist. */
  readonly findPath?: string
  /** After a folder that was taken for a file. */
  readonly listFolder?: string
  /** After a result that was cut, whose whole text is in the file at `path`. */
  readonly readRest?: (path: string, line: number) => string
  /** After a command that was refused because it would write a mask in place of a secret. */
  readonly editInstead?: string
  /** After a job that was refused because too many are running. */
  readonly cancelJob?: string
  /** After a change that was refused in plan mode. */
  readonly offerPlan?: string
  /** After a command that the sandbox kept from its work, where no call can leave the sandbox. */
  readonly stayInSandbox?: string
}

export const Advice = Context.Reference<Advice>("@mortise/core/Advice", { defaultValue: () => ({}) })

/** Adds to what earlier parts advise. */
export const layerAdvice = (more: Advice): Layer.Layer<never> =>
  Layer.effect(Advice, Effect.map(Advice, (earlier) => ({ ...earlier, ...more })))
