/** `mortise trust` and `mortise approvals`: what the user has decided about this folder. */
import { projectRecord } from "@mortise/config"
import { plural } from "@mortise/core"
import { describeGrant, loadSettings } from "@mortise/sdk"
import { Effect } from "effect"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import { json } from "../flags.ts"
import { printJson, printResult } from "../output/terminal.ts"
import { projectFolder } from "./settings.ts"

const revoke = (description: string) =>
  Flag.Boolean("revoke").pipe(Flag.withDescription(description), Flag.withDefault(false))

export const trust = Command.make(
  "trust",
  { revoke: revoke("Stop trusting it") },
  Effect.fnUntraced(function*(flags) {
    const cwd = yield* projectFolder
    // Trust can be taken back whatever state the settings are in, but is given only to ones that can be shown.
    if (flags.revoke) {
      yield* projectRecord({ cwd }).update(({ grants }) => ({
        trusted: false,
        grants: grants.filter(({ type }) => type !== "server")
      }))
      return printResult(`${cwd} is not trusted.\n`)
    }
    const { needTrust, trust } = yield* loadSettings({ cwd })
    yield* trust()
    const gained = needTrust.length > 0 ? ` These of its settings now count: ${needTrust.join(", ")}.` : ""
    printResult(`${cwd} is trusted.${gained}\n`)
  })
).pipe(
  Command.withDescription(
    "Let this folder's settings and extensions loosen the policy, name a model and run programs"
  )
)

export const approvals = Command.make(
  "approvals",
  { json, revoke: revoke("Forget them all") },
  Effect.fnUntraced(function*(flags) {
    const record = projectRecord({ cwd: yield* projectFolder })
    const { grants } = yield* record.read
    if (flags.revoke) yield* record.update(() => ({ grants: [] }))
    if (flags.json) return printJson(flags.revoke ? [] : grants)
    const lines = flags.revoke ? [`Forgot ${plural(grants.length, "approval")}.`] : grants.map(describeGrant)
    printResult(`${lines.join("\n") || "Nothing is always allowed in this folder."}\n`)
  })
).pipe(Command.withDescription("List what is always allowed in this folder"))
