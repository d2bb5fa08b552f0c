/** The tokens in a list of repositories. */
import { Database, replaceCredentials, type Repository } from "@mortise/fleet"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { placeOf, type SettingFlags } from "../../commands/settings.ts"
import { UsageError } from "../../exit.ts"
import { shortId } from "./open.ts"
import { isStandardInput, readReposFile } from "./reposFile.ts"

/** A file that holds a token is closed to the batch's sessions. */
export const closeList = (file: string, repositories: ReadonlyArray<Repository>) => {
  const holdsToken = !isStandardInput(file) && repositories.some(({ credential }) => credential !== null)
  return holdsToken && Fs.statSync(file, { throwIfNoEntry: false })?.isFile()
    ? { closedPaths: [Path.resolve(file)] }
    : {}
}

/** Takes the batch's tokens from `--repos`, if that is given. */
export const renewTokens = Effect.fnUntraced(
  function*(batch: { readonly id: string }, flags: SettingFlags & { readonly repos: string | undefined }) {
    if (flags.repos === undefined) return {}
    const { once } = yield* Database
    const repositories = yield* readReposFile(flags.repos, (yield* placeOf(flags)).cwd)
    if ((yield* once(replaceCredentials("batch", batch.id, repositories))) === 0) {
      return yield* new UsageError({
        message: `--repos gives new tokens, and names none of the repositories of batch ${shortId(batch)}.`
      })
    }
    return closeList(flags.repos, repositories)
  }
)
