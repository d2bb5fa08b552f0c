/** `mortise undo` and `mortise redo`. */
import { History, layerHistory } from "@mortise/sdk"
import { Effect } from "effect"
import * as Command from "effect/cli/Command"
import { ExitStatus, Reported } from "../exit.ts"
import { json, optional, text } from "../flags.ts"
import { follow } from "../output/formats.ts"
import { showWarning } from "../output/progress.ts"
import { describeRewound } from "../output/rewound.ts"
import { printJson, printProgress, printResult } from "../output/terminal.ts"
import { orLatest, sessionFlag, withStore } from "./sessions.ts"
import { projectFolder } from "./settings.ts"

const perform = Effect.fnUntraced(function*(
  verb: "undo" | "redo",
  flags: { readonly session: string | undefined; readonly json: boolean; readonly to?: string | undefined }
) {
  const layer = layerHistory({ cwd: yield* projectFolder, resume: yield* withStore(orLatest(flags.session)) })
  const move = verb === "undo" ? History.undo(flags.to) : History.redo
  const rewound = yield* Effect.provide(Effect.scoped(Effect.andThen(follow(showWarning), move)), layer)
  if (!rewound) printProgress(`mortise: There is nothing to ${verb}.\n`)
  else if (flags.json) printJson(rewound)
  else printResult(describeRewound(verb, rewound))
  if (!rewound || rewound.conflicts.length > 0) return yield* new Reported({ status: ExitStatus.failed })
})

export const undo = Command.make(
  "undo",
  { session: sessionFlag, to: optional(text("to", "CHECKPOINT"), "Take back all since this checkpoint"), json },
  (flags) => perform("undo", flags)
).pipe(Command.withDescription("Take back the last turn: its changes to files, and its part of the conversation"))

export const redo = Command.make("redo", { session: sessionFlag, json }, (flags) => perform("redo", flags)).pipe(
  Command.withDescription("Bring back what the last undo took")
)
