/** Instructions for agents: the user's own, and then the project's AGENTS.md at the root, or else its CLAUDE.md. */
import { formatSize, headBytes, InstructionSources, Paths, secrecy, TextFormat, Workspace } from "@mortise/core"
import { Effect, Result } from "effect"

const MAX_BYTES = 64 * 1024
/** More than is kept, since UTF-16 and CRLF take more bytes than the text that comes of them. */
const READ_BYTES = 4 * MAX_BYTES + 8
const USER_FILE = "The user's own AGENTS.md"

export interface Instructions {
  /** Ready for a prompt, and the same however the files are saved. Empty if there are none. */
  readonly text: string
  readonly warnings: ReadonlyArray<string>
}

/** A file that cannot be used never stops a session: it is named in a warning, and the next one is tried. */
export const readInstructions: Effect.Effect<Instructions, never, Workspace> = Effect.gen(function*() {
  const sources = yield* InstructionSources
  const sections: Array<string> = []
  const warnings: Array<string> = []

  const own = yield* load(USER_FILE, sources.readUserFile(READ_BYTES), warnings)
  if (own) {
    sections.push(`The user's instructions, for every project:\n\n${own.text}${own.isCut ? "\n[Cut here.]" : ""}`)
  }

  for (const name of sources.project ? yield* projectFiles : []) {
    const found = yield* load(name, readProjectFile(name), warnings)
    if (!found) continue
    const rest = found.isCut ? `\n[Cut here. Read ${name} for the rest.]` : ""
    sections.push(`The project's instructions, from ${name}:\n\n${found.text}${rest}`)
    break
  }
  return { text: sections.join("\n\n"), warnings }
})

/** Gives undefined for a file that is missing, empty or of no use. */
const load = Effect.fnUntraced(
  function*<R>(name: string, read: Effect.Effect<Uint8Array | undefined, string, R>, warnings: Array<string>) {
    const content = yield* Effect.result(Effect.flatMap(read, decode))
    if (Result.isFailure(content)) {
      warnings.push(`${name} was not loaded: ${content.failure}`)
      return undefined
    }
    if (content.success === "") return undefined
    const text = headBytes(content.success, MAX_BYTES)
    const isCut = text !== content.success
    if (isCut) warnings.push(`${name} is longer than ${formatSize(MAX_BYTES)}, and only that much is in the prompt.`)
    return { text, isCut }
  }
)

const decode = (bytes: Uint8Array | undefined): Effect.Effect<string, string> => {
  if (!bytes) return Effect.succeed("")
  const file = TextFormat.decode(bytes)
  if (!file) return Effect.fail("it is not a text file.")
  return Effect.succeed(file.text.replace(/\r\n?/g, "\n").toWellFormed().trim())
}

/** In order of preference. */
const projectFiles = Effect.gen(function*() {
  const workspace = yield* Workspace
  const names = (yield* Effect.orElseSucceed(workspace.list("."), () => [])).map((entry) => entry.name)
  return Paths.INSTRUCTION_FILES.flatMap((wanted) =>
    names.filter((name) => name.toLowerCase() === wanted).sort(Paths.compare)
  )
})

const readProjectFile = Effect.fnUntraced(function*(name: string) {
  const workspace = yield* Workspace
  const path = yield* workspace.resolve(name)
  if ((yield* secrecy).isSecret(path)) {
    return yield* Effect.fail({ message: `it links to ${path}, which may hold secrets.` })
  }
  return yield* workspace.read(path, { offset: 0, length: READ_BYTES })
}, Effect.mapError(({ message }) => message))
