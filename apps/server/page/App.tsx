/** The frame around the views. */
import { useContext, useEffect, useRef, useState } from "preact/hooks"
import { api } from "./api.ts"
import { Chat } from "./chat/Chat.tsx"
import { Account } from "./fleet/Account.tsx"
import { Batches } from "./fleet/Batches.tsx"
import { Inbox } from "./fleet/Inbox.tsx"
import { isFleet } from "./fleet/isFleet.ts"
import { SignedIn } from "./fleet/me.ts"
import { count } from "./format.ts"
import { Explorer } from "./graph/Explorer.tsx"
import { useLoad } from "./hooks.ts"
import { IconButton } from "./Icon.tsx"
import { Changes } from "./review/Changes.tsx"
import { Review } from "./review/Review.tsx"
import { chosenSession, hrefOf, type Route, useRoute } from "./route.ts"
import { stored } from "./token.ts"

const VIEWS = [["chat", "Chat"], ["graph", "Explorer"], ["changes", "Changes"]] as const
const FLEET_VIEWS = [["batches", "Batches"], ["inbox", "Inbox"]] as const

export const App = () => {
  const route = useRoute()
  const project = useLoad(api.project, [route.view, route.session]).value
  const signedIn = useContext(SignedIn)
  const session = chosenSession()
  /** Each tab leads back to where it was left. */
  const last = useRef<Partial<Record<Route["view"], Route>>>({}).current
  last[route.view] = route
  const reviewed = route.view === "review" ? route.session : undefined
  if (reviewed !== undefined) last.chat = { view: "chat", session: reviewed }
  if (isFleet) {
    last.chat = { view: "chat", ...(session && { session }) }
    for (const view of ["graph", "changes"] as const) if (last[view]?.session !== session) delete last[view]
  }
  const isOfFiles = route.view === "graph" || route.view === "changes"
  const lacksSession = isFleet && isOfFiles && session === undefined
  const waiting = signedIn?.me.inbox.total ?? 0
  const views = [...VIEWS, ...isFleet ? FLEET_VIEWS : []]
    .filter(([view]) => view !== "inbox" || signedIn?.me.role !== "viewer")
  const [isWaiting, setWaiting] = useState(false)
  const [hasNews, setNews] = useState(false)
  const [theme, setTheme] = useState(() => stored.get("mortise.theme"))

  useEffect(() => {
    document.title = `${isWaiting || hasNews ? "● " : ""}${project?.name ? `${project.name} · ` : ""}Mortise`
  }, [project?.name, isWaiting, hasNews])
  useEffect(() => {
    document.documentElement.style.colorScheme = theme ?? ""
    stored.set("mortise.theme", theme)
  }, [theme])
  const switchTheme = () => {
    const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark"
    setTheme(theme === opposite ? undefined : opposite)
  }

  return (
    <div class="app">
      <header class="top">
        <div class="brand">
          <img src="icon.svg" alt="" width={22} height={22} />
          <strong>Mortise</strong>
          {route.view !== "batches" && route.view !== "inbox" && (
            <span class="muted" title={project?.root}>{project?.name}</span>
          )}
        </div>
        <nav class="tabs" aria-label="Views">
          {views.map(([view, label]) => (
            <a
              href={hrefOf(
                (view === "graph" || view === "batches") && route.view === view ? { view } : last[view] ?? { view }
              )}
              aria-current={view === route.view ? "page" : (view === "chat" && reviewed !== undefined) || undefined}
            >
              {label}
              {view === "chat" && isWaiting && !isFleet && (
                <span class="dot asking" role="img" aria-label="waits for you" />
              )}
              {view === "inbox" && waiting > 0 && <span class="number">{count(waiting)}</span>}
            </a>
          ))}
        </nav>
        <div class="corner">
          <Account />
          <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
        </div>
      </header>
      {/* It stays while another view shows, so that a run is still followed. */}
      <Chat
        id={last.chat?.session}
        project={project}
        isHidden={route.view !== "chat"}
        onWaiting={setWaiting}
        onNews={setNews}
      />
      {lacksSession && <NoSession />}
      {route.view === "graph" && !lacksSession && <Explorer key={session} route={route} />}
      {route.view === "changes" && !lacksSession && <Changes key={session} route={route} />}
      {route.view === "batches" && signedIn && <Batches me={signedIn.me} batch={route.batch} />}
      {route.view === "inbox" && signedIn && <Inbox me={signedIn.me} onAnswered={signedIn.refresh} />}
      {reviewed !== undefined && <Review key={reviewed} id={reviewed} route={route} />}
    </div>
  )
}

const NoSession = () => (
  <main class="blank">
    <h1>Each session has files of its own.</h1>
    <a class="button" href={hrefOf({ view: "chat" })}>Choose a session</a>
  </main>
)
