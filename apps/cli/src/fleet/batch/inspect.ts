/** `mortise batch status`, `diff` and `show`. */
import { clip } from "@mortise/core"
import { type BatchEntry, Database, listBatches, readDiff, readLog, request } from "@mortise/fleet"
import { formatTime } from "@mortise/frontend"
import { oneLine } from "@mortise/tui/text"
import { Effect, Result } from "effect"
import type { RenewingFlags, WhichFlags } from "../../commands/batch.ts"
import { ExitStatus, Reported, UsageError } from "../../exit.ts"
import { printJson, printResult, table } from "../../output/terminal.ts"
import { transcript } from "../../output/transcript.ts"
import { describeCounts, describeEnd, hasUnfinished, shownName } from "./describe.ts"
import { follow } from "./follow.ts"
import { Invocation, select, shortId, withDatabase } from "./open.ts"
import { checkMachine, hasOwnPool, thisMachine } from "./ownWorker.ts"
import { endWith, report } from "./report.ts"
import { renewTokens } from "./tokens.ts"

const MAX_LISTED = 20

export const status = (flags: WhichFlags & { readonly json: boolean; readonly wait: boolean }) =>
  withDatabase(
    flags.database,
    Effect.gen(function*() {
      const selection = yield* select(flags.words)
      const { batch, entries, isBatchNamed, named } = selection
      if (flags.wait && hasOwnPool(batch) && hasUnfinished(entries)) yield* checkMachine(batch.settings, batch.budget)
      const now = flags.wait ? yield* follow(batch.id) : selection
      const shown = now.entries.filter(({ session }) => named?.some((each) => each.session === session) ?? true)
      yield* report(now, flags.json, shown)
      if (flags.wait) yield* endWith(shown)
      else if (!isBatchNamed && !named && !flags.json) yield* listOthers(batch.id)
    })
  )

const listOthers = Effect.fnUntraced(function*(id: string) {
  const { once } = yield* Database
  const others = (yield* once(listBatches({ limit: MAX_LISTED + 1 }))).filter((batch) => batch.id !== id)
  const rows = others.map((batch) => [
    `  ${shortId(batch)}`,
    formatTime(new Date(batch.created).toISOString()),
    describeCounts(batch.counts),
    clip(oneLine(batch.title), 50)
  ])
  if (rows.length > 0) printResult(`\nEarlier batches:\n${table(rows)}`)
})

export const diff = (flags: RenewingFlags) =>
  withDatabase(
    flags.database,
    Effect.gen(function*() {
      const { lines } = yield* Invocation
      const { batch, entries, named } = yield* select(flags.words)
      yield* renewTokens(batch, flags)
      const chosen = named ?? entries
      // A worker of this process would go on with an unfinished batch.
      const patchOf = ({ session }: BatchEntry): Effect.Effect<unknown, { readonly message: string }, Database> =>
        hasOwnPool(batch) ? readDiff(session, thisMachine()) : request(session, { type: "diff" })
      let [hasChanges, hasFailed] = [false, false]
      for (const entry of chosen.filter(mayHaveChanges)) {
        const patch = yield* Effect.result(patchOf(entry))
        if (Result.isFailure(patch)) {
          lines.say(`${shownName(entry)}: ${patch.failure.message}`)
          hasFailed = true
        } else if (patch.success !== "") {
          printResult(`${chosen.length > 1 ? `# ${shownName(entry)}\n` : ""}${String(patch.success)}`)
          hasChanges = true
        }
      }
      if (hasFailed) return yield* new Reported({ status: ExitStatus.failed })
      return hasChanges ? undefined : lines.say("Nothing has changed.")
    })
  )

const mayHaveChanges = ({ commit, hasBegun, outcome }: BatchEntry) =>
  hasBegun && (commit !== null || outcome !== "completed")

export const show = (flags: WhichFlags & { readonly json: boolean }) =>
  withDatabase(
    flags.database,
    Effect.gen(function*() {
      const [{ once }, { command, lines }] = [yield* Database, yield* Invocation]
      const { batch, entries, named } = yield* select(flags.words)
      const [entry, another] = named ?? entries
      if (!entry || another) {
        return yield* new UsageError({ message: `Name one repository, as in: ${command("show", batch, "REPO")}` })
      }
      const events = (yield* once(readLog(entry.session))).flatMap((write) => write.events)
      if (flags.json) return printJson({ id: entry.session, events })
      if (events.length > 0) printResult(transcript(events))
      return lines.say(describeEnd(entry))
    })
  )
