/** What waits for the user's word: an approval, questions, or a plan. */
import type { FileDiff } from "@mortise/core"
import { findCall, findTask, type Item, PROFILE_SUMMARIES } from "@mortise/core/display"
import type { ComponentChildren } from "preact"
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks"
import { type Answer, api, type Pending } from "../api.ts"
import { useIsViewer } from "../fleet/me.ts"
import { oneLine } from "../format.ts"
import { useAction } from "../hooks.ts"
import { focus, Problem } from "../parts.tsx"
import { Markdown } from "../text/Markdown.tsx"
import { visible } from "../text/visible.ts"
import { Arguments } from "./CallView.tsx"
import { DIFF_PAGE, DiffCard } from "./DiffCard.tsx"
import { useKept } from "./kept.ts"
import { Questions } from "./Questions.tsx"

type Props<Type> = Pending & { readonly type: Type; readonly answer: (answer: Answer) => void }

const TITLES = { approval: "Approval", question: "Question", plan: "Plan" }

export const Asking = ({ id, items, listed, others, pending }: {
  readonly id: string
  readonly pending: Pending
  readonly items: ReadonlyArray<Item>
  /** How many more wait behind it. */
  readonly others: number
  /** Given where it is one of several, away from its conversation. */
  readonly listed?: {
    readonly name: string
    readonly files: ReadonlyArray<FileDiff> | undefined
    readonly onAnswered: () => void
  }
}) => {
  const { isBusy, once, problem } = useAction()
  const card = useRef<HTMLElement>(null)
  const isViewer = useIsViewer()
  const send = (given: Answer) => api.answer(id, pending.id, given).then(listed?.onAnswered)
  const answer = (given: Answer) => void once(() => send(given))
  const allowAndSwitch = () =>
    void once(async () => {
      await api.choose(id, { profile: "auto" })
      await send({ type: "approval", decision: "once" })
    })
  const task = pending.type === "approval" && pending.task !== undefined ? findTask(items, pending.task) : undefined

  // The card takes the keyboard, and no button does: a key meant for a message must never approve anything.
  useLayoutEffect(() => {
    const active = document.activeElement
    if (!listed && !(active instanceof HTMLTextAreaElement && active.value !== "")) focus(card.current)
  }, [])

  return (
    <section
      class="asking"
      role={listed && "group"}
      ref={card}
      tabIndex={-1}
      aria-label={listed ? `${TITLES[pending.type]} in ${listed.name}` : TITLES[pending.type]}
    >
      <header>
        <span class="dot asking" />
        <h2 aria-live={listed ? undefined : "assertive"}>
          {pending.type === "plan"
            ? "Carry out this plan?"
            : pending.type === "question"
            ? "The agent asks"
            : pending.writesFiles
            ? "Apply this change?"
            : `Allow ${pending.tool}?`}
        </h2>
        {task && <span class="gist">{task.role ?? "Sub-agent"}: {oneLine(task.description)}</span>}
        {others > 0 && <span class="tag">{others} more waiting</span>}
      </header>
      <fieldset disabled={isBusy || (isViewer && pending.type === "question")}>
        {pending.type === "approval" && (
          <Approval
            {...pending}
            files={listed?.files ?? findCall(items, pending.call, pending.task)?.files}
            answer={answer}
            onSwitch={allowAndSwitch}
          />
        )}
        {pending.type === "question" && <Questions {...pending} answer={answer} />}
        {pending.type === "plan" && <Plan {...pending} answer={answer} />}
      </fieldset>
      <Problem {...problem} />
    </section>
  )
}

const Approval = (
  { always, answer, files, id, input, offersAuto, onSwitch, reasons, session, summary, writesFiles }:
    Props<"approval"> &
    {
      readonly files: ReadonlyArray<FileDiff> | undefined
      readonly onSwitch: () => void
    }
) => {
  const [covered, isViewer] = [useId(), useIsViewer()]
  const [unseen, setUnseen] = useState("")
  const [isWaived, setWaived] = useState(false)
  const allow = (decision: "once" | "session" | "always", label: string) => (
    <button
      type="button"
      class={decision === "once" ? "primary" : undefined}
      disabled={unseen !== "" && !isWaived}
      aria-describedby={decision === "once" ? undefined : covered}
      onClick={() => answer({ type: "approval", decision })}
    >
      {label}
    </button>
  )
  const [briefly, lastingly] = [session, always].map((grants) => visible(grants.join("; ")))
  return (
    <>
      {files && <DiffCard files={files} lines={DIFF_PAGE} onUnseen={setUnseen} />}
      {!(writesFiles && files) && (
        <div class="panel">
          {summary === undefined ? <Arguments input={input} /> : <p class="in-words">{visible(summary)}</p>}
        </div>
      )}
      <p class="muted reasons">Needs approval: {visible(reasons.join("; "))}.</p>
      {unseen && !isViewer && (
        <label class="toggle warn">
          <input type="checkbox" checked={isWaived} onChange={(event) => setWaived(event.currentTarget.checked)} />
          Go on without seeing {unseen} of this change
        </label>
      )}
      <Refusable
        id={id}
        label="Deny…"
        question="What should it do instead?"
        confirm="Deny"
        onRefuse={(reason) => answer({ type: "approval", decision: "deny", ...(reason && { reason }) })}
      >
        {allow("once", "Allow once")}
        {allow("session", "Allow for this session")}
        {allow("always", "Always allow")}
        {offersAuto && (
          <button
            type="button"
            title={`The auto profile ${PROFILE_SUMMARIES.auto}`}
            disabled={unseen !== "" && !isWaived}
            onClick={onSwitch}
          >
            Allow and switch to auto
          </button>
        )}
      </Refusable>
      <dl class="covered" id={covered} hidden={isViewer}>
        <dt>{briefly === lastingly ? "Session or always" : "This session"}</dt>
        <dd>{briefly}</dd>
        {briefly !== lastingly && (
          <>
            <dt>Always</dt>
            <dd>{lastingly}</dd>
          </>
        )}
      </dl>
    </>
  )
}

const Plan = ({ answer, id, plan }: Props<"plan">) => (
  <>
    <Markdown text={plan} />
    <Refusable
      id={id}
      label="Ask for changes…"
      question="What should change?"
      confirm="Send"
      onRefuse={(feedback) => answer({ type: "plan", accepted: false, ...(feedback && { feedback }) })}
    >
      <button type="button" class="primary" onClick={() => answer({ type: "plan", accepted: true })}>
        Carry it out
      </button>
    </Refusable>
  </>
)

/** The ways to say yes, and a no that may come with words for the model. */
const Refusable = ({ children, confirm, id, label, onRefuse, question }: {
  /** Of what is answered. */
  readonly id: string
  readonly children: ComponentChildren
  readonly label: string
  readonly question: string
  readonly confirm: string
  readonly onRefuse: (words: string) => void
}) => {
  const [words, setWords] = useKept<string>(`refusal.${id}`)
  if (useIsViewer()) return <p class="hint">It waits for a member's answer.</p>
  return words === undefined
    ? (
      <div class="answers">
        {children}
        <button type="button" onClick={() => setWords("")}>{label}</button>
      </div>
    )
    : (
      <form class="answers refusing" onSubmit={(event) => (event.preventDefault(), onRefuse(words.trim()))}>
        <input
          ref={focus}
          aria-label={question}
          placeholder={`${question} (optional)`}
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Escape" && setWords(undefined)}
        />
        <button type="submit" class="primary">{confirm}</button>
        <button type="button" onClick={() => setWords(undefined)}>Back</button>
      </form>
    )
}
