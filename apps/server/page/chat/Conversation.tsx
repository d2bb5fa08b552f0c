/** One session: its transcript, what it waits for, the place to type, and its preview. */
import type { ComponentChildren } from "preact"
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks"
import { api, type Project, type Recovery, type Rewound, type UndoRequest } from "../api.ts"
import { SignedIn } from "../fleet/me.ts"
import { NewSession } from "../fleet/NewSession.tsx"
import { Halt, SessionBar } from "../fleet/SessionBar.tsx"
import { oneLine } from "../format.ts"
import { useAction } from "../hooks.ts"
import { Icon, IconButton } from "../Icon.tsx"
import { Problem, Waiting } from "../parts.tsx"
import { Refusal } from "../refusals.ts"
import { go, hrefOf } from "../route.ts"
import { beginSession } from "./compose/deliver.ts"
import { draftOf } from "./compose/Draft.ts"
import { Composer } from "./Composer.tsx"
import { Cost } from "./Cost.tsx"
import { EMPTY, follow, type Followed } from "./follow.ts"
import { Handover } from "./Handover.tsx"
import { Log } from "./Log.tsx"
import { Preview } from "./Preview.tsx"
import { Todos } from "./Todos.tsx"
import { UndoChoice } from "./UndoChoice.tsx"

const LEFT_ALONE = "Some files were left as they are. If you replace them, what they hold now is kept too."

export const Conversation = ({ id, menu, onChange, onList, project }: {
  readonly id: string | undefined
  readonly project: Project | undefined
  readonly menu: ComponentChildren
  /** What the list of sessions says of this one is out of date. */
  readonly onChange: () => void
  readonly onList: () => void
}) => {
  const [{ hindrance, liveFrom = Infinity, refusal, seen = 0, status, transcript }, show] = useState<Followed>({
    transcript: EMPTY
  })
  const { forget, isBusy, once, problem, run } = useAction()
  const [chosen, choose] = useState<{ readonly url: string | undefined; readonly latest: number | undefined }>()
  const [planned, setPlanned] = useState<{ readonly request: UndoRequest; readonly plan: Rewound }>()
  const [resumeCommand, setResumeCommand] = useState<string>()

  const me = useContext(SignedIn)?.me
  const isViewer = me?.role === "viewer"

  const { items } = transcript
  const prompts = items.filter((item) => item.type === "user")
  const isRunning = status?.activity === "run" || status?.activity === "tool" || status?.activity === "compact"
  const isElsewhere = status?.holder === "other"
  const canRewind = status?.activity === "idle" && !isElsewhere && !isBusy && refusal === undefined
  const page = items.findLast((item) => item.type === "page")
  // A page opens by itself only when it is new, and the user's choice holds until the next.
  const preview = chosen && chosen.latest === page?.position
    ? chosen.url
    : page && page.position >= liveFrom
    ? page.url
    : undefined
  const setPreview = (url: string | undefined) => choose({ url, latest: page?.position })

  useEffect(() => {
    const controller = new AbortController()
    if (id !== undefined) void follow(id, controller.signal, show)
    return () => controller.abort()
  }, [id])
  useEffect(onChange, [
    status?.activity,
    status?.pending[0]?.id,
    status?.fleet?.state,
    status?.holder,
    prompts.length > 0
  ])
  // It was worked out for the session as it stood then.
  useEffect(() => setPlanned(undefined), [id, items.length])
  // The user has moved on.
  useEffect(problem.onDismiss, [transcript.keys.length])
  useLayoutEffect(() => {
    if (!isRunning && !isElsewhere) return
    setResumeCommand(undefined)
    forget("changed", "nothing_to_undo", "nothing_to_redo", "nothing_to_retry", "nothing_to_resume", "interrupted")
  }, [isRunning, isElsewhere])
  useEffect(() => {
    if (status?.activity === "idle") forget("busy")
    if (status?.jobs.length === 0) forget("jobs_running")
    if (!isElsewhere) forget("in_use")
  }, [status?.activity, status?.jobs.length, isElsewhere])

  const act = (action: Parameters<typeof api.act>[1]) => () => void (id && run(() => api.act(id, action)))
  const undo = (request: UndoRequest) => {
    setPlanned(undefined)
    if (id) void once(() => api.undo(id, { ...request, seen }))
  }
  const startUndo = (request: UndoRequest) =>
    id && void once(async () => {
      const plan = await api.undo(id, { ...request, seen, dryRun: true })
      if (plan.wasCutOff) return
      if (plan.unsure || plan.conflicts.length > 0) setPlanned({ request, plan })
      else await api.undo(id, { ...request, seen, retry: plan.isRetry === true })
    })
  const handOver = (force: boolean): void =>
    void (id && once(async () => {
      if (status?.holder === "server") await api.release(id, force)
      setResumeCommand((await api.session(id)).resumeCommand)
    }, {
      busy: { label: "Stop it and hand it over", run: () => handOver(true) },
      jobs_running: { label: "End them and hand it over", run: () => handOver(true) }
    }))
  const latest = items.at(-1)
  const hasConflicts = latest?.type === "undo" && latest.files.conflicts.some(({ path }) => path !== ".")
  const redo = () => void (id && once(() => api.redo(id, { seen })))
  /** It needs no turn, so a session is begun for its report if there is none. */
  const recover = (request: Recovery, draft = draftOf(id)): void =>
    void once(async () => {
      const { conflicts } = await api.recover(draft.session ?? await beginSession(draft), request)
      if (request.force || conflicts.every(({ path }) => path === "." || path.endsWith(".git"))) return
      throw new Refusal("conflict", { message: LEFT_ALONE })
    }, { conflict: { label: "Replace them", run: () => recover({ ...request, force: true }, draft) } })
  const compact = (focus: string) => void (id && once(() => api.compact(id, { seen, ...(focus && { focus }) })))

  const lastTry = items.findLast(({ type }) => type === "user" || type === "resume" || type === "error")
  let untitled = id && !status ? "" : "New session"
  if (isViewer && id === undefined) untitled = "Sessions"
  const welcome = me ? <NewSession me={me} /> : <Welcome project={project} />

  return (
    <main class={`conversation ${preview ? "with-preview" : ""}`}>
      <div class="thread">
        <header class="bar">
          {menu}
          <h1>{oneLine(transcript.firstPrompt ?? status?.queued?.[0]?.text ?? untitled)}</h1>
          {page && !preview && (
            <IconButton icon="window" label="Show the preview" onClick={() => setPreview(page.url)} />
          )}
          {id !== undefined && (
            <a class="button quiet" href={hrefOf({ view: "review", session: id })} aria-label="Review the changes">
              <Icon name="diff" />
              <span class="wide-only">Review</span>
            </a>
          )}
          {id !== undefined && !isViewer && (
            <>
              <IconButton
                icon="undo"
                label="Undo the last turn"
                disabled={!canRewind || prompts.length === 0}
                onClick={() => startUndo({})}
              />
              <IconButton
                icon="redo"
                label="Redo"
                disabled={!canRewind || !transcript.redoable}
                onClick={redo}
              />
              <IconButton
                icon="fold"
                label="Compact the conversation"
                disabled={!canRewind || prompts.length === 0}
                onClick={() => compact("")}
              />
              {project?.isLocal && (
                <IconButton
                  icon="terminal"
                  label="Release the session, to continue it in the terminal"
                  disabled={!status || isElsewhere || isBusy || refusal !== undefined || !transcript.firstPrompt}
                  onClick={() => handOver(false)}
                />
              )}
            </>
          )}
        </header>
        {id !== undefined && status?.fleet && !refusal && <SessionBar id={id} status={status} fleet={status.fleet} />}
        {id !== undefined && status && !refusal
          ? (
            <Log
              id={id}
              items={items}
              status={status}
              unread={transcript.queued}
              onPreview={setPreview}
              onResume={act("resume")}
            />
          )
          : (
            <div class="blank">
              {id === undefined
                ? welcome
                : refusal
                ? (
                  <Problem
                    message={refusal}
                    remedy={isViewer ? undefined : { label: "Start a new session", run: () => go({ view: "chat" }) }}
                  />
                )
                : <Waiting>Opening the session</Waiting>}
            </div>
          )}
        {/* Without a key, it would be reused for the blank above, and the field would lose the keyboard. */}
        <div class="dock" key="dock">
          {hindrance && !refusal && <Waiting>{hindrance}</Waiting>}
          {isElsewhere && (
            <p class="hint">This session is open in a terminal or another program. You can read along here.</p>
          )}
          {status && !refusal && (
            <Halt
              status={status}
              lastError={lastTry?.type === "error" ? lastTry.message : undefined}
              onRetry={act("retry")}
            />
          )}
          <Problem {...problem} />
          {resumeCommand && <Handover command={resumeCommand} onClose={() => setResumeCommand(undefined)} />}
          {planned && (
            <UndoChoice
              planned={planned.plan}
              onUndo={(choice) => undo({ ...planned.request, ...choice })}
              onCancel={() => setPlanned(undefined)}
            />
          )}
          {hasConflicts && !planned && !isViewer && (
            <div class="answers">
              <button type="button" disabled={!canRewind} onClick={() => startUndo({ retry: true })}>
                Try the conflicts again
              </button>
            </div>
          )}
          <Todos todos={transcript.todos} />
          {id !== undefined && status?.jobs.map((job) => (
            <div class="job" key={job.id}>
              <span class="dot busy" />
              <span class="muted">{job.id}</span>
              <span class="about">{oneLine(job.label)}</span>
              {!isViewer && (
                <IconButton
                  icon="close"
                  label={`End ${job.id}`}
                  onClick={() => void run(() => api.cancelJob(id, job.id))}
                />
              )}
            </div>
          ))}
          {isViewer && id !== undefined && !refusal && (
            <footer class="facts">
              <span>You can read along.</span>
              <Cost id={id} transcript={transcript} />
            </footer>
          )}
          {!isViewer && (id !== undefined || !me) && (
            <Composer
              id={id}
              project={project}
              status={status}
              transcript={transcript}
              isRunning={isRunning}
              isAtRest={canRewind}
              isGone={refusal !== undefined}
              actions={{
                undo: startUndo,
                redo,
                recover,
                compact,
                listSessions: onList,
                resume: act("resume"),
                retry: act("retry"),
                interrupt: act("interrupt")
              }}
            />
          )}
        </div>
      </div>
      {preview && <Preview key={`${page?.position} ${preview}`} url={preview} onClose={() => setPreview(undefined)} />}
    </main>
  )
}

const Welcome = ({ project }: { readonly project: Project | undefined }) => (
  <div class="welcome">
    <img src="icon.svg" alt="" width={44} height={44} />
    <h2>What shall we do{project && ` in ${project.name}`}?</h2>
    <p class="muted">Edits are shown as diffs, and a turn can be undone.</p>
    <div class="ways">
      <a class="button" href={hrefOf({ view: "graph" })}>
        <Icon name="search" />Explore the code
      </a>
      <a class="button" href={hrefOf({ view: "changes" })}>
        <Icon name="agent" />See what your changes reach
      </a>
    </div>
  </div>
)
