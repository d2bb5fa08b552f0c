/** `mortise batch`: its flags. All else loads on first use. */
import { Effect } from "effect"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import type { Failure } from "../exit.ts"
import { count, database, json, optional, runFlags, text, toggle } from "../flags.ts"
import type * as Handlers from "../fleet/batch/index.ts"
import { root } from "./root.ts"
import type { SettingFlags } from "./settings.ts"

const id = Argument.String("id").pipe(Argument.withDescription("A batch's id, or the start of it"))
const which = {
  words: Argument.String("ID or REPO").pipe(
    Argument.withDescription("A batch (default: the latest), and then some of its repositories"),
    Argument.variadic()
  ),
  database
}
const renewing = { ...which, repos: optional(text("repos", "FILE"), "Takes new tokens from the URLs in this list") }
const work = {
  setup: optional(text("setup", "COMMAND"), "Runs in each clone before the task, such as npm ci"),
  parallel: optional(count("parallel", 1), "How many repositories at once (default: 4, or 32 with a database)"),
  json,
  ...runFlags
}
const task = {
  repos: Flag.withDescription(text("repos", "FILE"), "A git URL or a path on each line, and after it perhaps a ref"),
  prompt: optional(Flag.withAlias(text("print", "PROMPT"), "p"), "The task; piped input is appended"),
  until: optional(text("until", "COMMAND"), "A repository is done only once this succeeds there"),
  branch: optional(text("branch", "NAME"), "The branch for the work (default: mortise/ID)"),
  push: toggle("push", "Push the branch of each repository that completes"),
  owner: optional(text("owner", "USER"), "Whose it is on the fleet's page (default: only admins see it)"),
  database,
  ...work
}

type Given<Config extends Command.Command.Config> = Command.Command.Config.Infer<Config> & SettingFlags
export type WhichFlags = Given<typeof which>
export type RenewingFlags = Given<typeof renewing>
export type WorkFlags = Given<typeof work>
export type RunFlags = Given<typeof task>

const subcommand = <Name extends keyof typeof Handlers, const Config extends Command.Command.Config>(
  name: Name,
  description: string,
  config: Config,
  pick: (all: typeof Handlers) => (flags: Given<Config>) => Effect.Effect<unknown, Failure>
) =>
  Command.make(
    name,
    config,
    Effect.fnUntraced(function*(given) {
      const all = yield* Effect.promise(() => import("../fleet/batch/index.ts"))
      yield* pick(all)(Object.assign({}, yield* root, given))
    })
  ).pipe(Command.withDescription(description))

const wait = toggle("wait", "Go on with it, and wait for its end")

export const batch = Command.make("batch").pipe(
  Command.withDescription("Do one task in many repositories"),
  Command.withSubcommands([
    subcommand(
      "run",
      "Start a batch or go on with it, and wait. It runs in the sandbox, by default under auto; --max-cost is for all of it",
      task,
      (all) => all.run
    ),
    subcommand("status", "Show where a batch stands", { ...which, wait, json }, (all) => all.status),
    subcommand("retry", "Go on with what failed or was cancelled", { ...renewing, ...work }, (all) => all.retry),
    subcommand("cancel", "Stop a batch, and keep its work", which, (all) => all.cancel),
    subcommand("diff", "Print the changes as a patch", renewing, (all) => all.diff),
    subcommand("push", "Push the completed branches, or the named ones", { ...renewing, json }, (all) => all.push),
    subcommand("show", "Print one repository's conversation", { ...which, json }, (all) => all.show),
    subcommand("remove", "Delete a batch, with all work that was not pushed", { id, database }, (all) => all.remove)
  ])
)
