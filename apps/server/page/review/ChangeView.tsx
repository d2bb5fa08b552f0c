/** A change's diff beside its facts, for a session's review and for the changes since a ref alike. */
import type { ReviewedDiff } from "@mortise/remote/review"
import type { ComponentChildren } from "preact"
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks"
import { Counts } from "../chat/DiffCard.tsx"
import { count, groupBy, plural } from "../format.ts"
import { FilePath, Fold, Problem, Waiting } from "../parts.tsx"
import { hrefOf, type Route } from "../route.ts"
import { CommentBox } from "./CommentBox.tsx"
import type { Placed } from "./comments.ts"
import { Facts } from "./Facts.tsx"
import { type Acting, FileReview } from "./FileReview.tsx"
import { pinsOf } from "./findings.tsx"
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
  if (value && error === undefined) return <Loaded {...props} diff={value} />
  return <div class="blank">{error ? <Problem message={error} /> : <Waiting>Reading the changes</Waiting>}</div>
}

const NONE: ReadonlyArray<never> = []

const Loaded = ({ acting, change, comments = NONE, diff, nothing, route }: Props & { readonly diff: ReviewedDiff }) => {
  const { areFactsCurrent, facts, showMore } = change
  const { items, notes, reverts, total } = diff
  const body = useRef<HTMLDivElement>(null)
  /** A narrow screen has room for one. */
  const [pane, setPane] = useState<"Files" | "Facts">("Files")
  const pins = useMemo(() => areFactsCurrent && facts.value ? pinsOf(facts.value) : undefined, [
    facts.value,
    areFactsCurrent
  ])
  const paths = useMemo(() => new Set(items.map(({ path }) => path)), [diff.version])
  const { file: _file, line: _line, ...here } = route
  const linkInDiff = useCallback(
    (file: string, line: number) => paths.has(file) ? hrefOf({ ...here, file, ...(line > 0 && { line }) }) : undefined,
    [paths]
  )

  const [jumps, setJumps] = useState(0)
  const hasLines = items.some(({ hunks, path }) => path === route.file && hunks.length > 0)
  useLayoutEffect(() => route.file === undefined ? undefined : setPane("Files"), [route.file, route.line, jumps])
  useLayoutEffect(() => reveal(body.current, route), [route.file, route.line, hasLines, jumps, pane])
  // A link to where the address already is changes nothing by itself.
  const onClick = ({ target }: MouseEvent) => {
    if (target instanceof Element && target.closest("a")?.hash === location.hash) setJumps(jumps + 1)
  }

  const byFile = groupBy(comments, ({ path }) => path)
  const entries = [
    ...items.map((file) => ({
      path: file.path,
      view: (
        <FileReview
          key={file.path}
          file={file}
          pins={pins?.get(file.path) ?? NONE}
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
    <div ref={body} class={`change ${total === 0 ? "empty" : ""}`} data-pane={pane} onClick={onClick}>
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
      <div class="changed-files">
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
        <section class="review-facts" aria-label="Facts" aria-busy={!areFactsCurrent && !facts.error} tabIndex={0}>
          <Problem message={facts.error} />
          {!areFactsCurrent && !facts.error && <Waiting>Checking the change</Waiting>}
          {facts.value && !facts.error && <Facts facts={facts.value} linkInDiff={linkInDiff} />}
        </section>
      )}
    </div>
  )
}

/** Goes to the line if it is drawn, and otherwise to its file. */
const reveal = (body: HTMLElement | null, { file, line }: Route) => {
  const card = file === undefined ? undefined : body?.querySelector(`[data-path="${CSS.escape(file)}"]`)
  const row = card?.querySelector<HTMLElement>(`[data-place="new ${line}"]`)
  ;(row ?? card)?.scrollIntoView({ block: row ? "center" : "start" })
  ;(row ?? card?.querySelector("header"))?.focus({ preventScroll: true })
}
