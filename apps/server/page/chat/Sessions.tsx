import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks"
import { api, type SessionSummary } from "../api.ts"
import { isFleet } from "../fleet/isFleet.ts"
import { useIsViewer } from "../fleet/me.ts"
import { shortName, StateMark } from "../fleet/words.tsx"
import { ago, plural } from "../format.ts"
import { type Loaded, useAction } from "../hooks.ts"
import { Icon, IconButton } from "../Icon.tsx"
import { Problem } from "../parts.tsx"
import { dropComments } from "../review/useComments.ts"
import { go, hrefOf } from "../route.ts"
import { NotifyToggle } from "./NotifyToggle.tsx"

const PAGE = 100
const AFTER_DELETING = isFleet
  ? "Changes that have not been pushed are lost."
  : "Its changes stay in your files, and can no longer be undone."

export const Sessions = ({ current, onClose, onRemoved, opening, sessions }: {
  readonly sessions: Loaded<ReadonlyArray<SessionSummary>>
  readonly current: string | undefined
  readonly opening: { readonly opener: Element | null } | undefined
  readonly onClose: () => void
  readonly onRemoved: () => void
}) => {
  const [limit, setLimit] = useState(PAGE)
  const { forget, once, problem } = useAction()
  const isViewer = useIsViewer()
  const listed = sessions.value?.filter(({ id, title }) => isFleet || title !== "" || id === current) ?? []
  const remove = async (id: string, force: boolean) => {
    const anyway = { label: "Stop it and delete it", run: () => void remove(id, true) }
    const isGone = await once(() => api.remove(id, force), { busy: anyway, jobs_running: anyway })
    if (isGone) dropComments(id)
    if (isGone && id === current) go({ view: "chat" })
    onRemoved()
  }
  const askToRemove = ({ activity, id, ...session }: SessionSummary) => {
    const title = session.title || "New session"
    const isWorking = activity !== "idle"
    const question = isWorking ? `“${title}” is still at work. Stop it and delete it?` : `Delete “${title}”?`
    if (confirm(`${question} ${AFTER_DELETING}`)) void remove(id, isWorking)
  }
  const isAnyWorking = listed.some(({ activity }) => activity !== "idle")
  const elsewhere = listed.filter(({ holder }) => holder === "other").length
  useEffect(() => forget("in_use"), [elsewhere])
  useEffect(() => isAnyWorking ? undefined : forget("busy"), [isAnyWorking])

  const nav = useRef<HTMLElement>(null)
  useLayoutEffect(() => {
    const link = (selector: string) => nav.current?.querySelector<HTMLElement>(selector)
    if (opening) (link("li a:not([aria-current])") ?? link("a"))?.focus()
  }, [opening])
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return
    onClose()
    if (opening?.opener instanceof HTMLElement) opening.opener.focus()
  }

  return (
    <>
      <div class="scrim" onClick={onClose} />
      <nav class="sessions" aria-label="Sessions" ref={nav} onKeyDown={onKeyDown}>
        {!isViewer && (
          <a class="button" href={hrefOf({ view: "chat" })} onClick={onClose}>
            <Icon name="plus" />New session
          </a>
        )}
        {problem.message === undefined ? <Problem message={sessions.error} /> : <Problem {...problem} />}
        <ul>
          {listed.slice(0, limit).map((session) => (
            <li key={session.id}>
              <a
                href={hrefOf({ view: "chat", session: session.id })}
                aria-current={session.id === current ? "page" : undefined}
                onClick={onClose}
              >
                <span class="title">{session.title || "New session"}</span>
                {session.fleet && (
                  <span class="meta">
                    <span class="gist">
                      {[shortName(session.fleet.repository), session.fleet.owner ?? []].flat().join(" · ")}
                    </span>
                  </span>
                )}
                <span class="meta">
                  <State {...session} />
                </span>
              </a>
              {(session.fleet?.access ?? "own") === "own" && (
                <IconButton
                  icon="close"
                  label={`Delete session: ${session.title}`}
                  onClick={() => askToRemove(session)}
                />
              )}
            </li>
          ))}
        </ul>
        {listed.length > limit && (
          <button type="button" class="quiet" onClick={() => setLimit(limit + PAGE)}>
            {plural(listed.length - limit, "older session")}
          </button>
        )}
        {sessions.value && listed.length === 0 && (
          <p class="hint">
            Sessions appear here, {isFleet ? "those that are shared with you" : "those from the terminal"} too.
          </p>
        )}
        {!isViewer && <NotifyToggle />}
      </nav>
    </>
  )
}

const State = ({ activity, fleet, holder, unfinished, updatedAt, waiting }: SessionSummary) => {
  if (fleet) {
    return (
      <>
        <StateMark state={fleet.state} isHeld={holder === "server"} />
        {activity === "idle" && <span class="gist">· {ago(Date.parse(updatedAt))}</span>}
      </>
    )
  }
  const [dot, words] = waiting
    ? ["asking", holder === "other" ? "Waits in the terminal" : "Waits for you"]
    : activity !== "idle"
    ? ["busy", "Working"]
    : holder === "other"
    ? ["elsewhere", "Open elsewhere"]
    : [undefined, `${unfinished ? "Cut off " : ""}${ago(Date.parse(updatedAt))}`]
  return <>{dot && <span class={`dot ${dot}`} />}{words}</>
}
