/** A tool call: one line that opens to its arguments and result, and its diff. */
import type { CallItem } from "@mortise/core/display"
import { oneLine, plural } from "../format.ts"
import { Icon, Spinner } from "../Icon.tsx"
import { Fold } from "../parts.tsx"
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

export const CallView = ({ call, isAsked, isLive, output }: {
  readonly call: CallItem
  /** False once its run is over, even if a crash kept its result out of the log. */
  readonly isLive: boolean
  /** Its diff is then in the question. */
  readonly isAsked: boolean
  /** What it has printed so far. */
  readonly output?: string | undefined
}) => {
  const { decision, files, input, label, result } = call
  // A call may be refused one host, and succeed without it.
  const isDenied = decision?.allowed === false && result?.isError
  const hasFailed = result !== undefined && (result.isError || Boolean(result.exitCode))
  const lines = result?.output.trimEnd().split("\n") ?? []
  const outcome = !result
    ? (isAsked ? "waiting for you" : isLive ? "running" : "no result")
    : isDenied
    ? "not allowed"
    : result.exitCode
    ? `exit code ${result.exitCode}`
    : result.isError
    ? (files ? "not applied" : "failed")
    : lines.length > 1 && !files && plural(lines.length, "line")

  const summary = (
    <>
      {!result && isLive && !isAsked ? <Spinner /> : <Icon name={!result ? "circle" : hasFailed ? "close" : "check"} />}
      <span class="name">{label.tool}</span>
      <span class="about">{visible(label.title)}</span>
      <span class="outcome">{outcome}</span>
    </>
  )
  return (
    <div class={`call ${hasFailed ? "failed" : result ? "succeeded" : ""}`}>
      <Fold class="line" summary={summary}>
        {() => (
          <div class="panel">
            <Arguments input={input} />
            {result && <pre class="output" tabIndex={0}>{result.content || "(no output)"}</pre>}
            {result?.images?.map(({ base64, mediaType }) => (
              <img src={`data:${mediaType};base64,${base64}`} alt={`The image that ${label.tool} returned`} />
            ))}
          </div>
        )}
      </Fold>
      {result && (result.isError || label.kind === "question" || label.kind === "plan") && (
        <p class="why">{oneLine(result.output)}</p>
      )}
      {result?.notes.map(({ text }) => <pre class="output warn">{text}</pre>)}
      {!result && output && <pre class="output live">{output}</pre>}
      {files && !isAsked && !result?.isError && <DiffCard files={files} lines={DIFF_LINES} />}
      {files && result?.isError && (
        <Fold class="line unapplied" summary={<span>The change that was not applied</span>}>
          {() => <DiffCard files={files} lines={DIFF_LINES} />}
        </Fold>
      )}
    </div>
  )
}
