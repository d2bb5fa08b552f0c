/** The files in which the working tree differs from a commit, as data. */
import { Paths, secrecy } from "@mortise/core"
import { Effect } from "effect"
import { records, refuse } from "../output.ts"
import { headOrEmpty, resolveCommit } from "../refs.ts"
import { openRepository } from "../repository.ts"
import { readBlob } from "./readBlob.ts"

const MAX_READ_FILES = 1000

/**
 * Staged, unstaged and untracked files, less secret ones. A rename is a deletion and a new file. `before` is read for
 * the paths that `wanted` accepts. "REF..." compares with where the branch left REF.
 */
export const changedSince = Effect.fnUntraced(function*(ref: string, wanted: (path: string) => boolean) {
  const repository = yield* openRepository()
  const { read } = repository
  const [, name = ref, fork] = /^(.+?)(\.\.\.(?:HEAD)?)$/.exec(ref) ?? []
  const commit = name === "HEAD" ? yield* headOrEmpty(repository) : yield* resolveCommit(repository, name)
  const hint = "The two have no common ancestor here. Fetch more history, or leave the dots out."
  const base = fork ? (yield* read(["merge-base", commit, "HEAD"], { hint })).text.trim() : commit

  // Counting lines makes git compare contents, so a file that was only touched is left out.
  const counted = yield* read(["diff-index", "--numstat", "-z", "--no-renames", "--relative", base, "--", "."])
  const tracked = new Set(records(counted.text).map((record) => record.replace(/^\S+\t\S+\t/, "")))
  const untracked = records((yield* read(["ls-files", "-z", "--others", "--exclude-standard"])).text)
  const { isUnsearched } = yield* secrecy
  const paths = [...new Set([...tracked, ...untracked])].filter((path) => !isUnsearched(path)).sort(Paths.compare)
  const toRead = new Set(paths.filter((path) => tracked.has(path) && wanted(path)))
  if (toRead.size > MAX_READ_FILES) {
    return yield* refuse(`${toRead.size} source files differ, and the limit is ${MAX_READ_FILES}. Give a nearer ref.`)
  }
  return yield* Effect.forEach(
    paths,
    Effect.fnUntraced(function*(path) {
      return { path, before: toRead.has(path) ? yield* readBlob(repository, base, path) : undefined }
    }),
    { concurrency: 4 }
  )
})
