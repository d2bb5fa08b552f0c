/** The place to type, and all that decides how a message is sent: its images, plan mode, the model and the profile. */
import { parseCommand, type Snapshot } from "@mortise/core/display"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { api, type Choices as Chosen, type Project, type Status } from "../api.ts"
import { messageOf } from "../format.ts"
import { useAction } from "../hooks.ts"
import { Icon } from "../Icon.tsx"
import { focus, Problem } from "../parts.tsx"
import { inWords, isRefusal } from "../refusals.ts"
import { AttachButton, Attachments, useDrop } from "./compose/Attachments.tsx"
import { Choices } from "./compose/Choices.tsx"
import { type Actions, PAGE_COMMANDS, type PageCommand } from "./compose/commands.ts"
import { Field, isTouch } from "./compose/Field.tsx"
import { Help } from "./compose/Help.tsx"
import { ModelPicker } from "./compose/ModelPicker.tsx"
import { Outbox } from "./compose/Outbox.tsx"
import { Recoverable } from "./compose/Recoverable.tsx"
import { useDraft } from "./compose/useDraft.ts"
import { useSessionModel } from "./compose/useSessionModel.ts"
import { Cost } from "./Cost.tsx"
import { Remedies } from "./Failure.tsx"

export const Composer = ({ actions, id, isAtRest, isGone, isRunning, project, status, transcript }: {
  readonly id: string | undefined
  readonly project: Project | undefined
  readonly status: Status | undefined
  readonly transcript: Snapshot
  readonly isRunning: boolean
  /** Nothing is under way, so a turn can be undone or tried again. */
  readonly isAtRest: boolean
  readonly isGone: boolean
  readonly actions: Actions
}) => {
  const field = useRef<HTMLTextAreaElement>(null)
  const footer = useRef<HTMLElement>(null)
  const draft = useDraft(id, project, status && transcript, field)
  const [panel, setPanel] = useState<"help" | "recoverable" | "models" | "models, then retry">()
  const { problem, run } = useAction()

  const { first, images, planning = transcript.planning, text } = draft.state
  const isElsewhere = status?.holder === "other"
  // A session that was forgotten before its first prompt is made again.
  const isDisabled = isElsewhere || (isGone && !first)
  const isDropping = useDrop(field, draft, isDisabled)
  const chosen = { ...transcript.chosen, ...first?.choices }
  const model = useSessionModel(project, isElsewhere ? transcript.model : chosen.model)
  const isKnown = id === undefined || status !== undefined || first !== undefined
  const lack = isKnown && !isDisabled ? model.lack : undefined
  const lastTry = transcript.items.findLast(({ type }) => type === "user" || type === "resume" || type === "error")

  const takeKeyboard = () => focus(isTouch ? null : field.current)
  useLayoutEffect(takeKeyboard, [])
  useLayoutEffect(() => {
    if (document.activeElement === document.body) takeKeyboard()
  }, [isRunning])
  useLayoutEffect(() => {
    if (!isElsewhere && draft.refusal === inWords("in_use", "")) draft.refuse(undefined)
  }, [isElsewhere])
  const closePanel = () => {
    setPanel(undefined)
    takeKeyboard()
  }

  /** Before the first prompt the log is not stored, so the draft keeps the choices too. */
  const choose = async (choices: Chosen) => {
    if (draft.state.first && choices.model !== undefined) await api.model(choices.model)
    if (choices.profile && project?.profile !== "standard" && project?.profile !== "auto") {
      throw new Error(`The server was started with the ${project?.profile} profile, which cannot be switched.`)
    }
    const early = draft.state.first
    if (early) draft.change({ first: { ...early, choices: { ...early.choices, ...choices } } })
    if (draft.session === undefined) return
    await api.choose(draft.session, choices).catch((failure: unknown) => {
      if (!early || !isRefusal(failure, "not_found")) throw failure
    })
  }

  const pickModel = async (name: string) => {
    await choose({ model: name })
    draft.refuse(undefined)
    closePanel()
    if (panel === "models, then retry") actions.retry()
  }

  const send = () => {
    const isCommand = parseCommand([], draft.state.text).name !== undefined
    if (lack !== undefined && !isCommand) return setPanel("models")
    setPanel(undefined)
    draft.submit()
  }

  const show = (what: "help" | "models" | "recoverable" | "cost") => {
    if (what === "cost") footer.current?.querySelector("details")?.setAttribute("open", "")
    else setPanel(what)
  }

  const runCommand = async (command: PageCommand, argument: string) => {
    const typed = draft.state.text
    if (command.needsRest && !isAtRest) {
      const why = id === undefined ? "needs a session that has begun" : "has to wait until the session's work has ended"
      return draft.refuse(`/${command.name} ${why}.`, typed)
    }
    draft.refuse(undefined)
    if (argument === "" && command.options?.(transcript).length) {
      draft.change({ text: `/${command.name} ` })
      return focus(field.current)
    }
    draft.change({ text: "" })
    try {
      await command.run({ ...actions, choose, draft, send, show, transcript }, argument)
    } catch (failure) {
      draft.change({ text: [typed, draft.state.text].filter(Boolean).join("\n") })
      draft.refuse(messageOf(failure), typed)
    }
  }

  const submit = () => {
    if (draft.state.text.trim() === "" && draft.state.images.length === 0) return
    takeKeyboard()
    const { argument, command } = parseCommand(PAGE_COMMANDS, draft.state.text)
    if (command) void runCommand(command, argument)
    else send()
  }

  const isPicking = panel === "models" || panel === "models, then retry"
  return (
    <>
      {lastTry?.type === "error" && !isPicking && (
        <Remedies
          error={lastTry}
          isEnabled={isAtRest}
          onRetry={actions.retry}
          onUndo={() => actions.undo({})}
          onModel={(thenRetry) => setPanel(thenRetry ? "models, then retry" : "models")}
        />
      )}
      <Outbox draft={draft} queued={status?.queued} />
      {panel === "help" && <Help onClose={closePanel} />}
      {panel === "recoverable" && (
        <Recoverable
          isAtWork={id !== undefined && !isAtRest}
          onChoose={(chosen) => (closePanel(), actions.recover({ id: chosen }))}
          onClose={closePanel}
        />
      )}
      {isPicking
        ? <ModelPicker current={model.name} onChoose={pickModel} onClose={closePanel} />
        : <Problem message={lack} remedy={{ label: "Choose a model", run: () => setPanel("models") }} />}
      <Problem {...problem} />
      <Problem message={draft.refusal} onDismiss={() => draft.refuse(undefined)} />
      <form class={`composer ${isDropping ? "dropping" : ""}`} onSubmit={(event) => (event.preventDefault(), submit())}>
        <Attachments images={images} onRemove={(image) => (draft.detach(image), takeKeyboard())} />
        <Field
          draft={draft}
          field={field}
          transcript={transcript}
          isDisabled={isDisabled}
          isRunning={isRunning}
          onSubmit={submit}
          onInterrupt={actions.interrupt}
        />
        <div class="controls">
          <AttachButton draft={draft} isDisabled={isDisabled} />
          <label class="toggle" title="Change nothing until you accept a plan">
            <input
              type="checkbox"
              checked={planning}
              disabled={isDisabled || isRunning}
              onChange={({ currentTarget: { checked } }) =>
                draft.change({ planning: isKnown && checked === transcript.planning ? undefined : checked })}
            />
            Plan first
          </label>
          {isRunning && (
            <button type="button" title="Esc" onClick={actions.interrupt}>
              <Icon name="stop" />Stop
            </button>
          )}
          <button
            type="submit"
            class="primary square"
            aria-label={isRunning ? "Steer" : "Send"}
            disabled={isDisabled || (text.trim() === "" && images.length === 0)}
          >
            <Icon name="send" />
          </button>
        </div>
      </form>
      <footer class="facts" ref={footer}>
        {/* Of what another process runs with, the log tells only the model. */}
        {isElsewhere && <span class="gist">{model.name}</span>}
        {project && isKnown && !isElsewhere && (
          <Choices
            project={project}
            chosen={chosen}
            model={model.name}
            contextWindow={model.contextWindow}
            isDisabled={isDisabled}
            isPicking={isPicking}
            onPick={() => setPanel(isPicking ? undefined : "models")}
            onChoose={(choices) => void run(() => choose(choices))}
          />
        )}
        {id !== undefined && <Cost id={id} transcript={transcript} />}
      </footer>
    </>
  )
}
