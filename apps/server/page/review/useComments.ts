/** A session's unsent comments. All tabs share them and they outlast the tabs, as does a message whose answer has not come. */
import type { ReviewedFile } from "@mortise/remote/review"
import { useEffect, useMemo, useRef, useState } from "preact/hooks"
import { api } from "../api.ts"
import { draftOf } from "../chat/compose/Draft.ts"
import { newId } from "../chat/compose/images.ts"
import { shared } from "../chat/kept.ts"
import { onContact } from "../contact.ts"
import { useAction } from "../hooks.ts"
import { isRefusal } from "../refusals.ts"
import { anchorAt, type Comment, messageOfComments, type Placed, type Side } from "./comments.ts"

interface Kept {
  readonly comments: ReadonlyArray<Comment>
  /** It may have arrived, so it can only be sent again as it is, under its key. */
  readonly sending?: { readonly key: string; readonly text: string; readonly ids: ReadonlyArray<string> } | undefined
}

/** The same object for as long as the view is open. */
export interface CommentActions {
  /** The comment that has the keyboard, which it takes along when its line moves. */
  readonly typing: { id?: string | undefined; caret?: number | undefined }
  begin(file: ReviewedFile, side: Side, line: number): void
  edit(id: string, text: string): void
  remove(id: string): void
}

const keyOf = (session: string) => `comments.${session}`

export const dropComments = (session: string): void => shared.set(keyOf(session), undefined)

export const hasText = ({ text }: Comment): boolean => text.trim() !== ""

export const useComments = (session: string) => {
  const read = (): Kept => shared.get(keyOf(session)) as Kept | undefined ?? { comments: [] }
  const [kept, show] = useState(read)
  const latest = useRef(kept)
  const isOpen = useRef(true)
  const [sent, setSent] = useState<{ readonly count: number; readonly steered: boolean }>()
  const { forget, isBusy, once, problem } = useAction()

  const change = (next: Partial<Kept>) => {
    latest.current = { ...latest.current, ...next }
    const { comments, sending } = latest.current
    const written = comments.filter(hasText)
    shared.set(keyOf(session), written.length > 0 ? { comments: written, sending } : undefined)
    show(latest.current)
  }

  const actions = useMemo((): CommentActions => ({
    typing: {},
    begin(file, side, line) {
      const [id, anchor] = [newId(), anchorAt(file, side, line)]
      if (!anchor) return
      Object.assign(actions.typing, { id, caret: undefined })
      setSent(undefined)
      change({
        comments: [...latest.current.comments.filter(hasText), { id, path: file.path, side, anchor, text: "" }]
      })
    },
    edit: (id, text) =>
      change({ comments: latest.current.comments.map((each) => each.id === id ? { ...each, text } : each) }),
    remove: (id) => change({ comments: latest.current.comments.filter((each) => each.id !== id) })
  }), [])

  const deliver = async (sending: NonNullable<Kept["sending"]>, { isFirstTry }: { readonly isFirstTry: boolean }) => {
    change({ sending })
    // "Plan first" may have been ticked in the chat.
    const { planning } = draftOf(session).state
    const prompt = { text: sending.text, key: sending.key, steer: true, ...(planning !== undefined && { planning }) }
    const accepted = await api.prompt(session, prompt).catch(
      (failure) => {
        const isSurelyUnsent = isFirstTry && !isRefusal(failure, "unreachable", "internal", "stopping")
        if (isSurelyUnsent) change({ sending: undefined })
        throw failure
      }
    )
    if (accepted.dropped) {
      change({ sending: undefined })
      throw new Error("The comments did not reach the agent. The chat says why.")
    }
    // The view may have been left and opened again meanwhile, and more written there.
    const all = isOpen.current ? latest.current.comments : read().comments
    change({ sending: undefined, comments: all.filter(({ id }) => !sending.ids.includes(id)) })
    setSent({ count: sending.ids.length, steered: accepted.steered })
  }
  const resend = () => {
    const { sending } = latest.current
    if (sending) void once(() => deliver(sending, { isFirstTry: false }))
  }
  const send = (placed: ReadonlyArray<Placed>) => {
    if (latest.current.sending) return resend()
    const sending = { key: newId(), text: messageOfComments(placed), ids: placed.map(({ comment }) => comment.id) }
    void once(() => deliver(sending, { isFirstTry: true }))
  }
  useEffect(() => {
    resend()
    const stop = onContact(resend)
    const followOtherTabs = () => {
      const { comments, sending } = read()
      const isOnlyHere = (own: Comment) => !hasText(own) && !comments.some(({ id }) => id === own.id)
      latest.current = { comments: [...comments, ...latest.current.comments.filter(isOnlyHere)], sending }
      show(latest.current)
    }
    const onStorage = ({ key }: StorageEvent) => key?.endsWith(keyOf(session)) && followOtherTabs()
    addEventListener("storage", onStorage)
    return () => {
      stop()
      removeEventListener("storage", onStorage)
      isOpen.current = false
    }
  }, [])

  /** Gives up on the message whose answer never came. */
  const discard = () =>
    change({ comments: kept.comments.filter(({ id }) => !kept.sending?.ids.includes(id)), sending: undefined })
  return { ...kept, actions, sent, send, discard, isBusy, problem, forget }
}
