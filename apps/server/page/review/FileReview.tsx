/** One changed file, with the facts and the comments at their lines. */
import type { ReviewedFile } from "@mortise/remote/review"
import type { ComponentChildren, TargetedKeyboardEvent } from "preact"
import { memo } from "preact/compat"
import { useState } from "preact/hooks"
import { FileHeading, Hunks, More } from "../chat/DiffCard.tsx"
import type { Row } from "../chat/diffRows.ts"
import { count, plural } from "../format.ts"
import { IconButton } from "../Icon.tsx"
import { CommentBox } from "./CommentBox.tsx"
import type { Placed, Side } from "./comments.ts"
import { type Pin, PinView } from "./findings.tsx"
import { Revert, type Reverting } from "./Revert.tsx"
import { linesIn, MAX_LINES } from "./useChange.ts"
import type { CommentActions } from "./useComments.ts"

/** What can be done to the files of a session. */
export interface Acting {
  readonly comments: CommentActions
  /** The comments that are on their way. */
  readonly locked: ReadonlyArray<string> | undefined
  readonly reverting: Reverting
}

interface Props {
  readonly file: ReviewedFile
  readonly pins: ReadonlyArray<Pin>
  readonly comments: ReadonlyArray<Placed>
  /** The line that the address names, or 0 for the whole file. */
  readonly target: number | undefined
  readonly acting: Acting | undefined
  readonly onMore: (file: ReviewedFile) => void
}

const placeOf = ({ newNumber, oldNumber = 0 }: Row): readonly [Side, number] =>
  newNumber === undefined ? ["old", oldNumber] : ["new", newNumber]

const Card = ({ acting, comments, file, onMore, pins, target }: Props) => {
  const [isFolded, setFolded] = useState(false)
  const shown = linesIn(file)
  const isDrawn = ({ line }: Pin) =>
    file.hunks.some(({ lines, newStart }) =>
      line >= newStart && line < newStart + lines.filter(({ type }) => type !== "removed").length
    )
  const box = (placed: Placed) =>
    acting && (
      <CommentBox
        key={placed.comment.id}
        placed={placed}
        actions={acting.comments}
        isLocked={acting.locked?.includes(placed.comment.id) ?? false}
      />
    )
  const below = ({ newNumber, oldNumber }: Row): ComponentChildren => [
    ...pins.filter(({ line }) => line === newNumber).map((pin) => <PinView pin={pin} />),
    ...comments.filter(({ comment, line = 0 }) => line === (comment.side === "old" ? oldNumber : newNumber)).map(box)
  ]
  const begin = (row: Row) => acting?.comments.begin(file, ...placeOf(row))
  const gutter = (row: Row, numbers: ComponentChildren, isFirst: boolean) => {
    const [side, line] = placeOf(row)
    const shared = {
      "data-place": `${side} ${line}`,
      class: `gutter ${side === "new" && line === target ? "target" : ""}`
    }
    if (!acting) return <span {...shared} tabIndex={-1}>{numbers}</span>
    return (
      <button
        type="button"
        {...shared}
        tabIndex={isFirst ? 0 : -1}
        aria-description={row.text}
        onClick={() => begin(row)}
      >
        <span class="spoken">{`Comment on ${side === "old" ? "removed line" : "line"} ${line}`}</span>
        {numbers}
      </button>
    )
  }

  return (
    <section
      class={`diff-file ${file.status}`}
      aria-label={file.path}
      data-path={file.path}
      style={{ "--digits": digitsIn(file) }}
      onKeyDown={stepThroughLines}
    >
      <header tabIndex={-1}>
        <IconButton
          icon="forward"
          label={`The diff of ${file.path}`}
          aria-expanded={!isFolded}
          disabled={file.lines + pins.length + comments.length === 0}
          onClick={() => setFolded(!isFolded)}
        />
        <div class="heading">
          <FileHeading file={file} remark={remarkOn(file)} />
        </div>
        {acting && <Revert file={file} {...acting.reverting} />}
      </header>
      {!isFolded && (
        <>
          {pins.filter((pin) => !isDrawn(pin)).map((pin) => <PinView pin={pin} isApart />)}
          {comments.filter(({ line }) => line === undefined).map(box)}
          <Hunks file={file} shown={shown} gutter={gutter} below={below} onTap={acting && begin} />
          {shown < Math.min(file.lines, MAX_LINES) && (
            <More hidden={file.lines - shown} noun={shown > 0 ? "more line" : "line"} onClick={() => onMore(file)} />
          )}
          {shown >= MAX_LINES && shown < file.lines && (
            <p class="gap">{plural(file.lines - shown, "more line")} not shown, past the first {count(MAX_LINES)}</p>
          )}
        </>
      )}
    </section>
  )
}

/** Typing in one comment draws only its own file again. */
export const FileReview = memo(Card, (a, b) => {
  const isSameComment = ({ comment, line }: Placed, index: number) =>
    comment === b.comments[index]?.comment && line === b.comments[index].line
  return a.file === b.file && a.pins === b.pins && a.target === b.target && a.acting === b.acting &&
    a.comments.length === b.comments.length && a.comments.every(isSameComment)
})

/** Of the highest line number that is drawn. */
const digitsIn = ({ hunks }: ReviewedFile) => {
  const { lines = [], newStart = 0, oldStart = 0 } = hunks.at(-1) ?? {}
  return Math.max(3, `${Math.max(oldStart, newStart) + lines.length}`.length)
}

const remarkOn = ({ author, isSecret, kind, lineEnds, lines, status }: ReviewedFile) => {
  if (isSecret) return "not shown, since it may hold credentials"
  if (lineEnds) return lines > 0 ? "line ends changed too" : "only line ends changed"
  if (kind === "unread") return status === "moved" ? "" : "too large to compare, or no copy was kept"
  if (kind !== "text") return undefined
  if (author === "mixed") return "also edited outside this session"
  if (lines > 0 || status === "moved") return ""
  return status === "modified" ? "same text, but another mode or encoding" : "empty file"
}

/** A file's lines are one stop for Tab, and the arrow keys move among them. */
const stepThroughLines = (event: TargetedKeyboardEvent<HTMLElement>) => {
  if (!(event.target instanceof HTMLElement) || !event.target.matches("button.gutter")) return
  const all = [...event.currentTarget.querySelectorAll<HTMLElement>("button.gutter")]
  const at = all.indexOf(event.target)
  const steps: Partial<Record<string, number>> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }
  const next = all[steps[event.key] ?? -1]
  if (!next) return
  event.preventDefault()
  next.focus()
}
