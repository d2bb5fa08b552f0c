/** The frame around the views. */
import { useEffect, useRef, useState } from "preact/hooks"
import { api } from "./api.ts"
import { Chat } from "./chat/Chat.tsx"
import { Explorer } from "./graph/Explorer.tsx"
import { useLoad } from "./hooks.ts"
import { IconButton } from "./Icon.tsx"
import { Changes } from "./review/Changes.tsx"
import { Review } from "./review/Review.tsx"
import { hrefOf, type Route, useRoute } from "./route.ts"
import { stored } from "./token.ts"

const VIEWS = [["chat", "Chat"], ["graph", "Explorer"], ["changes", "Changes"]] as const

export const App = () => {
  const route = useRoute()
  const project = useLoad(api.project, [route.view, route.session]).value
  /** Each tab leads back to where it was left. */
  const last = useRef<Partial<Record<Route["view"], Route>>>({}).current
  last[route.view] = route
  const reviewed = route.view === "review" ? route.session : undefined
  if (reviewed !== undefined) last.chat = { view: "chat", session: reviewed }
  const [isWaiting, setWaiting] = useState(false)
  const [hasNews, setNews] = useState(false)
  const [theme, setTheme] = useState(() => stored.get("mortise.theme"))

  useEffect(() => {
    document.title = `${isWaiting || hasNews ? "● " : ""}${project ? `${project.name} · ` : ""}Mortise`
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
          <span class="muted" title={project?.root}>{project?.name}</span>
        </div>
        <nav class="tabs" aria-label="Views">
          {VIEWS.map(([view, label]) => (
            <a
              href={hrefOf(view === "graph" && route.view === view ? { view } : last[view] ?? { view })}
              aria-current={view === route.view ? "page" : (view === "chat" && reviewed !== undefined) || undefined}
            >
              {label}
              {view === "chat" && isWaiting && <span class="dot asking" role="img" aria-label="waits for you" />}
            </a>
          ))}
        </nav>
        <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </header>
      {/* It stays while another view shows, so that a run is still followed. */}
      <Chat
        id={last.chat?.session}
        project={project}
        isHidden={route.view !== "chat"}
        onWaiting={setWaiting}
        onNews={setNews}
      />
      {route.view === "graph" && <Explorer route={route} />}
      {route.view === "changes" && <Changes route={route} />}
      {reviewed !== undefined && <Review key={reviewed} id={reviewed} route={route} />}
    </div>
  )
}
