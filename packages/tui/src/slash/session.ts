/** The commands that change the session, or which session is open. */
import { EFFORTS, Jobs, plural, providedModel, readEffort, SessionStore } from "@mortise/core"
import { EFFORT_HINTS, PROFILE_SUMMARIES } from "@mortise/core/display"
import { formatTime } from "@mortise/frontend"
import { INIT_COMMAND, initPrompt } from "@mortise/frontend/interactive"
import { layerSessionStore, loadSettings, offeredModels, openModel, PROFILES, switchableFrom } from "@mortise/sdk"
import { Effect, Result } from "effect"
import type { App, SlashCommand } from "../App.ts"
import { askText } from "../dialogs.ts"
import { modelChoice, setUpProvider } from "../firstRun.ts"
import { undoCommands } from "./undo.ts"

/** Jobs end with their session. */
const mayClose = async ({ session, ui }: App) => {
  const running = await session().run(Jobs.useSync((jobs) => jobs.list().filter((job) => !job.status().end).length))
  const choices = [{ key: "y", label: "Yes", value: true }, { key: "n", label: "No", value: false }]
  return running === 0 || (await ui.pick(`This stops ${plural(running, "running job")}. Go on?`, choices)) === true
}

const chooseModel = async ({ options, ui }: App, signal: AbortSignal) => {
  const offers = await Effect.runPromise(offeredModels(options()), { signal })
  for (const { error, provider } of offers) if (error) ui.say(`${provider}: ${error}`, "warn")
  const chosen = await ui.pick<string>("Model", [
    ...offers.flatMap(({ models }) => models).map(modelChoice),
    { label: "Another name…", value: "name" },
    { label: "Set up a provider…", value: "setup" }
  ])
  return chosen === "name" ? await ui.ask(askText("Model", { hint: "PROVIDER/NAME" })) : chosen
}

export const sessionCommands: ReadonlyArray<SlashCommand> = [
  {
    name: "model",
    argumentHint: "[NAME]",
    description: "Change the model, keeping the conversation",
    anyTime: true,
    async run(app, argument, signal) {
      const chosen = argument || await chooseModel(app, signal)
      const wanted = chosen === "setup" ? await setUpProvider(app.ui) : chosen ? { model: chosen } : undefined
      if (!wanted) return
      const { agent, run } = app.session()
      const { env } = (await run(loadSettings({ cwd: app.options().cwd }, wanted))).options
      const { access, model } = await run(openModel({ ...app.options(), env }, wanted))
      agent.setModel(model)
      // An extension's provider may wrap another, whose name the model then has.
      const name = providedModel(app.options().parts ?? [], wanted.model) ? wanted.model : model.id
      app.amend({ ...access, env, model: name })
      app.ui.say(`The model is now ${name}.`)
    }
  },
  {
    name: "effort",
    argumentHint: "[LEVEL]",
    description: "Change how hard the model thinks",
    anyTime: true,
    async run(app, argument) {
      const { agent, run } = app.session()
      const name = argument || await app.ui.pick(
        `Effort (now ${agent.effort()})`,
        EFFORTS.map((value, index) => ({ key: `${index + 1}`, label: value, detail: EFFORT_HINTS[value], value }))
      )
      if (!name) return
      const effort = readEffort(name)
      if (Result.isFailure(effort)) return app.ui.say(`The effort ${effort.failure}`, "bad")
      await run(agent.setEffort(effort.success))
      // A new session begins with it, and one that is resumed keeps its own.
      app.amend({ effort: undefined, defaultEffort: effort.success })
      app.ui.say(`The effort is now ${effort.success}.`)
    }
  },
  {
    name: "profile",
    argumentHint: "[NAME]",
    description: "Change what the agent may do unasked",
    async run(app, argument) {
      const profile = PROFILES.find((name) => name === argument.toLowerCase()) ??
        await app.ui.pick(
          "Profile",
          PROFILES.map((name, index) => ({
            key: `${index + 1}`,
            label: name,
            detail: PROFILE_SUMMARIES[name],
            value: name
          }))
        )
      if (!profile) return
      if (profile === (app.options().profile ?? "standard")) return app.ui.say(`The profile is ${profile} already.`)
      if (switchableFrom(app.options().profile).includes(profile)) return app.setProfile(profile)
      if (!await mayClose(app)) return
      await app.reopen({ profile })
      app.ui.say(`The profile is now ${app.options().profile}.`)
    }
  },
  {
    name: "plan",
    argumentHint: "[TASK]",
    description: "Turn plan mode on or off: only read until you accept a plan",
    async run(app, task, signal) {
      const { agent, log, run } = app.session()
      const planning = task !== "" || !log.state().planning
      await run(agent.setPlanning(planning))
      if (task === "") app.ui.say(`Plan mode is ${planning ? "on" : "off"}.`)
      else await app.send(task, signal)
    }
  },
  {
    name: "compact",
    argumentHint: "[KEEP]",
    description: "Sum up the conversation to free context",
    async run({ session, ui }, focus, signal) {
      if (!await session().run(session().agent.compact(focus || undefined), signal)) {
        ui.say("There is too little to compact.")
      }
    }
  },
  ...undoCommands,
  {
    name: "resume",
    argumentHint: "[ID]",
    description: "Open an earlier session of this folder",
    async run(app, id) {
      if (id !== "" && app.session().log.id.startsWith(id)) return app.ui.say("That is this session.")
      const all = await app.session().run(
        Effect.provide(SessionStore.use((store) => store.list), layerSessionStore(app.options()))
      )
      const choices = all.filter((info) => info.id !== app.session().log.id)
        .map((info) => ({
          label: info.title,
          detail: formatTime(info.updatedAt),
          value: info.id
        }))
      if (id === "" && choices.length === 0) return app.ui.say("This folder has no other session.")
      const resume = id || await app.ui.pick("Session", choices)
      if (resume === undefined || !await mayClose(app)) return
      await app.reopen({ resume })
      app.ui.say(`This is session ${app.session().log.id}.`, "dim")
    }
  },
  {
    name: "continue",
    description: "Go on with a run that a crash cut off",
    async run({ session, ui }, _, signal) {
      if (!await session().run(session().agent.resume(), signal)) ui.say("No run is waiting to go on.")
    }
  },
  {
    name: "retry",
    description: "Go on with the run that failed or was interrupted",
    async run({ session, ui }, _, signal) {
      if (!await session().run(session().agent.retry(), signal)) ui.say("There is nothing to retry.")
    }
  },
  {
    name: "clear",
    description: "Start a new session; this one stays stored",
    async run(app) {
      if (!await mayClose(app)) return
      await app.reopen({ resume: undefined })
      app.ui.say("This is a new session.")
    }
  },
  {
    ...INIT_COMMAND,
    run: (app, more, signal) => app.send(initPrompt(more), signal)
  },
  { name: "exit", description: "Leave", anyTime: true, run: (app) => app.quit() }
]
