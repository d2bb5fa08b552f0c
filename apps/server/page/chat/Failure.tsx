/** A wait before another attempt, and what can be done about a run that failed. */
import type { EventOf, Remedy } from "@mortise/core"
import { adviceLines, formatWait, waitLeftMs } from "@mortise/core/display"
import { useEffect, useState } from "preact/hooks"
import { isFleet } from "../fleet/isFleet.ts"

/** A retry, an undo and another model are buttons. */
const WORDS: Partial<Record<Remedy, string>> = {
  ...isFleet
    ? { key: "The workers hold the keys, so ask an admin." }
    : { key: "The server reads its keys when it starts.", doctor: "“mortise doctor” checks the set-up." },
  max_steps: "The setting maxSteps raises the limit.",
  max_cost: "The setting maxCost raises the limit.",
  output_limit: "The setting maxOutputTokens raises the limit."
}

export const adviceOf = (error: EventOf<"error">): string => adviceLines(error, WORDS).join(" ")

export const Wait = ({ isLive, retry }: { readonly retry: EventOf<"retry">; readonly isLive: boolean }) => {
  const [, tick] = useState(0)
  const leftMs = isLive ? waitLeftMs(retry, Date.now()) : 0
  const isWaiting = leftMs > 0
  useEffect(() => {
    const timer = isWaiting ? setInterval(() => tick(Date.now()), 250) : undefined
    return () => clearInterval(timer)
  }, [isWaiting])
  // As a timer, it is not read aloud at every tick.
  if (isWaiting) return <span role="timer">Trying again in {formatWait(leftMs)} (retry {retry.attempt}).</span>
  return <span>Trying again{retry.delayMs > 0 && ` after ${formatWait(retry.delayMs)}`} (retry {retry.attempt}).</span>
}

export const Remedies = ({ error: { kind, remedies = [] }, isEnabled, onModel, onRetry, onUndo }: {
  readonly error: EventOf<"error">
  readonly isEnabled: boolean
  readonly onRetry: () => void
  readonly onUndo: () => void
  readonly onModel: (thenRetry: boolean) => void
}) => {
  const canRetry = remedies.includes("retry")
  // The page cannot give a key or mend a connection, but another provider may need neither.
  const offersModel = remedies.some((remedy) => remedy === "model" || remedy === "key") || kind === "connection"
  if (!canRetry && !offersModel) return null
  return (
    <div class="answers">
      {canRetry && <button type="button" disabled={!isEnabled} onClick={onRetry}>Try again</button>}
      {offersModel && (
        <button type="button" disabled={!isEnabled} onClick={() => onModel(canRetry)}>
          {canRetry ? "Try another model…" : "Choose another model…"}
        </button>
      )}
      {remedies.includes("undo") && (
        <button type="button" disabled={!isEnabled} onClick={onUndo}>Take the turn back</button>
      )}
    </div>
  )
}
