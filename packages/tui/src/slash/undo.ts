/** The commands that take work back, and bring it back. */
import { isUndone, Snapshots } from "@mortise/core"
import { readUndoWords } from "@mortise/core/display"
import { AT_PROMPT, describeRecovered, formatTime } from "@mortise/frontend"
import { History, type RewindOptions } from "@mortise/sdk"
import { Effect } from "effect"
import type { App, SlashCommand } from "../App.ts"
import { confirmUndo } from "../confirmUndo.ts"

const rewind = async (app: App, to: string | number | undefined, options: RewindOptions = {}) => {
  const { agent, run } = app.session()
  const planned = await run(agent.undo(to, { ...options, dryRun: true }))
  if (!planned) return app.ui.say("There is nothing to undo.")
  if (planned.wasCutOff) return app.transcript().rewound("undo", planned)
  const answer = await confirmUndo(app.ui, planned)
  const rewound = answer && await run(agent.undo(to, { ...options, ...answer }))
  if (rewound) app.transcript().rewound("undo", rewound)
  else app.ui.say("Nothing was undone.")
}

const recover = async ({ session, ui }: App, argument: string) => {
  const { force, name } = readUndoWords(argument)
  const snapshots = await session().run(Effect.flatMap(Effect.serviceOption(Snapshots), Effect.fromOption))
  const all = name === undefined ? await session().run(snapshots.recoverable()) : []
  if (name === undefined && all.length === 0) return ui.say("No undo has replaced anything here.")
  const choices = all.map(({ id, keptAt, summary }) => ({ label: summary, detail: formatTime(keptAt), value: id }))
  const id = name ?? await ui.pick("Bring back what was there before", choices)
  if (id === undefined) return
  const restored = await session().run(snapshots.recover(id, { force }))
  ui.say(describeRecovered(restored, AT_PROMPT), restored.conflicts.length > 0 ? "warn" : undefined)
}

export const undoCommands: ReadonlyArray<SlashCommand> = [
  {
    name: "undo",
    description: "Take back the last turn: files, git and conversation",
    run(app, argument) {
      const { name, ...options } = readUndoWords(argument)
      return rewind(app, name, options)
    }
  },
  {
    name: "redo",
    description: "Bring back what was undone",
    async run({ session, transcript, ui }) {
      const rewound = await session().run(session().agent.redo)
      if (rewound) transcript().rewound("redo", rewound)
      else ui.say("There is nothing to redo. /recover lists what earlier undos replaced.")
    }
  },
  {
    name: "rewind",
    argumentHint: "[CHECKPOINT]",
    description: "Go back to before a prompt, or to a checkpoint",
    async run(app, checkpoint) {
      if (checkpoint !== "") return rewind(app, checkpoint)
      const { log } = app.session()
      const events = app.session().events()
      const points = [
        ...History.turnsOf(events).map(({ position, text }) => ({
          position,
          label: text.slice(0, 200),
          value: position
        })),
        ...events.flatMap((event, position) =>
          event.type === "checkpoint" && !isUndone(log.state(), position)
            ? [{ position, label: event.name, detail: "checkpoint", value: event.name }]
            : []
        )
      ].sort((a, b) => b.position - a.position)
      if (points.length === 0) return app.ui.say("There is nothing to rewind.")
      const to = await app.ui.pick<string | number>("Go back to before", points)
      if (to !== undefined) await rewind(app, to)
    }
  },
  { name: "recover", argumentHint: "[ID]", description: "Bring back what an earlier undo replaced", run: recover }
]
