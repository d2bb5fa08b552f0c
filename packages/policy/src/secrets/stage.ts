/** The outermost stage of the call path: no secret leaves by a result, and no mask is taken for what it stands for. */
import {
  Advice,
  Credentials,
  type Middleware,
  type Note,
  type PreparedCall,
  Secrets,
  SessionLog,
  TextFormat,
  ToolFailure,
  type ToolResult,
  Workspace
} from "@mortise/core"
import { Context, Effect } from "effect"
import { classifyCommand } from "../classifyCommand.ts"
import { Masking } from "./layerSecrets.ts"
import { masksIn } from "./masks.ts"

/** Policy names here the files and variables that the user has let this call show. */
export const Disclose = Context.Reference<(names: ReadonlyArray<string>) => void>("@mortise/policy/Disclose", {
  defaultValue: () => () => {}
})

const MAX_OPEN_BYTES = 16 * 1024 * 1024
const NOTE = "[Secrets are masked here. Files and variables hold the real values.]"

/** It masks only under `layerSecrets`. */
export const makeMasking: Effect.Effect<Middleware, never, SessionLog | Workspace> = Effect.gen(function*() {
  const [masking, secrets, workspace, log] = [yield* Masking, yield* Secrets, yield* Workspace, yield* SessionLog]
  const { root } = workspace
  const { editInstead = "" } = yield* Advice
  if (!masking) {
    // An earlier part of the session may have had masks.
    return (call, next) => (log.resumedAt > 0 ? Effect.andThen(refuseMasks(editInstead, call), next(call)) : next(call))
  }

  /** The workspace need not be the host's disk. */
  const textsOf = Effect.fnUntraced(function*(names: ReadonlyArray<string>) {
    const read = (name: string) =>
      Effect.flatMap(workspace.resolve(name), (path) => workspace.read(path, { offset: 0, length: MAX_OPEN_BYTES }))
    const [files] = yield* Effect.partition(names, read)
    return [...files.map((bytes) => TextFormat.decode(bytes)?.text ?? ""), ...yield* masking.textsOf(root, names)]
  })

  return Effect.fnUntraced(function*(call, next) {
    yield* refuseMasks(editInstead, call)
    const { input, tool } = call
    const given = textsIn(input).join("\n")
    const access = tool.access(input)
    const masker = yield* masking.masker
    const mayRunCode = !tool.readOnly && !tool.writesFiles
    // Beforehand too, since long output is masked as it comes, and a command may remove what it prints.
    yield* secrets.learn(root, "usual", access.command ? given : tool.name)

    const disclosed: Array<string> = []
    const result = yield* next(call).pipe(
      Effect.provideService(Disclose, (names) => void disclosed.push(...names)),
      Effect.catchTag(
        ["ToolFailure", "WorkspaceError"],
        ({ message }) => Effect.succeed<ToolResult>({ isError: true, content: message })
      )
    )
    if (mayRunCode) yield* secrets.learn(root, "full", result.content.includes(PATCH) ? PATCH : "")
    else if (call.changes && call.paths.some(Credentials.secrecyByName)) yield* secrets.learn(root, "full")
    masker.noteShown(given)

    const open = disclosed.length > 0 ? yield* textsOf(disclosed) : []
    const content = masker.mask(result.content, { open })
    // A tool in JavaScript may give anything under this name.
    const notes = (Array.isArray(result.notes) ? result.notes : [])
      .map((note: Note) => ({ ...note, text: masker.mask(String(note?.text), { open }) }))
    const missed = result.isError && tool.writesFiles && masksIn(given).length > 0 ? `\n${STALE}` : ""
    return {
      ...result,
      content: (content === result.content ? content : `${content}\n${NOTE}`) + missed,
      ...(typeof result.output === "string" && { output: masker.mask(result.output, { open }) }),
      ...(notes.length > 0 && { notes }),
      ...(result.feedback !== undefined && { feedback: masker.mask(result.feedback) })
    }
  })
})

const STALE = "A mask stands for its secret only in the file where it was shown."

/** By this it shows that a script has run git. */
const PATCH = "diff --git "

const textsIn = (input: unknown): Array<string> => {
  if (typeof input === "string") return [input]
  return typeof input === "object" && input !== null ? Object.values(input).flatMap(textsIn) : []
}

const refuseMasks = Effect.fnUntraced(function*(editInstead: string, call: PreparedCall) {
  const { changes = [], input, tool } = call
  if (tool.readOnly) return
  const [given] = textsIn(input).flatMap(masksIn)
  if (given === undefined) return
  const refuse = (mask: string, advice: string) =>
    new ToolFailure({ message: `Nothing was done. ${mask} is a mask, and not the secret itself. ${advice}` })

  const masksOf = (bytes?: Uint8Array) => masksIn((bytes && TextFormat.decode(bytes)?.text) ?? "")
  for (const change of changes) {
    if (change.type !== "write") continue
    const before = masksOf(change.before)
    const added = masksOf(change.after).find((mask) => !before.includes(mask))
    if (added) {
      return yield* refuse(added, "An edit can keep a secret within its file. Elsewhere, read it from a variable.")
    }
  }
  const { command } = tool.access(input)
  const mayWrite = command ? (yield* classifyCommand(command.text)).intent !== "read" : tool.name.startsWith("mcp__")
  if (mayWrite) return yield* refuse(given, `Name the variable or the file that holds it. ${editInstead}`.trimEnd())
})
