/** A change, file by file. Long lines wrap, since the user approves what is drawn here. */
import type { FileDiff } from "@mortise/core"
import type { ComponentChildren } from "preact"
import { memo } from "preact/compat"
import { useLayoutEffect, useMemo, useState } from "preact/hooks"
import { count, plural } from "../format.ts"
import { FilePath } from "../parts.tsx"
import { useHighlighter, WrappedLine } from "../text/Code.tsx"
import { visible } from "../text/visible.ts"
import { type Row, rowsOf } from "./diffRows.ts"

/** How many more lines or files each press of the button shows. */
export const DIFF_PAGE = 2000

const sizeOf = ({ hunks }: FileDiff) => hunks.reduce((sum, { lines }) => sum + lines.length, 0)

interface Props {
  readonly files: ReadonlyArray<FileDiff>
  /** Bounds how many lines, and how many files, show at first. */
  readonly lines: number
  /** Told what is left out, in words, or "" once nothing is. */
  readonly onUnseen?: (unseen: string) => void
}

export const DiffCard = memo(
  ({ files, lines, onUnseen }: Props) => {
    const sum = (key: "added" | "removed") => files.reduce((total, file) => total + file[key], 0)
    const [more, setMore] = useState(0)
    const hidden = files.length - lines - more
    /** By file, the lines that its button has added. */
    const [added, setAdded] = useState<Readonly<Record<number, number>>>({})
    let room = lines
    const cards = files.slice(0, lines + more).map((file, index) => {
      const first = Math.max(0, room)
      room -= sizeOf(file)
      // A button that hides only a few lines saves nothing.
      return {
        file,
        shown: first > 0 && room > -10 ? sizeOf(file) : Math.min(sizeOf(file), first + (added[index] ?? 0))
      }
    })
    const hiddenLines = cards.reduce((total, { file, shown }) => total + sizeOf(file) - shown, 0)
    const unseen = [hiddenLines > 0 && plural(hiddenLines, "line"), hidden > 0 && plural(hidden, "file")].filter(
      Boolean
    ).join(" and ")
    useLayoutEffect(() => onUnseen?.(unseen), [unseen])
    return (
      <div class="diff-card" role="group" aria-label={`Changes to ${plural(files.length, "file")}`}>
        {files.length > 1 && (
          <p class="diff-total">
            {plural(files.length, "file")} <Counts added={sum("added")} removed={sum("removed")} />
          </p>
        )}
        {cards.map((card, index) => (
          <FileCard {...card} onMore={() => setAdded({ ...added, [index]: (added[index] ?? 0) + DIFF_PAGE })} />
        ))}
        {hidden > 0 && <More hidden={hidden} noun="more file" onClick={() => setMore(more + DIFF_PAGE)} />}
      </div>
    )
  }
)

export const Counts = ({ added, removed }: Pick<FileDiff, "added" | "removed">) => (
  <span class="counts">
    {added > 0 && <span class="good">+{count(added)}</span>}
    {removed > 0 && <span class="bad">−{count(removed)}</span>}
  </span>
)

export const More = (
  { hidden, noun, onClick }: { readonly hidden: number; readonly noun: string; readonly onClick: () => void }
) => (
  <button type="button" class="more" onClick={onClick}>
    Show {hidden > DIFF_PAGE && `${count(DIFF_PAGE)} of `}
    {plural(hidden, noun)}
  </button>
)

const STATUS = { added: "New", deleted: "Deleted", moved: "Moved", modified: "Edited" }
const REMARK = { text: "", unread: "content not shown", binary: "binary file", directory: "folder", symlink: "link" }

const FileCard = (
  { file, onMore, shown }: { readonly file: FileDiff; readonly shown: number; readonly onMore: () => void }
) => (
  <section class={`diff-file ${file.status}`}>
    <header>
      <FileHeading file={file} />
    </header>
    <Hunks file={file} shown={shown} />
    {sizeOf(file) > shown && <More hidden={sizeOf(file) - shown} noun="more line" onClick={onMore} />}
  </section>
)

export const FileHeading = ({ file, remark = remarkOn(file) }: {
  readonly file: FileDiff
  readonly remark?: string | undefined
}) => (
  <>
    <span class={`tag ${file.status}`}>{STATUS[file.status]}</span>
    {file.from !== undefined && <span class="path muted">{visible(file.from)} →</span>}
    <FilePath path={file.path} />
    {remark && <span class="muted">{remark}</span>}
    <Counts {...file} />
  </>
)

const remarkOn = ({ hunks, kind, status }: FileDiff) => {
  if (kind !== "text" || hunks.length > 0 || status === "moved") return REMARK[kind]
  return status === "modified" ? "same text" : "empty file"
}

/** The first `shown` lines of a file's diff. */
export const Hunks = ({ below, file: { hunks, path }, gutter = (_, numbers) => numbers, onTap, shown }: {
  readonly file: FileDiff
  readonly shown: number
  /** What to draw in place of a row's numbers. */
  readonly gutter?: (row: Row, numbers: ComponentChildren, isFirst: boolean) => ComponentChildren
  readonly below?: (row: Row) => ComponentChildren
  /** A finger has tapped the row's code. */
  readonly onTap?: ((row: Row) => void) | undefined
}) => {
  const paint = useHighlighter()
  const drawn = useMemo(() => {
    let [room, oldEnd] = [shown, 1]
    return hunks.flatMap((hunk) => {
      if (room <= 0) return []
      const rows = rowsOf(hunk, room)
      const skipped = hunk.oldStart - oldEnd
      // Each side is code of its own, which a grammar can follow.
      const side = (absent: Row["type"]) =>
        paint(rows.filter(({ type }) => type !== absent).map(({ text }) => text), path)
      const [olds, news] = [side("added"), side("removed")]
      room -= rows.length
      oldEnd = hunk.oldStart + olds.length
      const codeOf = (row: Row) => (
        <WrappedLine
          spans={(row.newNumber === undefined
            ? olds[(row.oldNumber ?? 0) - hunk.oldStart]
            : news[row.newNumber - hunk.newStart]) ?? [row]}
          marks={row.marks.map(([start, to]) => ({ from: start, to, wrap: (text) => <mark>{text}</mark> }))}
        >
          {row.unterminated && row.type !== "context" && <span class="aside">no newline at end of file</span>}
          {row.isSameText && row.type === "added" && <span class="aside">same text; the line end may differ</span>}
        </WrappedLine>
      )
      return [{ skipped, lines: rows.map((row) => ({ row, code: codeOf(row) })) }]
    })
  }, [hunks, path, shown, paint])

  return (
    <>
      {drawn.map(({ lines, skipped }, index) => (
        <div class="code">
          {index > 0 && <div class="gap">{plural(skipped, "unchanged line")}</div>}
          {lines.map(({ code, row }, at) => [
            <div class={`row ${row.type}`} onClick={onTap && ((event) => isTap(event) && onTap(row))}>
              {gutter(row, <Numbers {...row} />, index + at === 0)}
              <span class="sign">{SIGN[row.type]}</span>
              {code}
            </div>,
            below?.(row)
          ])}
        </div>
      ))}
    </>
  )
}

const Numbers = ({ newNumber, oldNumber }: Row) => (
  <>
    <span class="number old" aria-hidden="true">{oldNumber}</span>
    <span class="number new" aria-hidden="true">{newNumber}</span>
  </>
)

/** A click with a mouse on code is the start of selecting it. */
const isTap = ({ target }: MouseEvent) =>
  matchMedia("(pointer: coarse)").matches && target instanceof Element && !target.closest("button") &&
  getSelection()?.isCollapsed !== false

const SIGN = { context: "", added: "+", removed: "−" }
