/** What git counts as the project, as data. */
import { Effect } from "effect"
import { records } from "../output.ts"
import { openRepository } from "../repository.ts"

/** The commit checked out, and the tracked and untracked files under the root. A very long list is cut. */
export const listedByGit = Effect.gen(function*() {
  const { commonFolder, gitFolder, head, read } = yield* openRepository()
  const { text } = yield* read(["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { mayCut: true })
  return { head, gitFolder, commonFolder, paths: records(text) }
})
