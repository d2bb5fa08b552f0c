/** What a fleet's session works on and whose it is, with the ways to push it and to share it. */
import type { Placement } from "@mortise/remote/sessions"
import { useEffect, useState } from "preact/hooks"
import type { Status } from "../api.ts"
import { plural } from "../format.ts"
import { useAction } from "../hooks.ts"
import { Spinner } from "../Icon.tsx"
import { Problem } from "../parts.tsx"
import { hrefOf } from "../route.ts"
import { visible } from "../text/visible.ts"
import { useShare } from "./Share.tsx"
import { teamApi } from "./teamApi.ts"
import { shortName } from "./words.tsx"

export const SessionBar = ({ fleet, id, status }: {
  readonly id: string
  readonly status: Status
  readonly fleet: Placement
}) => {
  const { access, batch, branch, owner, ref, repository } = fleet
  const { forget, isBusy, once, problem } = useAction()
  const [outcome, setOutcome] = useState("")
  const share = useShare("sessions", id)
  const isIdle = status.activity === "idle"
  useEffect(() => isIdle ? forget("busy") : setOutcome(""), [isIdle])
  const push = async () => {
    setOutcome("")
    const { commit, files } = await teamApi.push(id)
    setOutcome(commit === undefined ? "No file has changed." : `Pushed ${plural(files, "changed file")}.`)
  }

  return (
    <div class="session-bar">
      <div class="row">
        <p class="about-session">
          <strong title={repository}>{shortName(repository)}</strong>
          <code title="Its branch">{visible(branch)}</code>
          {ref !== undefined && <span>from {visible(ref)}</span>}
          {owner !== undefined && <span>by {owner}</span>}
          {batch !== undefined && <a href={hrefOf({ view: "batches", batch })}>Its batch</a>}
          <span class="good" role="status">{outcome}</span>
        </p>
        {access !== "read" && (
          <button
            type="button"
            title="Commit all its changes on its branch, and push that"
            disabled={isBusy || !isIdle || status.length === 0}
            onClick={() => void once(push)}
          >
            {isBusy && <Spinner />}Push
          </button>
        )}
        {access === "own" && share.button}
      </div>
      <Problem {...problem} />
      {access === "own" && share.panel}
    </div>
  )
}

/** Why a session has stopped, where its conversation does not say so: its repository is missing, or its set-up failed. */
export const Halt = ({ lastError, onRetry, status: { activity, fleet, queued = [] } }: {
  readonly status: Status
  readonly lastError: string | undefined
  readonly onRetry: () => void
}) => {
  if (!fleet || activity !== "idle") return null
  const remedy = fleet.access === "read" ? undefined : { label: "Try again", run: onRetry }
  if (fleet.problem !== undefined && fleet.problem !== lastError) {
    return <Problem message={fleet.problem} remedy={remedy} />
  }
  return queued.length === 0 ? null : (
    <p class="hint">
      It was stopped before a worker had read this.{" "}
      {remedy && <button type="button" class="link" onClick={onRetry}>Go on with it</button>}
    </p>
  )
}
