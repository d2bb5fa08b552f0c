/** The messages that have left the field, and that the log does not show yet. */
import type { Status } from "../../api.ts"
import { Attachments } from "./Attachments.tsx"
import type { Draft } from "./Draft.ts"

export const Outbox = ({ draft, queued = [] }: {
  readonly draft: Draft
  /** The conversation shows these. */
  readonly queued: Status["queued"]
}) => {
  const { hindrance } = draft
  const outbox = draft.state.outbox.filter(({ key }) => !queued.some((stored) => stored.key === key))
  const oldest = outbox.find(({ position }) => position === undefined)
  return outbox.length === 0 ? null : (
    <div class="outbox">
      {outbox.map((message) => (
        <div class="outgoing" key={message.key}>
          <span class="label">{message.position === undefined ? "Sending" : "Sent"}</span>
          <p>{message.text}</p>
          <Attachments images={message.images} />
        </div>
      ))}
      {oldest && hindrance && (
        <p class="hint" role="status">
          {hindrance} <button type="button" class="link" onClick={() => draft.giveBack(oldest)}>Take it back</button>
        </p>
      )}
    </div>
  )
}
