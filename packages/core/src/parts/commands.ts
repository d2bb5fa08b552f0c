/** The slash commands of parts, in the one form that a front end runs. */
import { Cause, Effect, Predicate } from "effect"
import { asEffect } from "./asEffect.ts"
import type { Part, SlashCommand } from "./Part.ts"

export interface PartCommand {
  readonly name: string
  readonly description: string
  /** Run it with the session's services. */
  readonly run: (text: string) => Effect.Effect<CommandResult>
}

/** A `prompt` is for the model, and the others are for the user. An empty `shown` has nothing to say. */
export interface CommandResult {
  readonly type: "shown" | "prompt" | "failed"
  readonly text: string
}

/** A later part's command replaces an earlier one of the same name. */
export const commandsOf = (parts: ReadonlyArray<Part> = []): ReadonlyArray<PartCommand> => {
  const byName = new Map(parts.flatMap(({ commands = [] }) => commands).map((command) => [command.name, command]))
  return Array.from(byName.values(), (command) => ({
    name: command.name,
    description: command.description,
    run: (text) => run(command, text)
  }))
}

const run = (command: SlashCommand<unknown>, text: string) =>
  asEffect(() => command.run(text)).pipe(
    Effect.map((outcome): CommandResult => {
      if (Predicate.hasProperty(outcome, "prompt")) return { type: "prompt", text: String(outcome.prompt) }
      if (outcome === undefined) return { type: "shown", text: "" }
      return { type: "shown", text: Predicate.isString(outcome) ? outcome : JSON.stringify(outcome) }
    }),
    Effect.catchCause((cause) => {
      if (Cause.hasInterruptsOnly(cause)) return Effect.interrupt
      return Effect.succeed<CommandResult>({ type: "failed", text: `/${command.name} failed: ${describeCause(cause)}` })
    })
  )

/** One line. */
export const describeCause = (cause: Cause.Cause<unknown>): string => {
  const error = Cause.squash(cause)
  return String(Predicate.hasProperty(error, "message") ? error.message : error).replace(/\s*\n\s*/g, " ").trim()
}
