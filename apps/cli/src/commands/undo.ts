/** `mortise undo` and `mortise redo`. */
import { describePlannedUndo, describeRewound, IN_SHELL } from "@mortise/frontend"
import { History, layerHistory, type RewindOptions, type Rewound } from "@mortise/sdk"
import { Effect } from "effect"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import { ExitStatus, Reported } from "../exit.ts"
import { json, optional, text, toggle } from "../flags.ts"
import { follow } from "../output/formats.ts"
import { showWarning } from "../output/progress.ts"
import { printJson, printProgress, printResult } from "../output/terminal.ts"
import { inProject, orLatest, sessionFlag, withStore } from "./sessions.ts"
import { projectFolder } from "./settings.ts"

const inSession = Effect.fnUntraced(function*<A, E, R>(session: string | undefined, effect: Effect.Effect<A, E, R>) {
  const layer = layerHistory({ cwd: yield* projectFolder, resume: yield* withStore(orLatest(session)) })
  return yield* Effect.provide(Effect.scoped(Effect.andThen(follow(showWarning), effect)), layer)
})

const fail = (message: string) => {
  printProgress(`mortise: ${message}\n`)
  return new Reported({ status: ExitStatus.failed })
}

const show = (rewound: Rewound, description: string, asJson: boolean) => {
  if (asJson) printJson(rewound)
  else printResult(description)
  return rewound.conflicts.length > 0 ? Effect.fail(new Reported({ status: ExitStatus.failed })) : Effect.void
}

const undoAfterAsking = Effect.fnUntraced(function*(to: string | undefined, options: RewindOptions) {
  const planned = yield* History.undo(to, { ...options, dryRun: true })
  if (!planned || planned.wasCutOff) return planned
  const answer = planned.unsure
    ? yield* Effect.promise(async () => (await import("@mortise/tui")).confirmUndoAlone(planned))
    : {}
  if (!answer) return yield* fail("Nothing was undone.")
  return yield* History.undo(to, { ...options, keep: [...options.keep ?? [], ...answer.keep ?? []] })
})

export const undo = Command.make(
  "undo",
  {
    session: sessionFlag,
    to: optional(text("to", "CHECKPOINT"), "Take back all since this checkpoint"),
    keep: text("keep", "PATH").pipe(
      Flag.withDescription("Leave this file or folder as it is, or with .git the repository; may be repeated"),
      Flag.atLeast(0)
    ),
    retry: toggle("retry", "Only try again what the last undo had to leave"),
    force: toggle("force", "Take files back even over a later edit, which can be recovered"),
    dryRun: toggle("dry-run", "Only say what it would do"),
    yes: toggle("yes", "Do not ask, even in a terminal"),
    json
  },
  Effect.fnUntraced(function*({ dryRun, force, json, keep, retry, session, to, yes }) {
    const options = { dryRun, force, retry, keep: yield* Effect.forEach(keep, inProject) }
    const canAsk = process.stdin.isTTY && process.stdout.isTTY && !(yes || json || dryRun)
    const rewound = yield* inSession(session, canAsk ? undoAfterAsking(to, options) : History.undo(to, options))
    if (!rewound) return yield* fail(retry ? "The last undo left nothing to try again." : "There is nothing to undo.")
    const isPlan = dryRun && !rewound.wasCutOff
    yield* show(rewound, isPlan ? describePlannedUndo(rewound) : describeRewound("undo", rewound, IN_SHELL), json)
  })
).pipe(
  Command.withDescription("Take back the last turn: its changes to files and git, and its part of the conversation")
)

export const redo = Command.make(
  "redo",
  { session: sessionFlag, json },
  Effect.fnUntraced(function*({ json, session }) {
    const rewound = yield* inSession(session, History.redo)
    if (!rewound) return yield* fail('There is nothing to redo. "mortise recover" lists what earlier undos replaced.')
    yield* show(rewound, describeRewound("redo", rewound, IN_SHELL), json)
  })
).pipe(Command.withDescription("Bring back what the last undo took"))
