import { formatSize, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { optionalFlag } from "../input.ts"
import { makeDraft } from "./Draft.ts"
import { repairJson } from "./repairJson.ts"

export const writeFile = Tool.writer({
  name: "write_file",
  tier: "core",
  description: "Create a file and its folders, or overwrite a file that you have read in full.",
  input: Schema.Struct({
    path: Schema.String,
    content: Schema.String,
    repair: optionalFlag("False writes broken JSON to a .json file as it is")
  }),
  paths: ({ path }) => [path],
  plan: Effect.fnUntraced(function*({ content, path, repair = true }) {
    const draft = yield* makeDraft
    const file = yield* draft.open(path)
    yield* draft.requireRead(file)
    yield* draft.admit(content)
    const mended = repair && /\.json$/i.test(file.path) ? yield* repairJson(file.path, content) : { content, note: "" }
    yield* draft.overwrite(file, mended.content)
    const changes = yield* draft.finish({ mayBreakJson: !repair })
    const verb = changes.length === 0 ? "No change to" : file.stored ? "Overwrote" : "Created"
    return { changes, summary: `${verb} ${file.path} (${formatSize(file.bytes?.length ?? 0)}).${mended.note}` }
  })
})
