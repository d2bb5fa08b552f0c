/** Shows what an undo would do before it does it, where some of that may be the user's own work. */
import type { UndoOptions } from "@mortise/core"
import { describePlannedUndo } from "@mortise/frontend"
import type { Rewound } from "@mortise/sdk"
import { choose } from "./dialogs.ts"
import { openUi, type Ui } from "./Ui.ts"

/** Gives undefined if the user backs out. */
export const confirmUndo = async (ui: Ui, planned: Rewound): Promise<UndoOptions | undefined> => {
  if (!planned.unsure) return {}
  ui.say(describePlannedUndo(planned))
  const answer = await ui.pick("Undo?", [
    { key: "y", label: "Yes, all of it", value: "all" },
    { key: "l", label: "Leave some out…", value: "some" },
    { key: "n", label: "No", value: "none" }
  ])
  if (answer !== "some") return answer === "all" ? {} : undefined
  const { git = [], merged, removed = [], restored } = planned
  const paths = new Set([...planned.unsure, ...restored, ...removed, ...merged, ...git.map(({ path }) => path)])
  const choices = Array.from(paths, (path) => ({ label: path, value: path }))
  const keep = await ui.ask(choose("Which are to stay as they are?", choices, { multiple: true }))
  return keep && { keep }
}

/** For `mortise undo`, which has no prompt of its own. */
export const confirmUndoAlone = async (planned: Rewound): Promise<UndoOptions | undefined> => {
  const ui = openUi([])
  try {
    return await confirmUndo(ui, planned)
  } finally {
    ui.screen.close()
  }
}
