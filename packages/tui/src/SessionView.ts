/** A session on the screen: its transcript, its status line and its questions. None of them outlives it. */
import { type Event, isUndone, plural, Sandbox } from "@mortise/core"
import { History } from "@mortise/sdk"
import { makeAsking } from "./asking.ts"
import type { Highlighter } from "./render/highlight.ts"
import { openSession, type Options } from "./Session.ts"
import { makeStatus } from "./Status.ts"
import { makeTranscript } from "./Transcript.ts"
import type { Ui } from "./Ui.ts"

export interface ViewOptions {
  readonly highlighter: () => Highlighter | undefined
  readonly loadColors: () => Promise<void>
  readonly interrupt: () => void
  readonly onEvent: (event: Event) => void
}

const REPLAYED_TURNS = 5

/** A session that `isNew` to the screen begins with its last few turns. */
export const openView = async (
  ui: Ui,
  options: Options,
  isNew: boolean,
  { highlighter, interrupt, loadColors, onEvent }: ViewOptions
) => {
  const { redraw } = ui.screen
  const [transcript, status] = [makeTranscript(ui, highlighter), makeStatus()]
  const session = await openSession(
    { ...options, ...makeAsking(ui, { interrupt, highlighter, transcript }) },
    transcript.write
  )
  const { agent, log, run } = session
  /** The status line goes without what cannot be found out. */
  const learn = (facts: Promise<Partial<typeof status.known>>) =>
    void facts.then((found) => Object.assign(status.known, found)).then(redraw, () => {})

  // Looking the window up may load a table, which the first request should not wait for.
  let hasReply = false
  const measure = () => hasReply && learn(run(agent.context))
  const past = await session.follow((event) => {
    if (event.type === "reply" && !hasReply) {
      hasReply = true
      measure()
    }
    onEvent(event)
    status.see(event)
    transcript.see(event)
    redraw()
  })
  status.known.window = options.contextWindow
  past.forEach((event) => status.see(event))
  hasReply = past.some(({ type }) => type === "reply")

  const turns = isNew ? History.turnsOf(past) : []
  if (turns.length > 0) await loadColors()
  if (turns.length > REPLAYED_TURNS) ui.say(`… ${plural(turns.length - REPLAYED_TURNS, "earlier turn")}`, "dim")
  const from = (turns.at(-REPLAYED_TURNS) ?? turns[0])?.position ?? log.resumedAt
  const state = log.state()
  transcript.replay(
    past.filter(({ type }, position) =>
      position >= (type === "warning" ? log.resumedAt : from) && !isUndone(state, position)
    )
  )
  learn(run(Sandbox.use((sandbox) => sandbox.status)).then(({ layer }) => ({ sandbox: layer })))
  measure()

  return {
    options,
    session,
    transcript,
    status,
    measure,
    /** The session's id, if it has anything to come back to. */
    keptId: () => (session.events().some(({ type }) => type === "user") ? log.id : undefined)
  }
}
