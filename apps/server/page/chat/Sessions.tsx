import { useEffect, useState } from "preact/hooks"
import { api, type SessionSummary } from "../api.ts"
import { ago, plural } from "../format.ts"
import { type Loaded, useAction } from "../hooks.ts"
import { Icon, IconButton } from "../Icon.tsx"
import { Problem } from "../parts.tsx"
import { go, hrefOf } from "../route.ts"
import { NotifyToggle } from "./NotifyToggle.tsx"

const PAGE = 100

export const Sessions = ({ current, onClose, onRemoved, sessions }: {
  readonly sessions: Loaded<ReadonlyArray<SessionSummary>>
  readonly current: string | undefined
  readonly onClose: () => void
  readonly onRemoved: () => void
}) => {
  const [limit, setLimit] = useState(PAGE)
  const { forget, once, problem } = useAction()
  const listed = sessions.value?.filter(({ id, title }) => title !== "" || id === current) ?? []
  const remove = async (id: string, force: boolean) => {
    const anyway = { label: "Stop it and delete it", run: () => void remove(id, true) }
    const isGone = await once(() => api.remove(id, force), { busy: anyway, jobs_running: anyway })
    if (isGone && id === current) go({ view: "chat" })
    onRemoved()
  }
  const askToRemove = ({ activity, id, title }: SessionSummary) => {
    const isWorking = activity !== "idle"
    const question = isWorking ? `“${title}” is still at work. Stop it and delete it?` : `Delete “${title}”?`
    if (confirm(`${question} Its changes stay in your files, and can no longer be undone.`)) void remove(id, isWorking)
  }
  const isAnyWorking = listed.some(({ activity }) => activity !== "idle")
  const elsewhere = listed.filter(({ holder }) => holder === "other").length
  useEffect(() => forget("in_use"), [elsewhere])
  useEffect(() => isAnyWorking ? undefined : forget("busy"), [isAnyWorking])

  return (
    <>
      <div class="scrim" onClick={onClose} />
      <nav class="sessions" aria-label="Sessions" onKeyDown={({ key }) => key === "Escape" && onClose()}>
        <a class="button" href={hrefOf({ view: "chat" })} onClick={onClose}>
          <Icon name="plus" />New session
        </a>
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
                <span class="meta">
                  <State {...session} />
                </span>
              </a>
              <IconButton
                icon="close"
                label={`Delete session: ${session.title}`}
                onClick={() => askToRemove(session)}
              />
            </li>
          ))}
        </ul>
        {listed.length > limit && (
          <button type="button" class="quiet" onClick={() => setLimit(limit + PAGE)}>
            {plural(listed.length - limit, "older session")}
          </button>
        )}
        {sessions.value && listed.length === 0 && (
          <p class="hint">Sessions appear here, those from the terminal too.</p>
        )}
        <NotifyToggle />
      </nav>
    </>
  )
}

const State = ({ activity, holder, updatedAt, waiting }: SessionSummary) => {
  const [dot, words] = waiting
    ? ["asking", "Waits for you"]
    : activity !== "idle"
    ? ["busy", "Working"]
    : holder === "other"
    ? ["elsewhere", "Open elsewhere"]
    : [undefined, ago(Date.parse(updatedAt))]
  return <>{dot && <span class={`dot ${dot}`} />}{words}</>
}
