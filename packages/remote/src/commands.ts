/** The slash commands that need a session's agent or the project's files. Those that only call a route are the page's. */
import { commandsOf, SessionLog } from "@mortise/core"
import { readUntilWords, REVIEW_COMMAND, reviewInSession, UNTIL_COMMAND, UNTIL_USAGE } from "@mortise/frontend"
import { INIT_COMMAND, initPrompt, JOBS_COMMAND, type Listing, LISTINGS, showJobs } from "@mortise/frontend/interactive"
import { contextBreakdown, type layerAgent, loadCommands } from "@mortise/sdk"
import { Effect, type Layer } from "effect"
import { reportMask } from "./logReport.ts"
import { asProblem, refuse } from "./refusals.ts"
import type { Problem } from "./schemas/problems.ts"
import { Setup } from "./Setup.ts"

export interface Command {
  readonly name: string
  readonly description: string
  readonly argumentHint?: string | undefined
  run(argument: string): Effect.Effect<Outcome, Problem, Layer.Success<ReturnType<typeof layerAgent>> | Setup>
}

/** A `prompt` is for the model, and what is `shown` is for the user. */
export interface Outcome {
  readonly type: "prompt" | "shown"
  readonly text: string
  readonly until?: string
}

const shown = ({ otherwise, rows }: Listing): Outcome => ({
  type: "shown",
  text: rows.map(([name, text]) => `${name}: ${text.replace(/\s+/g, " ")}`).join("\n") || otherwise
})

const showContext = Effect.gen(function*() {
  const events = yield* (yield* SessionLog).read()
  if (!events.some(({ type }) => type === "user")) return shown({ rows: [], otherwise: "Nothing has been sent yet." })
  const { largest, parts, total } = contextBreakdown(events)
  const shares = [
    { label: "The next request", tokens: total },
    ...parts,
    ...largest.map(({ label, tokens }) => ({ label: `A large result, of ${label}`, tokens }))
  ]
  const rows = shares.map(({ label, tokens }) =>
    [label, `about ${Math.round(tokens).toLocaleString("en")} tokens`] as const
  )
  return shown({ rows, otherwise: "" })
})

const BUILT_IN: ReadonlyArray<Command> = [
  { ...INIT_COMMAND, run: (more) => Effect.succeed({ type: "prompt", text: initPrompt(more) }) },
  { name: "context", description: "Show where the context's tokens go", run: () => showContext },
  {
    ...JOBS_COMMAND,
    run: (argument) => Effect.flatMap(reportMask, (mask) => Effect.map(showJobs(argument, mask), shown))
  },
  ...LISTINGS.map(({ list, ...command }): Command => ({
    ...command,
    run: (argument) => Setup.use(({ options }) => Effect.map(asProblem(list(argument, options)), shown))
  }))
]

/** Users often have their own commands of these names, which take their place. */
const REPLACEABLE: ReadonlyArray<Command> = [
  {
    ...UNTIL_COMMAND,
    run(argument) {
      const words = readUntilWords(argument)
      return words.until === "" ? refuse("invalid", UNTIL_USAGE) : Effect.succeed({ type: "prompt", ...words })
    }
  },
  {
    ...REVIEW_COMMAND,
    run: (range) => Effect.map(asProblem(reviewInSession(range)), ({ text }) => ({ type: "shown", text }))
  }
]

/** The files are read anew each time, so a command can be used as soon as it is saved. */
export const loadAllCommands = Effect.gen(function*() {
  const { options } = yield* Setup
  const ofParts = commandsOf(options.parts).map((command): Command => ({
    ...command,
    run: (argument) =>
      Effect.flatMap(
        command.run(argument),
        ({ text, type }) => type === "failed" ? refuse("invalid", text) : Effect.succeed({ type, text })
      )
  }))
  const own = yield* loadCommands(options)
  const ofFiles = own.commands.map((command): Command => ({
    ...command,
    run: (argument) => Effect.sync(() => ({ type: "prompt", text: command.expand(argument) }))
  }))
  const all = [...BUILT_IN, ...ofParts, ...ofFiles, ...REPLACEABLE]
  const commands = all.filter((command) => all.find(({ name }) => name === command.name) === command)
  const hidden = [...ofParts, ...ofFiles].filter(({ name }) => BUILT_IN.some((command) => command.name === name))
  return {
    commands,
    warnings: [...own.warnings, ...hidden.map(({ name }) => `Your command /${name} is hidden by the built-in one.`)]
  }
})

export const listCommands = Effect.map(loadAllCommands, ({ commands, warnings }) => ({
  items: commands.map(({ argumentHint, description, name }) => ({
    name,
    description,
    ...(argumentHint !== undefined && { argumentHint })
  })),
  total: commands.length,
  warnings
}))
