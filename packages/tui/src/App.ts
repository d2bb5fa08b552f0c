/** The interactive agent: one open session at a time, and what the user's keys do to it. */
import { outsideEnvironment, outsidePrograms } from "@mortise/config"
import { parseCommand } from "@mortise/core/display"
import { taskUntil, withMentions } from "@mortise/frontend"
import { type Profile, switchableFrom } from "@mortise/sdk"
import { Effect } from "effect"
import { editExternally } from "./input/externalEditor.ts"
import { makeMentionMenu } from "./mentions.ts"
import { makeNotifier } from "./notify.ts"
import { runOwnCommand } from "./ownCommand.ts"
import { makePastedImages } from "./pastedImages.ts"
import { type Highlighter, loadHighlighter } from "./render/highlight.ts"
import type { Options, Session } from "./Session.ts"
import { openView } from "./SessionView.ts"
import { completeCommand } from "./slash/menu.ts"
import type { Transcript } from "./Transcript.ts"
import type { Ui } from "./Ui.ts"
import { makeWork } from "./Work.ts"

/** What a slash command can reach. */
export interface App {
  readonly ui: Ui
  readonly commands: ReadonlyArray<SlashCommand>
  readonly session: () => Session
  readonly transcript: () => Transcript
  readonly options: () => Options
  readonly highlighter: () => Highlighter | undefined
  /** Opens a session with these changes to the options, and closes the present one. If it fails, that one stays. */
  reopen(changes: Partial<Options>): Promise<void>
  /** Notes a change to the options that is in force already. */
  amend(changes: Partial<Options>): void
  /** Switches the open session between `standard` and `auto`. */
  setProfile(profile: Profile): Promise<void>
  /** Gives the agent a prompt. `typed` is the user's own part of it, where the rest comes from a command's file. */
  send(text: string, signal: AbortSignal, more?: { readonly typed?: string; readonly until?: string }): Promise<void>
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

const QUIT_WITHIN_MS = 2000

export const startApp = async (
  ui: Ui,
  initial: Options,
  { commands, onSubmit, quit }: Pick<App, "commands" | "quit"> & { readonly onSubmit: (text: string) => void }
) => {
  const { screen } = ui
  let colors: Highlighter | undefined
  let askedToQuitMs = 0
  let reopening = Promise.resolve()
  const highlighter = () => colors
  const loadColors = async () => void (colors ??= await loadHighlighter())
  const pasted = makePastedImages(ui)
  const paste = () =>
    ui.pasting(() => pasted.paste(view.session, outsidePrograms({ ...view.options, env: process.env })))
  const prepare = async (text: string, signal: AbortSignal, typed?: string) =>
    pasted.attachTo(await view.session.run(withMentions(text, (message) => ui.say(message, "warn"), { typed }), signal))

  const work = makeWork(ui, {
    promptOf: prepare,
    steer: (prompt): boolean => view.session.agent.steer(prompt),
    onIdle: makeNotifier(screen, initial).ended,
    afterEach: () => void view.measure()
  })
  const open = (options: Options, isNew: boolean) =>
    openView(ui, options, isNew, { highlighter, loadColors, interrupt: work.interrupt, onEvent: work.see })
  let view: Awaited<ReturnType<typeof openView>> = await open(initial, true)

  const reopen = async (changes: Partial<Options>) => {
    const before = view
    const same = { ...before.options, resume: before.keptId(), from: undefined }
    if ("resume" in changes) {
      view = await open({ ...same, ...changes }, true)
      return before.session.close()
    }
    // A session has one writer, so it must be closed before it can be opened with other options.
    const { planning } = before.session.log.state()
    await before.session.close()
    try {
      view = await open({ ...same, ...changes }, false)
    } finally {
      if (view === before) view = await open(same, false)
      await view.session.run(view.session.agent.setPlanning(planning))
    }
  }

  const app: App = {
    ui,
    commands,
    quit,
    highlighter,
    session: () => view.session,
    transcript: () => view.transcript,
    options: () => view.options,
    amend(changes) {
      view.options = { ...view.options, ...changes }
      view.measure()
    },
    setProfile: (profile) => view.setProfile(profile),
    reopen(changes) {
      const reopened = reopen(changes)
      reopening = reopened.catch(() => {})
      return reopened
    },
    async send(text, signal, { typed, until } = {}) {
      const { agent, run } = view.session
      await loadColors()
      const prompt = await prepare(text, signal, typed)
      await run(Effect.asVoid(agent.run({ ...prompt, ...(until !== undefined && { until }) })), signal)
    }
  }

  const dispatch = (text: string): void => {
    const { argument, command, name } = parseCommand(commands, text)
    if (command) {
      const run = async (signal: AbortSignal) => {
        await Promise.all([reopening, loadColors()])
        ui.say(text.trim(), "dim")
        await command.run(app, argument, signal)
      }
      if (command.anyTime && work.current()) run(new AbortController().signal).catch(work.complain)
      else work.add({ text, label: "Working", run })
    } else if (name !== undefined) {
      ui.editor.set(text)
      ui.say(`There is no command /${name}. /help lists them.`, "bad")
    } else if (text.trim() === "!") ui.say("Put a command after the !, as in !git status.")
    else if (text.startsWith("!")) {
      work.add({ text, label: "Running", run: (signal) => runOwnCommand(app, text.slice(1).trim(), signal) })
    } else work.add({ text, label: "Working", isPrompt: true, run: (signal) => app.send(text, signal) })
  }

  const otherProfile = () => {
    const { profile = "standard" } = view.options
    return switchableFrom(profile).find((each) => each !== profile)
  }

  const keys: Readonly<Record<string, () => unknown>> = {
    "escape": work.interrupt,
    "ctrl+c": () => {
      if (work.current()) return work.interrupt()
      if (!ui.editor.isEmpty()) return ui.editor.set("")
      if (Date.now() - askedToQuitMs < QUIT_WITHIN_MS) return quit()
      askedToQuitMs = Date.now()
      setTimeout(screen.redraw, QUIT_WITHIN_MS).unref()
    },
    "ctrl+d": quit,
    "ctrl+l": () => screen.clear(),
    "ctrl+v": paste,
    // Some terminals keep ctrl+v for themselves.
    "alt+v": paste,
    "ctrl+o": () => view.transcript.unfold(),
    "shift+tab": async () => {
      await reopening
      await view.session.run(view.session.agent.setPlanning(!view.session.log.state().planning))
    },
    "ctrl+x": async () => {
      await reopening
      const other = otherProfile()
      if (other) await view.setProfile(other)
      else ui.say(`This session began under ${view.options.profile}. /profile auto opens it again under auto.`)
    },
    "ctrl+g": () =>
      screen.lend(async () => {
        const edited = await editExternally(ui.editor.text(), outsideEnvironment({ ...view.options, env: process.env }))
        if (typeof edited === "string") ui.editor.set(edited)
        else ui.say(edited.error, "bad")
      })
  }

  const mentions = makeMentionMenu(() => view.session, screen.redraw)
  return {
    /** Shows the prompt. `first` goes before anything that was typed ahead. */
    begin(first: string, until?: string) {
      const task = first || taskUntil(until ?? "")
      if (until !== undefined) work.add({ text: task, label: "Working", run: (it) => app.send(task, it, { until }) })
      else if (first !== "") dispatch(first)
      ui.attach({
        activity: (canvas) => view.transcript.live(canvas, work.current()),
        queued: (canvas) => work.lines(canvas, view.queued()),
        status: (canvas) =>
          view.status.lines(canvas, {
            model: view.options.model,
            fallback: view.session.agent.fallback(),
            effort: view.session.agent.effort(),
            profile: view.options.profile ?? "standard",
            planning: view.session.log.state().planning
          }),
        hint: () =>
          Date.now() - askedToQuitMs < QUIT_WITHIN_MS
            ? "Press ctrl+c again to leave"
            : work.current()
            ? "Type to steer it"
            : `Ask anything · / commands · @ files · ! shell${otherProfile() === "auto" ? " · ctrl+x auto" : ""}`,
        complete: (beforeCursor) => completeCommand(commands, beforeCursor) ?? mentions(beforeCursor),
        submit(text) {
          onSubmit(text)
          dispatch(text)
        },
        key: (name) => void Promise.resolve(keys[name]?.()).catch(work.complain)
      })
    },
    /** Gives the session's id, if it has anything to come back to. */
    async close() {
      work.stop()
      await reopening
      await view.session.close()
      return view.keptId()
    }
  }
}
