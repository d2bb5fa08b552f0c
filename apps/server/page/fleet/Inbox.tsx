/** All that waits for the user's word, over all sessions, each answerable where it stands. */
import type { InboxItem, Me } from "@mortise/remote/team"
import { useRef } from "preact/hooks"
import { Asking } from "../chat/Asking.tsx"
import { count } from "../format.ts"
import { useLoad } from "../hooks.ts"
import { focus, Problem, Waiting } from "../parts.tsx"
import { hrefOf } from "../route.ts"
import { teamApi } from "./teamApi.ts"
import { shortName } from "./words.tsx"

const keyOf = ({ pending, session }: InboxItem) => `${session} ${pending.id}`

export const Inbox = ({ me, onAnswered }: { readonly me: Me; readonly onAnswered: () => void }) => {
  const { error, value } = useLoad(teamApi.inbox, [me.inbox.version])
  const heading = useRef<HTMLHeadingElement>(null)
  // What is new comes last, so that no card slides under a pointer that is about to approve another.
  const places = useRef(new Map<string, number>()).current
  for (const key of value?.items.map(keyOf) ?? []) if (!places.has(key)) places.set(key, places.size)
  const items = value?.items.toSorted((a, b) => (places.get(keyOf(a)) ?? 0) - (places.get(keyOf(b)) ?? 0))
  // The keyboard must not fall on a button of the next one, unread.
  const afterAnswer = () => {
    focus(heading.current)
    onAnswered()
  }
  return (
    <main class="team">
      <header>
        <h1 ref={heading} tabIndex={-1}>Inbox</h1>
      </header>
      <Problem message={error} />
      {!value && !error && <Waiting>Looking</Waiting>}
      {value?.total === 0 && (
        <p class="empty">Nothing waits for you. Approvals, questions and plans of all your sessions come here.</p>
      )}
      <ul class="inbox">
        {items?.map(({ files, owner, pending, repository, session, title }) => (
          <li key={`${session} ${pending.id}`}>
            <p class="origin">
              <strong title={repository}>{shortName(repository)}</strong>
              <a class="gist" href={hrefOf({ view: "chat", session })}>{title || "Open the session"}</a>
              {owner !== undefined && owner !== me.name && <span class="muted">by {owner}</span>}
            </p>
            <Asking
              id={session}
              pending={pending}
              items={[]}
              others={0}
              listed={{ name: shortName(repository), files, onAnswered: afterAnswer }}
            />
          </li>
        ))}
      </ul>
      {value && value.total > value.items.length && (
        <p class="hint">{count(value.total - value.items.length)} more will show as you answer these.</p>
      )}
    </main>
  )
}
