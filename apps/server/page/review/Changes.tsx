/** All that differs from a git ref, and what that breaks and reaches. */
import { useLayoutEffect, useState } from "preact/hooks"
import { DIFF_PAGE } from "../chat/DiffCard.tsx"
import { go, type Route } from "../route.ts"
import { visible } from "../text/visible.ts"
import { ChangeView } from "./ChangeView.tsx"
import { Frame } from "./Frame.tsx"
import { useChange } from "./useChange.ts"

export const Changes = ({ route }: { readonly route: Route }) => {
  const { ref = "HEAD" } = route
  const [typed, setTyped] = useState(ref)
  /** A ref can move while no file changes, so asking for the same one again loads it anew. */
  const [round, setRound] = useState(0)
  useLayoutEffect(() => setTyped(ref), [ref])
  const submit = (event: Event) => {
    event.preventDefault()
    const wanted = typed.trim() || "HEAD"
    setTyped(wanted)
    if (wanted === ref) setRound(round + 1)
    else go({ view: "changes", ...(wanted !== "HEAD" && { ref: wanted }) })
  }
  return (
    <Frame route={route}>
      <header class="bar">
        <h1>Changes</h1>
        <form onSubmit={submit}>
          <label for="since">Since</label>
          <input
            id="since"
            spellcheck={false}
            autocapitalize="off"
            placeholder="Commit, branch or tag"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <button type="submit">Compare</button>
        </form>
      </header>
      <Since key={ref} since={ref} route={route} round={round} />
    </Frame>
  )
}

const Since = ({ round, route, since }: { readonly since: string; readonly route: Route; readonly round: number }) => {
  const change = useChange({ ref: since }, { round, needed: route.file ? [[route.file, DIFF_PAGE]] : [] })
  const nothing = change.diff.value?.notes.length
    ? <p>No file that can be listed here differs from {visible(since)}.</p>
    : (
      <>
        <h2>Nothing has changed.</h2>
        <p class="muted">The files are as in {visible(since)}, and git lists no new one.</p>
      </>
    )
  return <ChangeView change={change} route={route} nothing={nothing} />
}
