/** `mortise batch run`. */
import { plural } from "@mortise/core"
import {
  createBatch,
  Database,
  type NewBatch,
  replaceCredentials,
  type Repository,
  setLimits,
  withoutDuplicates
} from "@mortise/fleet"
import { findUser } from "@mortise/fleet/team"
import { taskUntil } from "@mortise/frontend"
import { oneLine } from "@mortise/tui/text"
import { Effect } from "effect"
import { createHash } from "node:crypto"
import * as Fs from "node:fs"
import type { RunFlags } from "../../commands/batch.ts"
import { placeOf } from "../../commands/settings.ts"
import { UsageError } from "../../exit.ts"
import { readPipedInput } from "../../stdin.ts"
import { follow } from "./follow.ts"
import { Invocation, shortId, withDatabase } from "./open.ts"
import { checkMachine } from "./ownWorker.ts"
import { endWith, report } from "./report.ts"
import { isStandardInput, readReposFile } from "./reposFile.ts"
import { storedFlags } from "./settings.ts"
import { closeList } from "./tokens.ts"

const PARALLEL = { local: 4, team: 32 }
const MAX_NAMED = 10

const findOwner = (name: string) =>
  Effect.catchIf(
    findUser(name),
    (error) => "error" in error,
    ({ message }) => new UsageError({ message: `${message} --owner names a user of the fleet that --database gives.` })
  )

export const run = Effect.fnUntraced(function*(flags: RunFlags) {
  const { branch, maxCost: budget, parallel, push, until } = flags
  const stored = yield* storedFlags(flags)
  const listed = yield* readReposFile(flags.repos, (yield* placeOf(flags)).cwd)
  const repositories = withoutDuplicates(listed)
  const task = yield* readPrompt(flags)
  // The limits and the tokens may differ when the same command is given again.
  const places = repositories.map(({ ref, repository, typed }) => [typed, repository, ref])
  const key = createHash("sha256").update(JSON.stringify([task, until, branch, push, stored, places])).digest("hex")

  const start = Effect.gen(function*() {
    const [{ once }, { isLocal, lines }] = [yield* Database, yield* Invocation]
    const batch: NewBatch = {
      owner: flags.owner === undefined ? null : (yield* once(findOwner(flags.owner))).name,
      ...task,
      until,
      repositories,
      branch,
      budget,
      parallel: parallel ?? (isLocal ? PARALLEL.local : PARALLEL.team),
      settings: { ...stored, ...closeList(flags.repos, listed), push, expand: true, isUnattended: isLocal },
      hasOwnPool: isLocal,
      key
    }
    if (isLocal) yield* checkMachine(batch.settings, budget)
    const { id, isNew } = yield* once(createBatch(batch))
    if (isNew) {
      const repeated = listed.length - repositories.length
      const leftOut = repeated > 0 ? ` Left out: ${plural(repeated, "line")} that named one again.` : ""
      lines.say(`Batch ${shortId({ id })}: ${plural(repositories.length, "repository", "repositories")}.${leftOut}`)
      yield* noteUncommitted(repositories)
    } else {
      lines.say(`Going on with batch ${shortId({ id })}, which this command began earlier.`)
      yield* once(setLimits(id, { budget, parallel }))
      yield* once(replaceCredentials("batch", id, repositories))
    }
    const end = yield* follow(id)
    yield* report(end, flags.json)
    yield* endWith(end.entries)
  })
  yield* withDatabase(flags.database, start)
})

const readPrompt = Effect.fnUntraced(function*({ prompt = "", repos, until }: RunFlags) {
  if (until?.trim() === "") {
    return yield* new UsageError({ message: '--until needs a command, as in --until "npm test".' })
  }
  const parts = [prompt, isStandardInput(repos) ? "" : yield* readPipedInput].filter((part) => part.trim() !== "")
  const [first, material] = parts
  if (first !== undefined) return { prompt: first, material }
  if (until !== undefined) return { prompt: taskUntil(until) }
  return yield* new UsageError({ message: "The prompt is empty. Give a task after -p, or pipe one in." })
})

const noteUncommitted = Effect.fnUntraced(function*(repositories: ReadonlyArray<Repository>) {
  const checkouts = repositories.filter(({ ref, repository }) =>
    ref === null && repository.startsWith("/") && Fs.existsSync(`${repository}/.git`)
  )
  if (checkouts.length === 0) return
  const { hasUncommitted } = yield* Effect.promise(() => import("@mortise/codegraph/git"))
  const isChanged = ({ repository }: Repository) => Effect.promise(() => hasUncommitted(repository, process.env))
  const changed = yield* Effect.forEach(checkouts, isChanged, { concurrency: 4 })
  const names = checkouts.filter((_, index) => changed[index]).map(({ typed }) => oneLine(typed))
  if (names.length === 0) return
  const others = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : ""
  const { lines } = yield* Invocation
  lines.say(`The clones lack the uncommitted changes in ${names.slice(0, MAX_NAMED).join(", ")}${others}.`)
})
