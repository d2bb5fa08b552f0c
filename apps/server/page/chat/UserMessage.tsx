/** What a user has sent: a prompt, or a command with what it had to show. */
import type { EventOf, Prompt } from "@mortise/core"
import { visible } from "../text/visible.ts"
import { addressOf } from "./compose/images.ts"

export const UserMessage = ({ prompt: { images, text, until, user }, state }: {
  readonly prompt: Prompt
  readonly state?: keyof typeof STATES | undefined
}) => {
  const label = [user && visible(user), state && STATES[state]].filter(Boolean).join(" · ")
  return (
    <div class={state === "queued" || state === "stored" ? "user unread" : "user"}>
      {label && <span class="label">{label}</span>}
      <p>{text}</p>
      {until !== undefined && (
        <span class="label">
          Until <code>{visible(until)}</code> succeeds
        </span>
      )}
      {images?.map((image, index) => <img src={addressOf(image)} alt={`Attachment ${index + 1}`} />)}
    </div>
  )
}

const STATES = { stored: "Queued", queued: "Goes in at the next step", steering: "While it worked" }

export const Report = ({ report: { command, text, user } }: { readonly report: EventOf<"report"> }) => (
  <div class="command-report">
    <p class="muted">
      <code>{visible(command)}</code>
      {user && ` · ${visible(user)}`}
    </p>
    {text !== "" && <pre class="output verbatim" tabIndex={0}>{visible(text)}</pre>}
  </div>
)
