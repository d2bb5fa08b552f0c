/** Loads a change's diff and its facts, and follows the files. */
import type { ReviewedDiff, ReviewedFile, ReviewFacts } from "@mortise/remote/review"
import { useCallback, useRef } from "preact/hooks"
import { api, type Subject } from "../api.ts"
import { DIFF_PAGE } from "../chat/DiffCard.tsx"
import { type FromFiles, useFromFiles } from "../files.ts"
import { useRestored } from "../graph/visit.ts"

export interface LoadedChange {
  readonly diff: FromFiles<ReviewedDiff>
  readonly facts: FromFiles<ReviewFacts>
  /** Whether the facts are about the very diff that is shown. */
  readonly areFactsCurrent: boolean
  /** The same function for as long as the view is open. */
  readonly showMore: (file: ReviewedFile) => void
}

export const MAX_LINES = 50_000

export const linesIn = ({ hunks }: ReviewedFile): number => hunks.reduce((sum, { lines }) => sum + lines.length, 0)

/**
 * `subject` must stay the same. A new `round` loads both anew. `needed` has the files whose lines must be there, even if
 * the list leaves them out, with how many.
 */
export const useChange = (
  subject: Subject,
  { needed, round }: { readonly needed: ReadonlyArray<readonly [string, number]>; readonly round?: unknown }
): LoadedChange => {
  const [opened, setOpened] = useRestored<ReadonlyArray<readonly [string, number]>>("opened", [])
  const open = useRef<LoadedChange["showMore"]>(() => {})
  open.current = (file) => setOpened([...opened, [file.path, linesIn(file) + DIFF_PAGE]])
  const showMore = useCallback((file: ReviewedFile) => open.current(file), [])
  /** An unchanged file stays the same object, so that it is neither fetched nor drawn again. */
  const known = useRef(new Map<string, ReviewedFile>())
  const wantedOf = ({ from, lines, path }: ReviewedFile) => {
    const wishes = [...opened, ...needed].filter(([each]) => each === path || each === from)
    return Math.min(lines, MAX_LINES, Math.max(0, ...wishes.map(([, count]) => count)))
  }
  const complete = async (listed: ReviewedFile, signal: AbortSignal) => {
    const old = known.current.get(listed.path)
    // What is open stays open when the file changes.
    const lines = Math.max(wantedOf(listed), old && linesIn(old) > 0 ? Math.max(linesIn(old), DIFF_PAGE) : 0)
    const isEnough = (file: ReviewedFile) => linesIn(file) >= Math.min(lines, listed.lines)
    const isSame = old?.version === listed.version && old.author === listed.author && old.isSecret === listed.isSecret
    if (isSame && isEnough(old) && linesIn(old) >= linesIn(listed)) return old
    if (isEnough(listed)) return listed
    return (await api.diff(subject, { path: listed.path, lines: `${lines}` }, signal)).items[0] ?? listed
  }

  const lacking = useRef("")
  const lacks = [...known.current.values()].filter((file) => linesIn(file) < wantedOf(file))
  if (lacks.length > 0) lacking.current = lacks.map((file) => `${file.path} ${wantedOf(file)}`).join("\n")

  const diff = useFromFiles(async (signal) => {
    const listed = await api.diff(subject, {}, signal)
    const items = await Promise.all(listed.items.map((file) => complete(file, signal)))
    if (!signal.aborted) known.current = new Map(items.map((file) => [file.path, file]))
    return { ...listed, items }
  }, [round, lacking.current])
  const facts = useFromFiles((signal) => api.facts(subject, signal), [round])
  return { diff, facts, areFactsCurrent: facts.value?.version === diff.value?.version, showMore }
}
