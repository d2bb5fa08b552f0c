/** A session on the screen: its transcript, its status line and its questions. None of them outlives it. */
import { type Event, isUndone, plural, Sandbox } from "@mortise/core"
import { makeTimeline, PROFILE_SUMMARIES } from "@mortise/core/display"
import { ActiveProfile, History, type Profile } from "@mortise/sdk"
import { makeAsking } from "./asking.ts"
import { makeNotifier } from "./notify.ts"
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
  /** For a profile that the open session can switch to. */
  const setProfile = async (profile: Profile): Promise<void> => {
    view.options = { ...view.options, profile }
    ui.say(`The profile is now ${profile}: ${PROFILE_SUMMARIES[profile]}.`)
    await session.run(ActiveProfile.use((active) => active.set(profile)))
  }
  const onWait = makeNotifier(ui.screen, options).waiting
  const session = await openSession(
    {
      ...options,
      ...makeAsking(ui, { interrupt, highlighter, transcript, onWait, switchToAuto: () => setProfile("auto") })
    },
    transcript.write
  )
  const { agent, log, run } = session
  /** The status line goes without what cannot be found out. */
  const learn = (facts: Promise<Partial<typeof status.known>>) =>
    void facts.then((found) => Object.assign(status.known, found)).then(redraw, () => {})

  // Looking the window up may load a table, which the first request should not wait for.
  let hasReply = false
  const measure = () => hasReply && learn(run(agent.context))
  const timeline = makeTimeline()
  const past = session.events()
  const turns = isNew ? History.turnsOf(past) : []
  if (turns.length > 0) await loadColors()
  if (turns.length > REPLAYED_TURNS) ui.say(`… ${plural(turns.length - REPLAYED_TURNS, "earlier turn")}`, "dim")
  const from = (turns.at(-REPLAYED_TURNS) ?? turns[0])?.position ?? log.resumedAt
  const isReplayed = ({ type }: Event, position: number) =>
    position >= (type === "warning" ? log.resumedAt : from) && !isUndone(log.state(), position)

  let length = 0
  const catchUp = (events: ReadonlyArray<Event>) =>
    events.flatMap((event) => {
      const position = length++
      const changes = timeline.add(event, position)
      return isReplayed(event, position) ? changes : []
    })
  const see = (event: Event) => {
    if (event.type === "reply" && !hasReply) {
      hasReply = true
      measure()
    }
    onEvent(event)
    for (const change of timeline.add(event, length++)) transcript.see(change)
    status.see(timeline.summary())
    redraw()
  }
  await session.follow((events) => transcript.replay(catchUp(events)), see)
  hasReply = past.some(({ type }) => type === "reply")
  status.known.window = options.contextWindow
  status.see(timeline.summary())
  if (agent.hasUnfinishedRun()) ui.say("This run was cut off. /continue goes on with it, and a prompt ends it.", "warn")
  learn(run(Sandbox.use((sandbox) => sandbox.status)).then(({ layer }) => ({ sandbox: layer })))
  measure()

  const view = {
    options,
    setProfile,
    session,
    transcript,
    status,
    measure,
    queued: () => timeline.summary().queued,
    /** The session's id, if it has anything to come back to. */
    keptId: () => (session.events().some(({ type }) => type === "user") ? log.id : undefined)
  }
  return view
}
