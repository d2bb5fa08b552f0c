/** The list of sessions, beside the one that is open. */
import { useEffect, useState } from "preact/hooks"
import { api, type Project } from "../api.ts"
import { useIsViewer } from "../fleet/me.ts"
import { usePolled } from "../hooks.ts"
import { IconButton } from "../Icon.tsx"
import { draftOf } from "./compose/Draft.ts"
import { Conversation } from "./Conversation.tsx"
import { useNotices } from "./notices.ts"
import { Sessions } from "./Sessions.tsx"

/** Other sessions, the terminal's included, have no stream here. */
const POLL_MS = 3000

export const Chat = ({ id, isHidden, onNews, onWaiting, project }: {
  readonly id: string | undefined
  readonly project: Project | undefined
  readonly isHidden: boolean
  readonly onWaiting: (isWaiting: boolean) => void
  /** A run has ended while the page was out of sight. */
  readonly onNews: (hasNews: boolean) => void
}) => {
  /** A new value each time that the list is asked for, with what had the keyboard. */
  const [opening, setOpening] = useState<{ readonly opener: Element | null }>()
  const isListOpen = opening !== undefined
  const openList = () => setOpening({ opener: document.activeElement })
  const closeList = () => setOpening(undefined)
  const sessions = usePolled(api.sessions, [id], POLL_MS)
  const { refresh } = sessions
  const answerable = useIsViewer() ? undefined : sessions.value
  const isWaiting = answerable?.some(({ waiting }) => waiting) ?? false

  useEffect(() => onWaiting(isWaiting), [isWaiting])
  const hasNews = useNotices(answerable)
  useEffect(() => onNews(hasNews), [hasNews])

  return (
    <div class={`chat ${isListOpen ? "list-open" : ""}`} hidden={isHidden}>
      <Sessions sessions={sessions} current={id} opening={opening} onClose={closeList} onRemoved={refresh} />
      <Conversation
        key={draftOf(id).id}
        id={id}
        project={project}
        onChange={refresh}
        onList={openList}
        menu={
          <IconButton
            icon="menu"
            label="Sessions"
            aria-expanded={isListOpen}
            onClick={isListOpen ? closeList : openList}
          />
        }
      />
    </div>
  )
}
