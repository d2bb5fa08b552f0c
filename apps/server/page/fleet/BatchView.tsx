/** One batch: its progress, and the outcome, cost and diff of each repository. */
import type { Batch, BatchEntry, BatchRetry } from "@mortise/remote/team"
import { useState } from "preact/hooks"
import { Counts, More } from "../chat/DiffCard.tsx"
import { ago, count, dollars, plural } from "../format.ts"
import { useAction, usePolled } from "../hooks.ts"
import { Icon } from "../Icon.tsx"
import { Problem, Waiting } from "../parts.tsx"
import { go, hrefOf } from "../route.ts"
import { visible } from "../text/visible.ts"
import { TextField } from "./form.tsx"
import { AMOUNT } from "./NewBatch.tsx"
import { Progress } from "./Progress.tsx"
import { useShare } from "./Share.tsx"
import { teamApi } from "./teamApi.ts"
import { shortName, StateMark } from "./words.tsx"

const POLL_MS = 2000
const PAGE = 250

const isUnfinished = ({ outcome }: BatchEntry) => ["pending", "working", "waiting"].includes(outcome)
const hasStopped = ({ outcome }: BatchEntry) => outcome === "failed" || outcome === "interrupted"
const isUnpushed = ({ commit, outcome, pushed }: BatchEntry) => outcome === "completed" && commit !== null && !pushed

export const BatchView = ({ id }: { readonly id: string }) => {
  const { error, refresh, value: batch } = usePolled((signal) => teamApi.batch(id, signal), [id], POLL_MS)
  return (
    <main class="team">
      <header>
        <a class="button quiet square" href={hrefOf({ view: "batches" })} aria-label="All batches" title="All batches">
          <Icon name="back" />
        </a>
        <h1 class="gist">{batch?.title ?? "Batch"}</h1>
      </header>
      <Problem message={error} />
      {batch ? <Opened batch={batch} onChange={refresh} /> : !error && <Waiting>Looking</Waiting>}
    </main>
  )
}

const Opened = ({ batch, onChange }: { readonly batch: Batch; readonly onChange: () => void }) => {
  const { access, cost, entries, id, maxCost } = batch
  const { isBusy, once, problem } = useAction()
  const share = useShare("batches", id)
  const [shown, setShown] = useState(PAGE)
  const [limit, setLimit] = useState("")
  const control = (action: "retry" | "cancel" | "push", options?: BatchRetry) =>
    void once(() => teamApi.control(id, action, options).finally(onChange))
  const remove = () => {
    if (!confirm("Delete this batch and all its sessions? Changes that have not been pushed are lost.")) return
    void once(() => teamApi.removeBatch(id).then(() => go({ view: "batches" })))
  }
  const [unfinished = 0, stopped = 0, unpushed = 0] = [isUnfinished, hasStopped, isUnpushed]
    .map((test) => entries.filter(test).length)
  const isSpent = maxCost !== undefined && cost >= maxCost
  const mayAct = access !== "read"

  return (
    <>
      <p class="about-session">
        <code title="The branch in each repository">{visible(batch.branch)}</code>
        {batch.owner !== undefined && <span>by {batch.owner}</span>}
        <span>{ago(Date.parse(batch.createdAt))}</span>
        <span>{dollars(cost)}{maxCost !== undefined && ` of at most ${dollars(maxCost)}`}</span>
        {batch.until !== undefined && (
          <span>
            until <code>{visible(batch.until)}</code> succeeds
          </span>
        )}
      </p>
      {batch.prompt.trim() !== batch.title && <p class="task verbatim" tabIndex={0}>{visible(batch.prompt)}</p>}
      <div role="status">
        <Progress counts={batch.counts} />
      </div>
      {mayAct && (
        <fieldset class="answers" disabled={isBusy}>
          {batch.counts.waiting > 0 && <a class="button" href={hrefOf({ view: "inbox" })}>Answer in the inbox</a>}
          {unpushed > 0 && (
            <button type="button" class="primary" onClick={() => control("push")}>
              Push {count(unpushed)} {unpushed === 1 ? "branch" : "branches"}
            </button>
          )}
          {stopped > 0 && !isSpent && (
            <button type="button" onClick={() => control("retry")}>Retry {plural(stopped, "session")}</button>
          )}
          {unfinished > 0 && <button type="button" onClick={() => control("cancel")}>Cancel the rest</button>}
          {access === "own" && share.button}
          {access === "own" && <button type="button" onClick={remove}>Delete</button>}
        </fieldset>
      )}
      {access === "own" && isSpent && stopped > 0 && (
        <form
          class="share"
          onSubmit={(event) => (event.preventDefault(), control("retry", { maxCost: Number(limit) }))}
        >
          <TextField
            label="The cost limit is reached. A higher one, in $"
            required
            inputMode="decimal"
            pattern={AMOUNT}
            value={limit}
            onChange={setLimit}
          />
          <div class="answers">
            <button type="submit" disabled={isBusy}>Retry {plural(stopped, "session")}</button>
          </div>
        </form>
      )}
      <Problem {...problem} />
      {access === "own" && share.panel}
      <table class="entries">
        <thead>
          <tr>
            <th scope="col">Repository</th>
            <th scope="col">Outcome</th>
            <th scope="col">Diff</th>
            <th scope="col" class="amount">Cost</th>
          </tr>
        </thead>
        <tbody>
          {entries.slice(0, shown).map((entry) => (
            <Row
              key={entry.session}
              entry={entry}
              onRetry={mayAct && !isSpent ? () => control("retry", { sessions: [entry.session] }) : undefined}
            />
          ))}
        </tbody>
      </table>
      {entries.length > shown && (
        <More hidden={entries.length - shown} noun="more session" onClick={() => setShown(shown + PAGE)} />
      )}
    </>
  )
}

const Row = ({ entry, onRetry }: { readonly entry: BatchEntry; readonly onRetry: (() => void) | undefined }) => {
  const { commit, cost, denied, files, isHeld, outcome, pushed, reason, ref, repo, session } = entry
  const name = shortName(repo)
  return (
    <tr>
      <th scope="row">
        <a href={hrefOf({ view: "chat", session })} title={repo}>{name}</a>
        {ref !== null && <span class="tag">{visible(ref)}</span>}
      </th>
      <td>
        <StateMark state={outcome} isHeld={isHeld} />
        {onRetry && hasStopped(entry) && (
          <button type="button" class="link" aria-label={`Retry ${name}`} onClick={onRetry}>Retry</button>
        )}
        {reason !== null && <p class="hint verbatim">{visible(reason)}</p>}
        {denied > 0 && <p class="hint">{plural(denied, "call")} denied, with nobody to ask.</p>}
      </td>
      <td>
        {commit === null ? outcome === "completed" && <span class="muted">No change</span> : (
          <span class="changed">
            <a href={hrefOf({ view: "review", session })}>{plural(files, "file")}</a>
            <Counts {...entry} />
            {pushed && <span class="tag added">pushed</span>}
          </span>
        )}
      </td>
      <td class="amount">{cost > 0 && dollars(cost)}</td>
    </tr>
  )
}
