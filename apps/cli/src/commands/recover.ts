/** `mortise recover`: gets back what an undo replaced, or an earlier version of a file. It opens no session. */
import { Snapshots } from "@mortise/core"
import { describeRecovered, formatTime, IN_SHELL } from "@mortise/frontend"
import { layerHistory } from "@mortise/sdk"
import { Effect, Option } from "effect"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import { ExitStatus, Reported } from "../exit.ts"
import { json, optional, text, toggle } from "../flags.ts"
import { printJson, printResult, table } from "../output/terminal.ts"
import { inProject } from "./sessions.ts"
import { projectFolder } from "./settings.ts"

const list = Effect.fnUntraced(function*(path: string | undefined, asJson: boolean) {
  const all = yield* (yield* Snapshots).recoverable(path)
  if (asJson) return printJson(all)
  const none = path === undefined ? "No undo has replaced anything here.\n" : `No version of ${path} is kept.\n`
  printResult(table(all.map(({ id, keptAt, summary }) => [id, formatTime(keptAt), summary])) || none)
})

export const recover = Command.make(
  "recover",
  {
    id: Argument.optional(Argument.String("id")),
    file: optional(text("file", "PATH"), "List or bring back the kept versions of this file"),
    force: toggle("force", "Replace what is in the way, which can be recovered in its turn"),
    json
  },
  Effect.fnUntraced(function*({ file, force, id, json }) {
    const path = file === undefined ? undefined : yield* inProject(file)
    const layer = layerHistory({ cwd: yield* projectFolder, store: false })
    if (Option.isNone(id)) return yield* Effect.provide(list(path, json), layer)
    const restored = yield* Effect.provide(
      Snapshots.use((snapshots) => snapshots.recover(id.value, { path, force })),
      layer
    )
    if (json) printJson(restored)
    else printResult(describeRecovered(restored, IN_SHELL))
    if (restored.conflicts.length > 0) return yield* new Reported({ status: ExitStatus.failed })
  })
).pipe(Command.withDescription("List what undos have replaced, or bring one of those back, however long ago it was"))
