/** The interactive agent: one open session at a time, and what the user's keys do to it. */
import { type Event, isUndone, Sandbox } from "@mortise/core"
import { History, RunFailed } from "@mortise/sdk"
import { Effect } from "effect"
import { makeAsking } from "./asking.ts"
import { editExternally } from "./input/externalEditor.ts"
import { makeMentionMenu, promptOf } from "./mentions.ts"
import { runOwnCommand } from "./ownCommand.ts"
import { type Highlighter, loadHighlighter } from "./render/highlight.ts"
import { oneLine } from "./render/text.ts"
import { openSession, type Options, type Session } from "./Session.ts"
import { makeStatus } from "./Status.ts"
import { makeTranscript, type Transcript } from "./Transcript.ts"
import type { Ui } from "./Ui.ts"

/** What a slash command can reach. */
export interface App {
  readonly ui: Ui
  readonly commands: ReadonlyArray<SlashCommand>
  session(): Session
  transcript(): Transcript
  options(): Options
  highlighter(): Highlighter | undefined
  /** Opens a session with these changes to the options, and closes the present one. */
  reopen(changes: Partial<Options>): Promise<void>
  /** Notes a change to the options that is in force already. */
  amend(changes: Partial<Options>): void
  /** Gives the agent a prompt. */
  send(text: string, signal: AbortSignal): Promise<void>
  quit(): void
}

export interface SlashCommand {
  readonly name: string
  readonly description: string
  readonly argumentHint?: string | undefined
  /** It may run while the agent works. Others wait their turn. */
  readonly anyTime?: boolean
  run(app: App, argument: string, signal: AbortSignal): Promise<void> | void
}

const TICK_MS = 100
const QUIT_WITHIN_MS = 2000
const REPLAYED_TURNS = 5

export const startApp = async (
  ui: Ui,
  initial: Options,
  { commands, onSubmit, quit }: Pick<App, "commands" | "quit"> & { readonly onSubmit: (text: string) => void }
) => {
  const { screen } = ui
  let highlighter: Highlighter | undefined
  let working: { readonly label: string; readonly sinceMs: number; readonly controller: AbortController } | undefined
  /** Typed while the agent works: what the model gets at its next step, and what waits for the run to end. */
  const [steering, waiting]: [Array<string>, Array<string>] = [[], []]
  let askedToQuitMs = 0
  let isMeasured = false
  const interrupt = () => working?.controller.abort()
  const loadColors = async () => void (highlighter ??= await loadHighlighter())

  const open = async (options: Options, replay: boolean) => {
    const [transcript, status] = [makeTranscript(ui, () => highlighter), makeStatus()]
    const asking = makeAsking(ui, {
      interrupt,
      highlighter: () => highlighter,
      showWhole: (key) => transcript.showWhole(key)
    })
    const session = await openSession({ ...options, ...asking }, (id, text) => transcript.write(id, text))
    const past = await session.follow((event) => {
      if (event.type === "user" && event.steering) steering.shift()
      // Looking the window up may load a table, which the first request should not wait for.
      if (event.type === "reply" && !isMeasured) measure().catch(() => {})
      status.see(event)
      transcript.see(event)
      screen.redraw()
    })
    status.known.window = options.contextWindow
    past.forEach((event) => status.see(event))
    if (past.some(({ type }) => type === "user")) await loadColors()
    replayed(past, session, replay).forEach(transcript.see)
    session.run(Sandbox.use((sandbox) => sandbox.status)).then(({ layer }) => {
      status.known.sandbox = layer
      screen.redraw()
    }, () => {})
    return { options, session, transcript, status }
  }
  let current = await open(initial, true)

  const measure = async () => {
    const { session, status } = current
    if (session.log.state().length === 0) return
    isMeasured = true
    const { used, window } = await session.run(session.agent.context)
    Object.assign(status.known, { used, window })
    screen.redraw()
  }

  const complain = (error: unknown, signal?: AbortSignal) => {
    // The log has shown how a run ended.
    if (!signal?.aborted && !(error instanceof RunFailed)) {
      ui.say(error instanceof Error ? error.message : String(error), "bad")
    }
  }

  const work = async (label: string, job: (signal: AbortSignal) => Promise<void> | void) => {
    const controller = new AbortController()
    working = { label, sinceMs: Date.now(), controller }
    const ticker = setInterval(() => ui.isAsking() || screen.redraw(), TICK_MS)
    try {
      await loadColors()
      await job(controller.signal)
    } catch (error) {
      complain(error, controller.signal)
    }
    clearInterval(ticker)
    working = undefined
    // After an interruption, what was waiting may no longer be wanted.
    if (controller.signal.aborted && waiting.length > 0) {
      ui.editor.set([...waiting.splice(0), ui.editor.text()].join("\n").trim())
    }
    screen.redraw()
    measure().catch(() => {})
    const next = waiting.shift()
    if (next !== undefined) dispatch(next)
  }

  const attach = (text: string, signal?: AbortSignal) =>
    current.session.run(promptOf(text, (message) => ui.say(message, "warn")), signal)

  const app: App = {
    ui,
    commands,
    quit,
    session: () => current.session,
    transcript: () => current.transcript,
    options: () => current.options,
    highlighter: () => highlighter,
    amend: (changes) => void (current.options = { ...current.options, ...changes }),
    async reopen(changes) {
      const before = current
      const here = History.turnsOf(await before.session.run(before.session.log.read())).length > 0 ||
          before.session.log.state().undone.length > 0
        ? before.session.log.id
        : undefined
      const same = { ...before.options, resume: here, from: undefined }
      // A session has one writer, so it must be closed before it can be opened with other options.
      await before.session.close()
      current = await open({ ...same, ...changes }, "resume" in changes).catch((error: unknown) => {
        complain(error)
        return open(same, false)
      })
    },
    async send(text, signal) {
      const { agent, run } = current.session
      await run(Effect.asVoid(agent.run(await attach(text, signal))), signal)
    }
  }

  const steer = async (text: string) => {
    steering.push(text)
    if (current.session.agent.steer(await attach(text))) return
    steering.splice(steering.indexOf(text), 1)
    if (working) waiting.push(text)
    else dispatch(text)
  }

  const dispatch = (text: string): void => {
    // A path such as /usr/bin/env begins a prompt, not a command.
    const [, name, argument = ""] = /^\/([\w:-]+)(?:\s+([^]*))?$/.exec(text.trim()) ?? []
    const command = commands.find((known) => known.name === name?.toLowerCase())
    if (name !== undefined && !command) {
      ui.editor.set(text)
      return ui.say(`There is no command /${name}. /help lists them.`, "bad")
    }
    if (command && !(working && !command.anyTime)) ui.say(text.trim(), "dim")
    if (command?.anyTime) {
      return void loadColors().then(() => command.run(app, argument.trim(), new AbortController().signal)).catch(
        complain
      )
    }
    if (working) return command || text.startsWith("!") ? void waiting.push(text) : void steer(text).catch(complain)
    if (command) return void work("Working", (signal) => command.run(app, argument.trim(), signal))
    void (text.startsWith("!")
      ? work("Running", (signal) => runOwnCommand(app, text.slice(1).trim(), signal))
      : work("Working", (signal) => app.send(text, signal)))
  }

  const keys: Readonly<Record<string, () => unknown>> = {
    "escape": interrupt,
    "ctrl+c": () => {
      if (working) return interrupt()
      if (!ui.editor.isEmpty()) return ui.editor.set("")
      if (Date.now() - askedToQuitMs < QUIT_WITHIN_MS) return quit()
      askedToQuitMs = Date.now()
      setTimeout(screen.redraw, QUIT_WITHIN_MS).unref()
    },
    "ctrl+d": quit,
    "ctrl+l": () => screen.clear(),
    "ctrl+o": () => current.transcript.unfold(),
    "shift+tab": () => current.session.run(current.session.agent.setPlanning(!current.session.log.state().planning)),
    "ctrl+g": async () => {
      const edited = await screen.lend(() => editExternally(ui.editor.text(), process.env))
      if (typeof edited === "string") ui.editor.set(edited)
      else ui.say(edited.error, "bad")
    }
  }

  const mentions = makeMentionMenu(() => current.session, screen.redraw)
  ui.attach({
    activity: (canvas, isAsking) =>
      isAsking ? [] : [
        ...current.transcript.live(canvas, working),
        ...[...steering, ...waiting].map((text) => canvas.theme.dim(`  ↳ ${oneLine(text.slice(0, 300))}`))
      ],
    status: (canvas) =>
      current.status.lines(canvas, {
        model: current.options.model,
        profile: current.options.profile ?? "standard",
        planning: current.session.log.state().planning
      }),
    hint: () =>
      Date.now() - askedToQuitMs < QUIT_WITHIN_MS
        ? "Press ctrl+c again to leave"
        : working
        ? "Type to steer it"
        : "Ask anything · / commands · @ files · ! shell",
    complete(beforeCursor) {
      const typed = /^\/([\w:-]*)$/.exec(beforeCursor)?.[1]?.toLowerCase()
      if (typed === undefined) return mentions(beforeCursor)
      const rank = (name: string) => (name === typed ? 0 : name.startsWith(typed) ? 1 : 2)
      return commands.filter(({ name }) => name.includes(typed)).sort((a, b) => rank(a.name) - rank(b.name)).map((
        command
      ) => ({
        label: `/${command.name}${command.argumentHint ? ` ${command.argumentHint}` : ""}`,
        detail: command.description,
        value: `/${command.name} `,
        length: beforeCursor.length,
        submits: true
      }))
    },
    submit(text) {
      onSubmit(text)
      dispatch(text)
    },
    key: (name) => void Promise.resolve(keys[name]?.()).catch(complain)
  })
  measure().catch(() => {})

  return {
    dispatch,
    /** Gives the session's id, if it has anything to come back to. */
    async close() {
      interrupt()
      waiting.length = 0
      const { log, close } = current.session
      await close()
      return Effect.runSync(log.read()).some(({ type }) => type === "user") ? log.id : undefined
    }
  }
}

/** What is new since the session was opened, after its last few turns if it is new to the screen. */
const replayed = (events: ReadonlyArray<Event>, { log }: Session, isNew: boolean) => {
  const turns = History.turnsOf(events)
  const from = isNew ? (turns.at(-REPLAYED_TURNS) ?? turns[0])?.position ?? log.resumedAt : log.resumedAt
  const state = log.state()
  return events.filter(({ type }, position) =>
    position >= from && !isUndone(state, position) && (type !== "warning" || position >= log.resumedAt)
  )
}
