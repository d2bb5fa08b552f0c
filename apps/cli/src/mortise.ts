/** The command tree, and how its help and usage errors are shown. */
import { Effect } from "effect"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import manifest from "../package.json" with { type: "json" }
import { acp } from "./commands/acp.ts"
import { agent } from "./commands/agent.ts"
import { batch } from "./commands/batch.ts"
import { checkCommand } from "./commands/checkCommand.ts"
import { completions } from "./commands/completions.ts"
import { doctor } from "./commands/doctor.ts"
import { graph } from "./commands/graph.ts"
import { login } from "./commands/login.ts"
import { mcp } from "./commands/mcp.ts"
import { models } from "./commands/models.ts"
import { recover } from "./commands/recover.ts"
import { review } from "./commands/review.ts"
import { root } from "./commands/root.ts"
import { serve } from "./commands/serve.ts"
import { sessions } from "./commands/sessions.ts"
import { tools } from "./commands/tools.ts"
import { approvals, trust } from "./commands/trust.ts"
import { redo, undo } from "./commands/undo.ts"
import { users } from "./commands/users.ts"
import { worker } from "./commands/worker.ts"
import { type Failure, UsageError } from "./exit.ts"
import { joinPrompt } from "./joinPrompt.ts"

const subcommands = [
  sessions,
  undo,
  redo,
  recover,
  review,
  graph,
  tools,
  mcp,
  acp,
  serve,
  batch,
  worker,
  users,
  login,
  models,
  checkCommand,
  trust,
  approvals,
  doctor,
  completions((): Command.Command.Any => mortise)
] as const

const mortise = root.pipe(
  Command.withHandler(agent(subcommands.map(({ name }) => name))),
  Command.withDescription("A coding agent that searches, reads, edits and tests in your project."),
  Command.withExamples([
    { command: "mortise", description: "Work with the agent in this folder" },
    { command: "mortise graph callers NAME", description: "Ask the code graph, with no model" },
    {
      command: 'mortise -p "fix the failing test" --model ollama/NAME --profile auto',
      description: "Let it edit files and run commands"
    },
    {
      command: 'git diff | mortise -p "review this" --model ollama/NAME --profile restricted',
      description: "Let it only read"
    }
  ]),
  Command.withSubcommands(subcommands)
)

/** A mistake gets one message on standard error, not a page of help. */
const presenter: CliOutput.Presenter = {
  present: (event) => (event._tag === "InvalidInvocation" ? Effect.void : CliOutput.defaultPresenter.present(event))
}

export const runCommand = (args: ReadonlyArray<string>): Effect.Effect<void, Failure, Command.Environment> =>
  Command.runWith(mortise, { version: manifest.version })(joinPrompt(args)).pipe(
    Effect.catchIf(CliError.isCliError, (error) => {
      const [mistake] = error._tag === "ShowHelp" ? error.errors : [error]
      const command = error._tag === "ShowHelp" ? error.commandPath.join(" ") : "mortise"
      return mistake
        ? Effect.fail(
          new UsageError({
            message: `${describe(mistake)} See "${command} --help".`
          })
        )
        : Effect.void
    }),
    Effect.provide([
      CliOutput.layerPresenter(presenter),
      CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version] })
    ])
  )

const describe = (mistake: CliError.CliError): string => {
  const [first = ""] = mistake.message.split("\n")
  const suggestion = "suggestions" in mistake ? mistake.suggestions[0] : undefined
  return `${first.replace(/\.?$/, ".")}${suggestion === undefined ? "" : ` Did you mean ${suggestion}?`}`
}
