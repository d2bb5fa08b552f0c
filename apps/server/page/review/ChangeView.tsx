/** A change's diff beside its facts, for a session's review and for the changes since a ref alike. */
import type { ReviewedDiff } from "@mortise/remote/review"
import type { ComponentChildren } from "preact"
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks"
import { Counts } from "../chat/DiffCard.tsx"
import { count, groupBy, plural } from "../format.ts"
import { useRestored, useRestoredScroll } from "../graph/visit.ts"
import { FilePath, Fold, Problem, Waiting } from "../parts.tsx"
import { hrefOf, type Route } from "../route.ts"
import { CommentBox } from "./CommentBox.tsx"
import type { Placed } from "./comments.ts"
import { Facts } from "./Facts.tsx"
import { type Acting, FileReview } from "./FileReview.tsx"
import { type Pin, pinsOf } from "./findings.tsx"
import { Reverted } from "./Revert.tsx"
import type { LoadedChange } from "./useChange.ts"

interface Props {
  readonly change: LoadedChange
  readonly route: Route
  /** What is said if no file differs. */
  readonly nothing: ComponentChildren
  readonly comments?: ReadonlyArray<Placed>
  readonly acting?: Acting
}

export const ChangeView = (props: Props) => {
  const { error, value } = props.change.diff
  // An empty list that may be out of date would say that nothing has changed.
  if (value && (error === undefined || value.total > 0)) return <Loaded {...props} diff={value} />
  return <div class="blank">{error ? <Problem message={error} /> : <Waiting>Reading the changes</Waiting>}</div>
}

const NONE: ReadonlyArray<never> = []

const Loaded = ({ acting, change, comments = NONE, diff, nothing, route }: Props & { readonly diff: ReviewedDiff }) => {
  const { areFactsCurrent, facts, showMore } = change
  const { items, notes, reverts, total } = diff
  const [filesPane, factsPane] = [useRef<HTMLDivElement>(null), useRef<HTMLElement>(null)]
  /** A narrow screen has room for one. */
  const [pane, setPane] = useRestored<"Files" | "Facts">("pane", "Files")
  const pins = usePins(change)
  const paths = useMemo(() => new Set(items.map(({ path }) => path)), [diff.version])
  const { file: _file, line: _line, ...here } = route
  const linkInDiff = useCallback(
    (file: string, line: number) => paths.has(file) ? hrefOf({ ...here, file, ...(line > 0 && { line }) }) : undefined,
    [paths]
  )

  const [jumps, setJumps] = useState(0)
  const hasLines = items.some(({ hunks, path }) => path === route.file && hunks.length > 0)
  const isFirst = useRef(true)
  useRestoredScroll(filesPane, "files", { start: () => reveal(filesPane.current, route) })
  useRestoredScroll(factsPane, "facts", { isReady: facts.value !== undefined })
  useLayoutEffect(() => {
    if (!isFirst.current && (hasLines || jumps > 0)) reveal(filesPane.current, route)
    isFirst.current = false
  }, [hasLines, jumps])
  const onClick = ({ target }: MouseEvent) => {
    const hash = target instanceof Element ? target.closest("a")?.hash : undefined
    if (hash?.startsWith(`#/${route.view}?`)) setPane("Files")
    // A link to where the address already is changes nothing by itself.
    if (hash === location.hash) setJumps(jumps + 1)
  }

  const byFile = groupBy(comments, ({ path }) => path)
  const entries = [
    ...items.map((file) => ({
      path: file.path,
      view: (
        <FileReview
          key={file.path}
          file={file}
          pins={pins.get(file.version) ?? NONE}
          comments={byFile.get(file.path) ?? NONE}
          target={file.path === route.file ? route.line ?? 0 : undefined}
          acting={acting}
          onMore={showMore}
        />
      )
    })),
    ...reverts.map((revert) => ({
      path: revert.paths[0] ?? "",
      view: acting && <Reverted key={revert.id} {...revert} {...acting.reverting} />
    }))
  ].sort((a, b) => a.path < b.path ? -1 : Number(a.path > b.path))
  const strays = [...byFile].filter(([path]) => !paths.has(path))
  const sum = (key: "added" | "removed") => items.reduce((all, file) => all + file[key], 0)
  const broken = facts.value?.broken.total ?? 0

  return (
    <div class={`change ${total === 0 ? "empty" : ""}`} data-pane={pane} onClick={onClick}>
      {total > 0 && (
        <div class="panes" role="group" aria-label="Show">
          {(["Files", "Facts"] as const).map((name) => (
            <button type="button" aria-pressed={pane === name} onClick={() => setPane(name)}>
              {name}
              {name === "Facts" && broken > 0 && <span class="tag failed">{count(broken)} broken</span>}
            </button>
          ))}
        </div>
      )}
      <div ref={filesPane} class="changed-files">
        <Problem message={change.diff.error} />
        {total === 0 ? <div class="nothing">{nothing}</div> : (
          <Fold
            class="line file-list"
            summary={
              <>
                <span class="what">
                  {items.length < total && `The first ${count(items.length)} of `}
                  {plural(total, "changed file")}
                </span>
                <Counts added={sum("added")} removed={sum("removed")} />
              </>
            }
          >
            {() => (
              <ul>
                {items.map((file) => (
                  <li key={file.path}>
                    <a href={hrefOf({ ...here, file: file.path })}>
                      <FilePath path={file.path} />
                      <Counts {...file} />
                    </a>
                  </li>
                ))}
              </ul>
            )}
          </Fold>
        )}
        {notes.map((note) => <p class="warn">{note}</p>)}
        {acting && strays.map(([path, placed]) => (
          <section key={path} class="diff-file" aria-label={path}>
            <header>
              <FilePath path={path} />
              <span class="muted">no longer changed</span>
            </header>
            {placed.map((each) => (
              <CommentBox
                key={each.comment.id}
                placed={each}
                actions={acting.comments}
                isLocked={acting.locked?.includes(each.comment.id) ?? false}
              />
            ))}
          </section>
        ))}
        {entries.map(({ view }) => view)}
        {items.length < total && <p class="hint">{plural(total - items.length, "more changed file")} not listed.</p>}
      </div>
      {total > 0 && (
        <section
          ref={factsPane}
          class="review-facts"
          aria-label="Facts"
          aria-busy={!areFactsCurrent && !facts.error}
          tabIndex={0}
        >
          <Problem message={facts.error} />
          {!areFactsCurrent && !facts.error && <Waiting>Checking the change</Waiting>}
          {facts.value && !facts.error && <Facts facts={facts.value} linkInDiff={linkInDiff} />}
        </section>
      )}
    </div>
  )
}

/** By a file's version. While the facts catch up with an edit, the other files keep theirs, so that nothing jumps. */
const usePins = ({ areFactsCurrent, diff, facts }: LoadedChange) => {
  const pins = useRef<ReadonlyMap<string, ReadonlyArray<Pin>>>(new Map())
  pins.current = useMemo(() => {
    if (!areFactsCurrent || !facts.value) return facts.error ? new Map() : pins.current
    const byPath = pinsOf(facts.value)
    return new Map(diff.value?.items.map(({ path, version }) => [version, byPath.get(path) ?? NONE]))
  }, [facts.value, facts.error, areFactsCurrent])
  return pins.current
}

/** Goes to the line if it is drawn, and otherwise to its file. */
const reveal = (body: HTMLElement | null, { file, line }: Route) => {
  const card = file === undefined ? undefined : body?.querySelector(`[data-path="${CSS.escape(file)}"]`)
  const row = card?.querySelector<HTMLElement>(`[data-place="new ${line}"]`)
  ;(row ?? card)?.scrollIntoView({ block: row ? "center" : "start" })
  ;(row ?? card?.querySelector("header"))?.focus({ preventScroll: true })
}
