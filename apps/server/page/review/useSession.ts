/** What a review needs to know of its session. It changes far less often than the conversation does. */
import type { Item } from "@mortise/core/display"
import { useEffect, useState } from "preact/hooks"
import { follow } from "../chat/follow.ts"
import { oneLine } from "../format.ts"

export interface SessionState {
  readonly title: string
  readonly state: "opening" | "idle" | "working" | "waiting" | "elsewhere"
  /** It changes whenever the session may have changed a file or run a test. */
  readonly round: number
  readonly refusal?: string | undefined
}

const LOOKING = new Set(["read", "search", "fetch", "think"])

const stepsIn = (items: ReadonlyArray<Item>): number =>
  items.reduce((sum, item) => {
    if (item.type === "task") return sum + stepsIn(item.items)
    if (item.type === "undo") return sum + 1 + stepsIn(item.items)
    if (item.type === "call") return sum + Number(item.result !== undefined && !LOOKING.has(item.label.kind))
    // A redo takes its undo out of the list.
    return sum + (item.type === "redo" ? 2 : Number(item.type === "done" || item.type === "revert"))
  }, 0)

export const useSession = (id: string): SessionState => {
  const [session, setSession] = useState<SessionState>({ title: "", state: "opening", round: 0 })
  useEffect(() => {
    const controller = new AbortController()
    void follow(id, controller.signal, ({ refusal, status, transcript: { firstPrompt = "", items } }) => {
      let state: SessionState["state"] = status?.activity === "idle" ? "idle" : "working"
      if (status?.activity === "undo" || status?.activity === "redo") state = "idle"
      else if (status?.pending.length) state = "waiting"
      if (status?.holder === "other") state = "elsewhere"
      const next: SessionState = {
        title: oneLine(firstPrompt),
        state: status ? state : "opening",
        round: stepsIn(items),
        refusal
      }
      setSession((before) => JSON.stringify(before) === JSON.stringify(next) ? before : next)
    })
    return () => controller.abort()
  }, [id])
  return session
}
