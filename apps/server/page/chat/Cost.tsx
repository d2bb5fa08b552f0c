/** The running totals, which open to what they are made of. */
import type { Usage } from "@mortise/core"
import type { Summary } from "@mortise/core/display"
import { useLayoutEffect } from "preact/hooks"
import { api } from "../api.ts"
import { count, dollars, percent, plural, tokens } from "../format.ts"
import { useLoad } from "../hooks.ts"
import { Fold, Problem, Waiting } from "../parts.tsx"

export const Cost = ({ id, transcript: { contextTokens, spent } }: {
  readonly id: string
  readonly transcript: Summary
}) => {
  if (spent.input === 0) return null
  const summary = (
    <>
      <span class="wide-only">context {tokens.format(contextTokens)}</span>
      <span>cache {percent(spent.cached / spent.input)}</span>
      <strong>{spent.cost > 0 ? dollars(spent.cost) : `${tokens.format(spent.input + spent.output)} tokens`}</strong>
    </>
  )
  return <Fold class="cost" summary={summary}>{() => <Breakdown id={id} input={spent.input} />}</Fold>
}

const MAX_MISSES = 5

const Breakdown = ({ id, input }: { readonly id: string; readonly input: number }) => {
  const { error, value } = useLoad((signal) => api.cost(id, signal), [id, input])
  useLayoutEffect(() => {
    // The keyboard may be in the message field, where Esc would stop the run.
    const close = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return
      event.stopPropagation()
      document.querySelector(".fold.cost")?.removeAttribute("open")
    }
    addEventListener("keydown", close, { capture: true })
    return () => removeEventListener("keydown", close, { capture: true })
  }, [])
  if (!value) return error ? <Problem message={error} /> : <Waiting>Adding up</Waiting>
  const row = (label: string, usage: Usage) =>
    usage.input > 0 && (
      <tr>
        <th scope="row">{label}</th>
        {[usage.input, usage.cachedInput, usage.output].map((number) => <td>{count(number)}</td>)}
        <td>{usage.cost ? dollars(usage.cost) : "–"}</td>
      </tr>
    )
  return (
    <>
      <table aria-label="Cost">
        <thead>
          <tr>{[plural(value.requests, "request"), "In", "Cached", "Out", "Cost"].map((name) => <th>{name}</th>)}</tr>
        </thead>
        <tbody>
          {row("Conversation", value.bySource.conversation)}
          {row("Sub-agents", value.bySource.subagents)}
          {row("Tools", value.bySource.tools)}
          {row("Compaction", value.bySource.compaction)}
        </tbody>
        {value.total.input > value.bySource.conversation.input && <tfoot>{row("Total", value.total)}</tfoot>}
      </table>
      {!value.total.cost && <p>No price is known for this model.</p>}
      {value.pruning.batches > 0 && (
        <p>
          Pruning {plural(value.pruning.results, "old result")} saved about {count(value.pruning.savedTokens)}{" "}
          tokens of input.
        </p>
      )}
      {value.misses.length > MAX_MISSES && (
        <p>{plural(value.misses.length - MAX_MISSES, "earlier request")} missed the cache too.</p>
      )}
      {value.misses.slice(-MAX_MISSES).map(({ cause, lostTokens, request }) => (
        <p>Request {request} missed the cache for {plural(Math.round(lostTokens), "token")}: {cause}.</p>
      ))}
    </>
  )
}
