/** A tool call: one line that opens to its arguments and result, and its diff. */
import { type CallItem, type CallState, countLines, outcomeOf, plainOutput, reasonOf } from "@mortise/core/display"
import { oneLine, plural } from "../format.ts"
import { Icon, type IconName, Spinner } from "../Icon.tsx"
import { Fold } from "../parts.tsx"
import { Markdown } from "../text/Markdown.tsx"
import { visible } from "../text/visible.ts"
import { DiffCard } from "./DiffCard.tsx"

const DIFF_LINES = 60

const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null ? { ...value } : { arguments: value }

export const Arguments = ({ input }: { readonly input: unknown }) => (
  <dl class="arguments">
    {Object.entries(fieldsOf(input)).map(([key, value]) => (
      <>
        <dt>{visible(key)}</dt>
        <dd>{visible(typeof value === "string" ? value : JSON.stringify(value, null, 2) ?? "")}</dd>
      </>
    ))}
  </dl>
)

/** Where a call waits: in the card below, behind another that does, or in the program that has the session. */
export type Wait = "here" | "behind" | "elsewhere"

export const WAITS: Record<Wait, string> = {
  here: "waiting for you",
  behind: "waiting its turn",
  elsewhere: "waiting in the terminal"
}

const ICONS: Record<Exclude<CallState, "running">, IconName> = {
  proposed: "circle",
  waiting: "circle",
  done: "check",
  failed: "close",
  denied: "dash",
  cut_off: "warning",
  undone: "undo",
  reverted: "undo"
}

export const CallView = ({ call, output, wait }: {
  readonly call: CallItem
  readonly wait: Wait | undefined
  /** What it has printed so far. */
  readonly output?: string | undefined
}) => {
  const { files, input, label, result, state } = call
  const { plan } = fieldsOf(input)
  const isPlan = label.kind === "plan" && typeof plan === "string"
  const lines = countLines(call)
  const outcome = wait
    ? WAITS[wait]
    : outcomeOf(call) || (lines > 1 && label.kind !== "question" && plural(lines, "line"))
  const reason = reasonOf(call)

  const summary = (
    <>
      {state === "running" ? <Spinner /> : <Icon name={ICONS[state]} />}
      <span class="name">{isPlan ? "Plan" : label.tool}</span>
      <span class="about">{visible(label.title)}</span>
      <span class="outcome">{outcome}</span>
    </>
  )
  return (
    <div class={`call is-${state}`}>
      <Fold class="line" isOpenAtFirst={isPlan && state === "done"} key={isPlan && state === "done"} summary={summary}>
        {() =>
          isPlan
            ? (
              <div class="panel plan">
                <Markdown text={plan} />
              </div>
            )
            : <Details call={call} />}
      </Fold>
      {reason && <p class="why">{state === "denied" ? reason : oneLine(reason)}</p>}
      {label.kind === "question" && state === "done" && <p class="why verbatim">{result?.output}</p>}
      {result?.notes.map(({ text }) => <pre class="output warn" tabIndex={0}>{text}</pre>)}
      {!result && output && <pre class="output live" tabIndex={0}>{output}</pre>}
      {files && state === "done" && <DiffCard files={files} lines={DIFF_LINES} />}
      {/* Only a change that stands is drawn open. One that waits here is in the question. */}
      {files && state !== "done" && wait !== "here" && (
        <Fold class="line unapplied" summary={<span>{describeChange(call)}</span>}>
          {() => <DiffCard files={files} lines={DIFF_LINES} />}
        </Fold>
      )}
    </div>
  )
}

const describeChange = ({ hasBegun, state }: CallItem) => {
  if (state === "proposed" || state === "waiting") return "The proposed change, not applied yet"
  if (state === "running") return "The change that is being applied"
  if (state === "undone" || state === "reverted") return `The change that was ${state}`
  return state === "cut_off" && hasBegun ? "The change that may have been applied" : "The change that was not applied"
}

const Details = ({ call: { input, label, result } }: { readonly call: CallItem }) => (
  <div class="panel">
    <Arguments input={input} />
    {result && <pre class="output" tabIndex={0}>{textOf(result.content, label) || "(no output)"}</pre>}
    {result?.images?.map(({ base64, mediaType }) => (
      <img src={`data:${mediaType};base64,${base64}`} alt={`The image that ${label.tool} returned`} />
    ))}
  </div>
)

/** In a file's text, a control character is content, and must not hide any. */
const textOf = (content: string, { kind, loads }: CallItem["label"]) =>
  loads || kind === "search" ? visible(content.replaceAll("\r\n", "\n")) : plainOutput(content)
