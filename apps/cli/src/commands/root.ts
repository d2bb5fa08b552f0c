import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import { optional, runFlags, sharedFlags, text, toggle } from "../flags.ts"
import { OUTPUT_FORMATS } from "../output/formats.ts"

/** `mortise` itself, without its handler, so that subcommands can read the flags that it shares. */
export const root = Command.make("mortise", {
  words: Argument.String("prompt").pipe(Argument.withDescription("A task to begin with"), Argument.variadic()),
  prompt: optional(
    Flag.withAlias(text("print", "PROMPT"), "p"),
    "Do one task, asking no questions; piped input is appended"
  ),
  output: Flag.Literals("output", OUTPUT_FORMATS).pipe(
    Flag.withMetavar("FORMAT"),
    Flag.withDescription("What goes to standard output"),
    Flag.withDefault("text")
  ),
  outputSchema: optional(text("output-schema", "FILE"), "Answer with JSON that fits this JSON Schema"),
  until: optional(text("until", "COMMAND"), "Go on until this command succeeds, or end with status 1"),
  continue: Flag.Boolean("continue").pipe(
    Flag.withAlias("c"),
    Flag.withDescription("Go on with this folder's latest session"),
    Flag.withDefault(false)
  ),
  resume: optional(text("resume", "ID"), "Go on with this session"),
  retry: toggle("retry", "Go on with the run that failed, in the latest session or the one that --resume names"),
  from: optional(text("from", "CHECKPOINT"), "With --resume or --continue: start a new session from this checkpoint"),
  ...runFlags
}).pipe(Command.withSharedFlags(sharedFlags))
