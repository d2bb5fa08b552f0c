/** A setting, a stage that obeys it, and a slash command. In the settings: "frozen": ["migrations/"]. */
import { Setting } from "@mortise/core"
import { defineMiddleware, type Part } from "@mortise/sdk"
import { Effect, Schema } from "effect"

const settings = { frozen: Schema.Array(Schema.String) }
const folders = Effect.map(Setting.read(settings), ({ frozen = [] }) => frozen)

const refuseEdits = (frozen: ReadonlyArray<string>) =>
  defineMiddleware((call, next) => {
    const path = call.paths.find((each) => frozen.some((folder) => each.startsWith(folder)))
    if (path !== undefined && !call.readOnly) throw new Error(`${path} is frozen. Leave it as it is.`)
    return next()
  })

export default {
  name: "frozen",
  settings,
  stages: { guard: Effect.map(folders, refuseEdits) },
  commands: [{
    name: "frozen",
    description: "List the folders that file tools may not change",
    run: () => Effect.map(folders, (frozen) => frozen.join("\n") || "Nothing is frozen.")
  }]
} satisfies Part
