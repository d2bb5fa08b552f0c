/** The command tree, and how its help and usage errors are shown. */
import { Effect, Layer } from "effect"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliError from "effect/cli/CliError"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import manifest from "../package.json" with { type: "json" }
import { doctor } from "./commands/doctor.ts"
import { print } from "./commands/print.ts"
import { root } from "./commands/root.ts"
import { tools } from "./commands/tools.ts"
import { type Failure, UsageError } from "./exit.ts"

const mortise = root.pipe(
  Command.withHandler(print),
  Command.withDescription("A coding agent that searches, reads, edits and tests in your project."),
  Command.withExamples([
    {
      command: 'mortise -p "fix the failing test" --model ollama/NAME --profile trusted',
      description: "Let it edit files and run commands"
    },
    {
      command: 'git diff | mortise -p "review this" --model ollama/NAME --profile restricted',
      description: "Let it only read"
    }
  ]),
  Command.withSubcommands([tools, doctor])
)

/** A mistake gets one message on standard error, not a page of help. */
const presenter: CliOutput.Presenter = {
  present: (event) => (event._tag === "InvalidInvocation" ? Effect.void : CliOutput.defaultPresenter.present(event))
}

export const runCommand = (args: ReadonlyArray<string>): Effect.Effect<void, Failure, Command.Environment> =>
  Command.runWith(mortise, { version: manifest.version, renderErrors: false })(args).pipe(
    Effect.catchIf(CliError.isCliError, (error) => {
      const [mistake] = error._tag === "ShowHelp" ? error.errors : [error]
      const help = `${error._tag === "ShowHelp" ? error.commandPath.join(" ") : "mortise"} --help`
      return mistake
        ? Effect.fail(new UsageError({ message: `${mistake.message.replace(/\s*\n\s*/g, " ")} (see "${help}")` }))
        : Effect.void
    }),
    Effect.provide(
      Layer.merge(
        CliOutput.layerPresenter(presenter),
        CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version] })
      )
    )
  )
