/** Tells the user, while the page is out of sight, that a session waits for them or that its run has ended. */
import { useEffect, useRef, useState } from "preact/hooks"
import type { SessionSummary } from "../api.ts"
import { go } from "../route.ts"
import { shared } from "./kept.ts"

const [WANTED, TOLD] = ["notify", "told"]
const MAX_TOLD = 100

/** Browsers offer them only to https and to this machine. */
export const canNotify = isSecureContext && "Notification" in window

export const isNotifying = (): boolean =>
  canNotify && Notification.permission === "granted" && shared.get(WANTED) === true

/** Asks the browser, so it is for a click only. */
export const setNotifying = async (isWanted: boolean): Promise<void> =>
  shared.set(WANTED, isWanted && await Notification.requestPermission() === "granted")

const isInSight = () => !document.hidden && document.hasFocus()

interface News {
  readonly session: SessionSummary
  /** The same in every tab. */
  readonly tag: string
  readonly words: string
}

const newsOf = (before: SessionSummary | undefined, session: SessionSummary): News | undefined => {
  const { activity, holder, id, unfinished, updatedAt, waiting, waitingFor = "" } = session
  if (waiting && !(before?.waiting && before.waitingFor === session.waitingFor)) {
    const words = holder === "other" ? "Mortise waits for you in the terminal" : "Mortise waits for you"
    return { session, tag: `${id}/waits/${waitingFor || updatedAt}`, words }
  }
  const hasEnded = before?.activity === "run" && activity === "idle"
  const words = unfinished ? "Mortise's run was cut off" : "Mortise has ended its run"
  return hasEnded ? { session, tag: `${id}/ended/${updatedAt}`, words } : undefined
}

/** The first tab to learn of it tells it, or has it in sight. If two do at once, the tag makes one notification of theirs. */
const tell = ({ session, tag, words }: News) => {
  const told = shared.get(TOLD) as ReadonlyArray<string> | undefined ?? []
  if (told.includes(tag)) return
  shared.set(TOLD, [...told.slice(-MAX_TOLD), tag])
  if (isInSight() || !isNotifying()) return
  try {
    const notification = new Notification(words, { body: session.title, tag, icon: "icon.svg" })
    notification.addEventListener("click", () => {
      window.focus()
      go({ view: "chat", session: session.id })
      notification.close()
    })
    return notification
  } catch {
    // Chrome on Android leaves them to service workers. The title still has its mark.
  }
}

/** Gives whether there is news that the user has not been back to see. */
export const useNotices = (sessions: ReadonlyArray<SessionSummary> | undefined): boolean => {
  const known = useRef<ReadonlyMap<string, SessionSummary>>(undefined)
  const shown = useRef(new Map<string, Notification | undefined>()).current
  const [hasNews, setNews] = useState(false)

  useEffect(() => {
    if (!sessions) return
    const before = known.current
    known.current = new Map(sessions.map((session) => [session.id, session]))
    if (!before) return
    for (const session of sessions) {
      const earlier = before.get(session.id)
      const news = newsOf(earlier, session)
      if (news || (earlier?.waiting && !session.waiting)) shown.get(session.id)?.close()
      if (!news) continue
      shown.set(session.id, tell(news))
      if (!session.waiting && !isInSight()) setNews(true)
    }
  }, [sessions])

  useEffect(() => {
    const onReturn = () => isInSight() && setNews(false)
    addEventListener("focus", onReturn)
    document.addEventListener("visibilitychange", onReturn)
    return () => {
      removeEventListener("focus", onReturn)
      document.removeEventListener("visibilitychange", onReturn)
    }
  }, [])
  return hasNews
}
