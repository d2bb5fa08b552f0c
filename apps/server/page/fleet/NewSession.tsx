/** A fleet has no folder, so a session begins with its repository. */
import type { Me } from "@mortise/remote/team"
import { useAction } from "../hooks.ts"
import { Problem } from "../parts.tsx"
import { go } from "../route.ts"
import { allowedWords, exampleOf, filled, mayStart, TextField, useForm } from "./form.tsx"
import { teamApi } from "./teamApi.ts"

export const NewSession = ({ me }: { readonly me: Me }) => {
  const { bind, clear, values } = useForm("session", { repository: "", ref: "", setUp: "" })
  const { isBusy, once, problem } = useAction()
  const start = async () => {
    const { key, ref, repository, setUp } = values
    const session = await teamApi.createSession(key, { repository, ...filled({ ref, setUp }) })
    clear()
    go({ view: "chat", session })
  }

  if (!mayStart(me)) {
    return (
      <div class="welcome">
        <img src="icon.svg" alt="" width={44} height={44} />
        <h2>Choose a session</h2>
        <p class="muted">
          {me.role === "viewer"
            ? "You can read those that are shared with you."
            : "You can work on those that are shared with you. To start your own, ask an admin to allow a repository."}
        </p>
      </div>
    )
  }
  return (
    <form class="starting" onSubmit={(event) => (event.preventDefault(), void once(start))}>
      <h2>Which repository?</h2>
      <p class="muted">The session gets a clone and a branch of its own. Nothing is pushed until you say so.</p>
      <TextField
        label="Repository"
        required
        pattern=".*\S.*"
        placeholder={exampleOf(me)}
        hint={allowedWords(me)}
        {...bind("repository")}
      />
      <TextField label="Start from (optional)" placeholder="A branch, a tag or a commit" {...bind("ref")} />
      <TextField label="Set-up command (optional)" placeholder="npm ci" {...bind("setUp")} />
      <Problem {...problem} />
      <div class="answers">
        <button type="submit" class="primary" disabled={isBusy}>Start the session</button>
      </div>
    </form>
  )
}
