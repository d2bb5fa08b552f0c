/** The review of all that differs from a git ref. */
import { GraphError } from "@mortise/codegraph/effect"
import { Host, plural, secrecy, Workspace } from "@mortise/core"
import { Effect } from "effect"
import { refuse } from "../refusals.ts"
import type { DiffPart } from "../schemas/review.ts"
import { type Change, reviewing } from "./Change.ts"
import { diffOf } from "./diff.ts"
import { factsOf } from "./facts.ts"

interface Since {
  readonly ref?: string
}

export const diffSince = (input: Since & DiffPart) =>
  reviewing(Effect.gen(function*() {
    return { ...yield* diffOf(yield* changeSince(input), input), reverts: [] }
  }))

export const factsSince = (input: Since) =>
  reviewing(Effect.flatMap(changeSince(input), (change) => factsOf(change, 0)))

/** The command that shares these messages takes ranges too. */
const withoutRanges = (message: string) =>
  message.replace(/Give a commit, a branch, a tag or a range.*/, "Give a commit, a branch or a tag.")

const changeSince = Effect.fnUntraced(function*({ ref = "HEAD" }: Since) {
  const [{ env = process.env, programs }, { root }, { isUnlisted }] = [yield* Host, yield* Workspace, yield* secrecy]
  const { readVersionsSince } = yield* Effect.promise(() => import("@mortise/codegraph/report"))
  // Git runs outside the sandbox, so it must not be one that a command has put on the PATH.
  const read = Effect.tryPromise({
    try: () => readVersionsSince(root, ref, programs?.env() ?? env),
    catch: (error) => error
  })
  const { files, omissions } = yield* Effect.catch(
    read,
    (error) => error instanceof GraphError ? refuse("invalid", withoutRanges(error.message)) : Effect.die(error)
  )
  const listed = files.filter(({ path }) => !isUnlisted(path))
  const hidden = files.length - listed.length
  const change: Change = {
    files: listed,
    notes: [
      ...hidden > 0 ? [`Not listed: ${plural(hidden, "changed file")} in a place that is kept secret.`] : [],
      ...omissions
    ]
  }
  return change
})
