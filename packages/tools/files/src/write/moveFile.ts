import { type ChangeSet, Credentials, Paths, secrecy, Tool, ToolFailure, Workspace } from "@mortise/core"
import { Effect, Schema } from "effect"
import { text } from "../input.ts"
import { summarize } from "./summary.ts"
import { locateEntry, walkEntries } from "./walkEntries.ts"

export const moveFile = Tool.writer({
  name: "move_file",
  kind: "move",
  description: "Move or rename a file, link or folder. Creates missing folders, and never overwrites.",
  input: Schema.Struct({ from: Schema.String, to: text("The whole new path") }),
  paths: ({ from, to }) => [from, to],
  plan: Effect.fnUntraced(function*({ from, to }) {
    const workspace = yield* Workspace
    const source = yield* locateEntry(from)
    const intoFolder = to.endsWith("/") && source.stat.type !== "directory"
    const path = yield* workspace.resolve(intoFolder ? to + Paths.name(source.path) : to, { keepLink: true })
    if (yield* workspace.stat(path)) {
      return yield* new ToolFailure({
        message: `${path} already exists, and a move never overwrites. Give the whole new path, or delete that first.`
      })
    }
    if (path.startsWith(`${source.path}/`)) {
      return yield* new ToolFailure({ message: `${source.path} cannot be moved into itself.` })
    }
    const { isSecret } = yield* secrecy
    const isExposed = (entry: string) =>
      isSecret(entry) && !Credentials.secrecyByName(path + entry.slice(source.path.length))
    const entries = yield* walkEntries(source)
    const exposed = isSecret(source.path) ? undefined : entries.find((entry) => isExposed(entry.path))
    if (exposed) {
      return yield* new ToolFailure({
        message:
          `${exposed.path} is secret by its place, and would not be after this. Move it first, in a call of its own.`
      })
    }
    const changes: ChangeSet = [{ type: "move", from: source.path, path }]
    return { changes, summary: summarize(changes) }
  })
})
