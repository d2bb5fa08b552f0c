/** One unsent comment. It is kept as it is typed, so there is nothing to save. */
import { useLayoutEffect, useRef } from "preact/hooks"
import { IconButton } from "../Icon.tsx"
import { visible } from "../text/visible.ts"
import type { Placed } from "./comments.ts"
import { type CommentActions, hasText } from "./useComments.ts"

export const CommentBox = ({ actions, isLocked, placed: { comment, line, path } }: {
  readonly placed: Placed
  readonly actions: CommentActions
  /** It is on its way. */
  readonly isLocked: boolean
}) => {
  const { anchor, id, side, text } = comment
  const { typing } = actions
  const field = useRef<HTMLTextAreaElement>(null)
  const where = `${side === "old" ? "removed line" : "line"} ${line ?? anchor.number}`

  useLayoutEffect(() => {
    const element = field.current
    if (!element || typing.id !== id || document.activeElement === element) return
    element.focus()
    if (typing.caret !== undefined) element.setSelectionRange(typing.caret, typing.caret)
  }, [line, path])
  // An element that is only being moved loses the keyboard too, and has it again by then.
  const onBlur = ({ currentTarget: element }: { readonly currentTarget: HTMLTextAreaElement }) =>
    setTimeout(() => {
      if (typing.id === id && element.isConnected && document.activeElement !== element) typing.id = undefined
    })
  const leave = (isRemoved: boolean) => {
    const card = field.current?.closest("section")
    const back = card?.querySelector<HTMLElement>(`[data-place="${side} ${line}"]`) ?? card?.querySelector("header")
    typing.id = undefined
    back?.focus()
    if (isRemoved) actions.remove(id)
  }

  return (
    <div class="comment">
      {line === undefined && (
        <p class="hint">
          This was {where}, and is no longer in the diff: <code>{visible(anchor.code.trim())}</code>
        </p>
      )}
      <textarea
        ref={field}
        aria-label={`Your comment on ${where} of ${path}`}
        placeholder="What should the agent know or change here?"
        rows={Math.min(8, Math.max(2, text.split("\n").length))}
        readOnly={isLocked}
        value={text}
        onFocus={() => (typing.id = id)}
        onBlur={onBlur}
        onInput={({ currentTarget }) => {
          typing.caret = currentTarget.selectionEnd
          actions.edit(id, currentTarget.value)
        }}
        onKeyDown={(event) => {
          const isDone = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey))
          if (!isDone || event.isComposing) return
          event.preventDefault()
          leave(!hasText(comment))
        }}
      />
      <IconButton icon="close" label="Delete the comment" disabled={isLocked} onClick={() => leave(true)} />
    </div>
  )
}
