/** `mortise sessions`: the folder's stored sessions. */
import { adoptProject, rootOf } from "@mortise/config"
import { type Event, SessionError, SessionStore, Snapshots } from "@mortise/core"
import { formatTime } from "@mortise/frontend"
import { layerHistory, layerSessionStore } from "@mortise/sdk"
import { Effect, Option } from "effect"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Path from "node:path"
import { json, optional, text } from "../flags.ts"
import { printJson, printResult, table } from "../output/terminal.ts"
import { transcript } from "../output/transcript.ts"
import { projectFolder } from "./settings.ts"

export const sessionFlag = optional(text("session", "ID"), "A session's id, or the start of it (default: the latest)")

const which = { id: Argument.optional(Argument.String("id")), session: sessionFlag }

export const withStore = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.flatMap(projectFolder, (cwd) => Effect.provide(effect, layerSessionStore({ cwd })))

/** A path from the root, for one that the user typed. */
export const inProject = (path: string) =>
  Effect.map(projectFolder, (cwd) => Path.relative(cwd, Path.resolve(cwd, path)) || ".")

const NO_SESSION =
  'This folder has no session. If it had some before it was moved, run "mortise sessions adopt OLD_PATH".'

export const orLatest = Effect.fnUntraced(function*(given: string | undefined) {
  const id = given ?? (yield* (yield* SessionStore).list)[0]?.id
  return id ?? (yield* new SessionError({ reason: "NotFound", message: NO_SESSION }))
})

const read = Effect.fnUntraced(function*({ id, session }: { id: Option.Option<string>; session: string | undefined }) {
  return yield* (yield* SessionStore).read(yield* orLatest(Option.getOrElse(id, () => session)))
}, withStore)

const printList = Effect.fnUntraced(function*(flags: { readonly json: boolean }) {
  const all = yield* withStore(SessionStore.use((store) => store.list))
  if (flags.json) return printJson(all)
  printResult(
    table(all.map(({ id, title, updatedAt }) => [id, formatTime(updatedAt), title])) || `${NO_SESSION}\n`
  )
})

const list = Command.make("list", { json }, printList).pipe(Command.withDescription("List them, the latest first"))

const show = Command.make(
  "show",
  { ...which, json },
  (flags) =>
    Effect.map(read(flags), (session) => (flags.json ? printJson(session) : printResult(transcript(session.events))))
).pipe(Command.withDescription("Print a session's conversation"))

const exportSession = Command.make(
  "export",
  {
    ...which,
    format: Flag.Literals("format", ["jsonl", "markdown"]).pipe(Flag.withMetavar("FORMAT"), Flag.withDefault("jsonl"))
  },
  (flags) =>
    Effect.map(
      read(flags),
      ({ events }) =>
        flags.format === "jsonl"
          ? events.forEach((event: Event) => printJson(event))
          : printResult(transcript(events, { results: true }))
    )
).pipe(
  Command.withDescription("Print a session's whole log as JSON lines, or its conversation with results as Markdown")
)

const remove = Command.make(
  "delete",
  { id: Argument.String("id") },
  Effect.fnUntraced(function*(flags) {
    const id = yield* withStore(SessionStore.use((store) => store.remove(flags.id)))
    yield* Effect.provide(
      Snapshots.use((snapshots) => snapshots.remove(id)),
      layerHistory({ cwd: yield* projectFolder, store: false })
    )
    printResult(`Deleted session ${id}.\n`)
  })
).pipe(Command.withDescription("Delete a session, and what would undo it"))

const adopt = Command.make(
  "adopt",
  { from: Argument.String("old-path") },
  Effect.fnUntraced(function*(flags) {
    const [cwd, from] = [yield* projectFolder, rootOf({ cwd: flags.from })]
    if (!adoptProject({ cwd }, from)) {
      return yield* new SessionError({ reason: "NotFound", message: `Nothing is stored for ${from}.` })
    }
    printResult(`This folder has the sessions, undo and memory of ${from}. The same command again swaps them back.\n`)
  })
).pipe(Command.withDescription("Take over the sessions, undo and memory of the folder that this one used to be"))

export const sessions = Command.make("sessions", { json }, printList).pipe(
  Command.withDescription("List, show, export or delete this folder's sessions"),
  Command.withSubcommands([list, show, exportSession, remove, adopt])
)
