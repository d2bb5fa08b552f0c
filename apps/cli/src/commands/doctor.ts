import { checkSetup } from "@mortise/sdk"
import { Effect } from "effect"
import * as Command from "effect/cli/Command"
import { ExitStatus, Reported } from "../exit.ts"
import { json } from "../flags.ts"
import { printJson, printResult, table } from "../output/terminal.ts"
import { settings } from "./root.ts"

export const doctor = Command.make(
  "doctor",
  { json },
  Effect.fnUntraced(function*(flags) {
    const checks = yield* checkSetup(yield* settings)
    if (flags.json) printJson(checks)
    else printResult(table(checks.map(({ detail, name, status }) => [status, name, detail])))
    if (checks.some(({ status }) => status === "failed")) return yield* new Reported({ status: ExitStatus.failed })
  })
).pipe(Command.withDescription("Check the set-up, and the model's server if one is configured"))
