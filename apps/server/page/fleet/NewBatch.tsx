import type { Me } from "@mortise/remote/team"
import { plural } from "../format.ts"
import { useAction } from "../hooks.ts"
import { Problem } from "../parts.tsx"
import { hrefOf, replace } from "../route.ts"
import { allowedWords, exampleOf, filled, TextField, Tick, useForm } from "./form.tsx"
import { teamApi } from "./teamApi.ts"

const BLANK = {
  prompt: "",
  lines: "",
  setUp: "",
  until: "",
  model: "",
  parallel: "8",
  maxCost: "",
  push: false,
  asks: false
}

/** Above 0. */
export const AMOUNT = String.raw`(?=.*[1-9])\d*\.?\d+`

export const NewBatch = ({ me }: { readonly me: Me }) => {
  const { bind, clear, values } = useForm("batch", BLANK)
  const { isBusy, once, problem } = useAction()
  const repositories = values.lines.split("\n").map((line) => line.trim()).filter((line) => /^[^#]/.test(line))
  const start = async () => {
    const { asks, key, maxCost, model, parallel, prompt, push, setUp, until } = values
    if (prompt.trim() === "") throw new Error("Say what is to be done.")
    const batch = await teamApi.createBatch(key, {
      prompt,
      expand: true,
      repositories,
      ...filled({ model, setUp, until }),
      parallel: Number(parallel),
      ...(maxCost !== "" && { maxCost: Number(maxCost) }),
      push,
      ...(asks && { profile: "standard" })
    })
    clear()
    replace({ view: "batches", batch })
  }

  return (
    <main class="team">
      <header>
        <h1>New batch</h1>
      </header>
      <form class="starting" onSubmit={(event) => (event.preventDefault(), void once(start))}>
        <TextField label="Task" required isProse lines={4} {...bind("prompt")} />
        <TextField
          label="Repositories"
          required
          lines={5}
          placeholder={exampleOf(me)}
          hint={`One on each line, with a branch or a tag after it if you like. ${allowedWords(me)}`}
          {...bind("lines")}
        />
        <div class="beside">
          <TextField label="Set-up command (optional)" placeholder="npm ci" {...bind("setUp")} />
          <TextField label="Go on until this succeeds (optional)" placeholder="npm test" {...bind("until")} />
        </div>
        <div class="beside">
          <TextField label="Model (optional)" placeholder="The workers' own" {...bind("model")} />
          <TextField label="At once" required inputMode="numeric" pattern="[1-9]\d{0,3}" {...bind("parallel")} />
          <TextField label="Cost limit in $ (optional)" inputMode="decimal" pattern={AMOUNT} {...bind("maxCost")} />
        </div>
        <Tick label="Ask before each edit and command, in the inbox" {...bind("asks")} />
        <Tick label="Push each branch once its task is completed" {...bind("push")} />
        <Problem {...problem} />
        <div class="answers">
          <button type="submit" class="primary" disabled={isBusy}>
            {repositories.length > 1 ? `Start ${plural(repositories.length, "session")}` : "Start"}
          </button>
          <a class="button" href={hrefOf({ view: "batches" })}>Cancel</a>
        </div>
      </form>
    </main>
  )
}
