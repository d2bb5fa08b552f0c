/** The project's instructions for agents: AGENTS.md at the root, or else CLAUDE.md. */
import { formatSize, headBytes, Paths, secrecy, TextFormat, Workspace } from "@mortise/core"
import { Effect } from "effect"

const MAX_BYTES = 64 * 1024

export interface Instructions {
  /** Ready for a prompt, and the same however the file is saved. Empty if the project has none. */
  readonly text: string
  readonly warnings: ReadonlyArray<string>
}

/** A file that cannot be used never stops a session: it is named in a warning, and the next one is tried. */
export const readInstructions: Effect.Effect<Instructions, never, Workspace> = Effect.gen(function*() {
  const workspace = yield* Workspace
  const names = (yield* Effect.orElseSucceed(workspace.list("."), () => [])).map((entry) => entry.name)
  const warnings: Array<string> = []
  for (const wanted of Paths.INSTRUCTION_FILES) {
    for (const name of names.filter((candidate) => candidate.toLowerCase() === wanted).sort(Paths.compare)) {
      const content = yield* Effect.catch(
        readText(name),
        (problem) =>
          Effect.sync(() =>
            void warnings.push(`${name} was not loaded: ${typeof problem === "string" ? problem : problem.message}`)
          )
      )
      if (!content) continue
      const head = headBytes(content, MAX_BYTES)
      if (head !== content) {
        warnings.push(`${name} is longer than ${formatSize(MAX_BYTES)}, and only that much is in the prompt.`)
      }
      const rest = head === content ? "" : `\n[Cut here. Read ${name} for the rest.]`
      return { text: `The project's instructions, from ${name}:\n\n${head}${rest}`, warnings }
    }
  }
  return { text: "", warnings }
})

const readText = Effect.fnUntraced(function*(name: string) {
  const workspace = yield* Workspace
  const path = yield* workspace.resolve(name)
  if ((yield* secrecy).isSecret(path)) {
    return yield* Effect.fail(`it links to ${path}, which may hold secrets.`)
  }
  // More than is kept, since UTF-16 and CRLF take more bytes than the text that comes of them.
  const file = TextFormat.decode(yield* workspace.read(path, { offset: 0, length: 4 * MAX_BYTES + 8 }))
  return file ? file.text.replace(/\r\n?/g, "\n").toWellFormed().trim() : yield* Effect.fail("it is not a text file.")
})
