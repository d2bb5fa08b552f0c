import type { Snapshot } from "@mortise/core/display"
import type { RefObject } from "preact"
import { useLayoutEffect, useState } from "preact/hooks"
import type { Project } from "../../api.ts"
import { go } from "../../route.ts"
import { deliver } from "./deliver.ts"
import { type Draft, draftOf } from "./Draft.ts"

/**
 * The draft of a conversation, kept in step with its log and delivered as soon as the server's limits are known.
 * `transcript` is undefined until the log has been read. While `shown` is in sight, the address follows a new session.
 */
export const useDraft = (
  id: string | undefined,
  project: Project | undefined,
  transcript: Snapshot | undefined,
  shown: RefObject<HTMLElement | null>
): Draft => {
  const [draft] = useState(() => draftOf(id))
  const [, redraw] = useState({})
  useLayoutEffect(() => {
    let { session } = draft
    const follow = () => {
      redraw({})
      if (draft.session === session) return
      session = draft.session
      if (session === undefined || shown.current?.closest("[hidden]")) return
      go({ view: "chat", session })
      // The browser's own event comes later, and a drawing before it would give the field to another draft.
      dispatchEvent(new HashChangeEvent("hashchange"))
    }
    draft.listeners.add(follow)
    return () => void draft.listeners.delete(follow)
  }, [])
  useLayoutEffect(() => transcript && draft.see(transcript), [transcript, draft.state.outbox])
  useLayoutEffect(() => {
    if (project) void deliver(draft, project.limits["maxBodyBytes"] ?? Infinity)
  }, [project, draft.state.outbox])
  return draft
}
