/** The list of batches. */
import type { Me } from "@mortise/remote/team"
import { ago, count, dollars } from "../format.ts"
import { usePolled } from "../hooks.ts"
import { Icon } from "../Icon.tsx"
import { Problem, Waiting } from "../parts.tsx"
import { hrefOf } from "../route.ts"
import { BatchView } from "./BatchView.tsx"
import { mayStart } from "./form.tsx"
import { NewBatch } from "./NewBatch.tsx"
import { Progress } from "./Progress.tsx"
import { teamApi } from "./teamApi.ts"

const POLL_MS = 3000

export const Batches = ({ batch, me }: { readonly me: Me; readonly batch: string | undefined }) => {
  if (batch === "new") return mayStart(me) ? <NewBatch me={me} /> : <List me={me} />
  return batch === undefined ? <List me={me} /> : <BatchView key={batch} id={batch} />
}

const List = ({ me }: { readonly me: Me }) => {
  const { error, value } = usePolled(teamApi.batches, [], POLL_MS)
  return (
    <main class="team">
      <header>
        <h1>Batches</h1>
        {mayStart(me) && (
          <a class="button" href={hrefOf({ view: "batches", batch: "new" })}>
            <Icon name="plus" />New batch
          </a>
        )}
      </header>
      <Problem message={error} />
      {!value && !error && <Waiting>Looking</Waiting>}
      {value?.total === 0 && (
        <p class="empty">A batch does one task in many repositories. Yours, and those shared with you, appear here.</p>
      )}
      <ul class="batches">
        {value?.items.map(({ cost, counts, createdAt, id, owner, title }) => (
          <li key={id}>
            <a href={hrefOf({ view: "batches", batch: id })}>
              <strong class="gist">{title}</strong>
              <span class="hint">
                {[owner, ago(Date.parse(createdAt)), cost > 0 && dollars(cost)].filter(Boolean).join(" · ")}
              </span>
              <Progress counts={counts} />
            </a>
          </li>
        ))}
      </ul>
      {value && value.total > value.items.length && (
        <p class="hint">These are the latest {count(value.items.length)} of {count(value.total)}.</p>
      )}
    </main>
  )
}
