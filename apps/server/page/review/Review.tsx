/** All that one session changed. The user can revert a file, and send the agent comments on lines. */
import type { ReviewedFile } from "@mortise/remote/review"
import { useEffect, useMemo, useRef, useState } from "preact/hooks"
import { api } from "../api.ts"
import { DIFF_PAGE } from "../chat/DiffCard.tsx"
import { useIsViewer } from "../fleet/me.ts"
import { plural } from "../format.ts"
import { useAction } from "../hooks.ts"
import { Icon, Spinner } from "../Icon.tsx"
import { Problem, Waiting } from "../parts.tsx"
import { hrefOf, type Route } from "../route.ts"
import { ChangeView } from "./ChangeView.tsx"
import { place } from "./comments.ts"
import type { Acting } from "./FileReview.tsx"
import { Frame } from "./Frame.tsx"
import { useChange } from "./useChange.ts"
import { hasText, useComments } from "./useComments.ts"
import { type SessionState, useSession } from "./useSession.ts"

export const Review = ({ id, route }: { readonly id: string; readonly route: Route }) => {
  const session = useSession(id)
  const { refusal, state, title } = session
  return (
    <Frame route={route}>
      <header class="bar">
        <a
          class="button quiet square"
          href={hrefOf({ view: "chat", session: id })}
          aria-label="Back to the chat"
          title="Back to the chat"
        >
          <Icon name="back" />
        </a>
        <h1>
          Review {title && <span class="muted">{title}</span>}
        </h1>
      </header>
      {refusal === undefined && state !== "opening"
        ? <Opened id={id} route={route} session={session} />
        : <div class="blank">{refusal ? <Problem message={refusal} /> : <Waiting>Opening the session</Waiting>}</div>}
    </Frame>
  )
}

const OBSTACLES: Partial<Record<SessionState["state"], string>> = {
  working: "The agent is at work. Comments reach it at its next step, and files can be reverted once it has stopped.",
  waiting: "The agent waits for your answer in the chat. Files can be reverted once it has stopped.",
  elsewhere: "The session is open in a terminal or another program. Close it there to send comments or revert files."
}

const Opened = (
  { id, route, session: { round, state } }: {
    readonly id: string
    readonly route: Route
    readonly session: SessionState
  }
) => {
  const { actions, comments, sending, sent, ...sender } = useComments(id)
  const [attempts, setAttempts] = useState(0)
  const needed = comments.map(({ anchor, path }) => [path, anchor.index + DIFF_PAGE] as const)
  const change = useChange(
    { session: id },
    { round: `${round} ${attempts}`, needed: route.file ? [...needed, [route.file, DIFF_PAGE]] : needed }
  )
  const files = change.diff.value?.items
  const placed = useMemo(() => comments.map((comment) => place(files ?? [], comment)), [files, comments])
  const written = placed.filter(({ comment }) => hasText(comment))

  const restoring = useAction()
  const obstacle = OBSTACLES[state]
  const last = useRef<{ path?: string | undefined }>({}).current
  const acting = useMemo((): Acting => {
    const restore = async (request: () => Promise<unknown>) => {
      if (await restoring.once(request)) return
      last.path = undefined
      // What was refused may be a change that git does not list.
      setAttempts((before) => before + 1)
    }
    const onRevert = ({ author, path, version }: ReviewedFile) =>
      void restore(() => api.revert(id, { path, version, force: author !== "session" }))
    const onTakeBack = (revert: string) => void restore(() => api.unrevert(id, revert))
    return { comments: actions, locked: sending?.ids, reverting: { obstacle, last, onRevert, onTakeBack } }
  }, [obstacle, sending])
  useEffect(() => {
    for (const { forget } of [restoring, sender]) forget("busy", "in_use")
  }, [state])

  const isViewer = useIsViewer()
  const nothing = (
    <>
      <h2>No file holds a change of this session.</h2>
      <p class="muted">What it edits, by a tool or a command, shows here until it is undone or reverted.</p>
    </>
  )
  if (isViewer) return <ChangeView change={change} route={route} nothing={nothing} />
  const hint = (files?.length ?? 0) > 0 ? "Choose a line's number to comment on it." : ""
  return (
    <>
      <ChangeView change={change} route={route} nothing={nothing} comments={placed} acting={acting} />
      <footer class="review-dock">
        <Problem {...restoring.problem} />
        <Problem {...sender.problem} />
        <div class="sending">
          <p class="hint" role="status">
            {sent
              ? (
                <>
                  {plural(sent.count, "comment")} sent{sent.steered && ", for the agent's next step"}.{" "}
                  <a href={hrefOf({ view: "chat", session: id })}>
                    {state === "waiting" ? "It waits for your answer in the chat first" : "Follow it in the chat"}
                  </a>
                </>
              )
              : obstacle ?? hint}
          </p>
          {sending && !sender.isBusy && <button type="button" class="quiet" onClick={sender.discard}>Discard</button>}
          {written.length > 0 && (
            <button
              type="button"
              class="primary"
              disabled={state === "elsewhere" || !files}
              onClick={() => sender.send(written)}
            >
              {sender.isBusy ? <Spinner /> : <Icon name="send" />}
              {sending && !sender.isBusy ? "Send again" : `Send ${plural(written.length, "comment")}`}
            </button>
          )}
        </div>
      </footer>
    </>
  )
}
