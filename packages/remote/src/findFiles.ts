/** The files and folders that a few typed letters may mean. */
import { Workspace } from "@mortise/core"
import { makeFileMatcher } from "@mortise/frontend/interactive"
import { listFiles } from "@mortise/tools-files"
import { Effect } from "effect"

/** While someone types on, the project is not listed again for each letter. */
const TYPING_MS = 2000

interface Listed {
  readonly match: ReturnType<typeof makeFileMatcher>
  readonly atMs: number
  readonly query: string
}

const latest = new WeakMap<Workspace["Service"], Listed>()

export const findFiles = Effect.fnUntraced(function*(
  { limit = 20, query }: { readonly query: string; readonly limit?: number },
  isHidden: (path: string) => boolean
) {
  const workspace = yield* Workspace
  let listed = latest.get(workspace)
  if (!listed || Date.now() - listed.atMs > TYPING_MS || query === listed.query || !query.startsWith(listed.query)) {
    const paths = (yield* listFiles(".")).filter((path) => !isHidden(path))
    listed = { match: makeFileMatcher(paths), atMs: Date.now(), query }
    latest.set(workspace, listed)
  }
  return { items: listed.match(query, limit) }
})
