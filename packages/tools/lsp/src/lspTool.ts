import { clip, Paths, plural, Tool, ToolFailure, Workspace, WorkspaceError } from "@mortise/core"
import { listFiles } from "@mortise/tools-files"
import { Effect, Schema } from "effect"
import { formatChecked, formatLocations, formatMatches, formatOutline, withNotes } from "./format.ts"
import { LanguageServers } from "./LanguageServers.ts"
import { filesMentioning } from "./mentions.ts"
import { placesOf } from "./places.ts"

const MAX_CHECKED_FILES = 2000

const fromOne = (description: string) =>
  Schema.optionalKey(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)).annotate({ description }))

const Input = Schema.Struct({
  action: Schema.Literals(["hover", "definition", "references", "symbols", "diagnostics"]),
  path: Schema.optionalKey(
    Schema.String.annotate({ description: "A file. For symbols and diagnostics also a folder; the root by default" })
  ),
  line: fromOne("From 1, as read_file shows it"),
  character: fromOne("From 1. Giving query instead saves counting"),
  query: Schema.optionalKey(
    Schema.String.annotate({ description: "The name to look at on that line; for symbols, the name to search for" })
  )
})

const lsp = Tool.make({
  name: "lsp",
  kind: "search",
  // A server may be the project's own program, or run its build scripts and plugins.
  readOnly: false,
  access: () => ({ tests: true, inquires: true }),
  description: "Ask a language server for a name's type and documentation (hover), its definition or references, " +
    "the symbols of a file or project, or the compiler's errors (diagnostics). " +
    "Once it is running, the result of each write also names the errors that the write caused.",
  input: Input,
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*(input) {
    const { action } = input
    const query = input.query?.trim() ?? ""
    const workspace = yield* Workspace
    const path = yield* workspace.resolve(input.path || ".")
    const stat = yield* workspace.stat(path)
    if (stat === undefined) return yield* new WorkspaceError({ reason: "NotFound", path })
    const isFolder = stat.type === "directory"
    const servers = yield* (yield* LanguageServers).open
    const files = !isFolder ? Effect.succeed([path]) : listFiles(path).pipe(
      Effect.flatMap((all) => servers.served(all.filter((file) => !Paths.isSecret(file)))),
      Effect.filterOrFail(
        (served) => served.length > 0,
        () => refuse(`No file in ${path} has a language server. The setting lsp.servers adds one.`)
      )
    )

    if (action === "diagnostics") {
      const all = yield* files
      const checked = yield* servers.check(all.slice(0, MAX_CHECKED_FILES))
      if (checked.files.size === 0) return yield* refuse(checked.notes.join("\n"))
      const left = all.length - checked.files.size
      const rest = left > 0 ? [`Not checked: ${plural(left, "file")}. A narrower path checks fewer at once.`] : []
      return withNotes(formatChecked(checked), [...checked.notes, ...rest])
    }
    if (action === "symbols" && !isFolder) {
      const symbols = (yield* servers.outline(path)).filter((it) => it.name.toLowerCase().includes(query.toLowerCase()))
      return symbols.length > 0 ? `${path}\n${formatOutline(symbols)}` : `No symbols found in ${path}.`
    }
    if (action === "symbols") {
      if (query === "") return yield* refuse("symbols needs the path of a file, or a query to search for.")
      const likely = yield* servers.served(yield* filesMentioning([query], path))
      const { notes, symbols } = yield* servers.search(query, likely.length > 0 ? likely : yield* files)
      const inside = symbols.filter((it) => path === "." ? !it.path.startsWith("/") : it.path.startsWith(`${path}/`))
      return withNotes(formatMatches(inside, query) || "No symbols found.", notes)
    }

    if (isFolder) return yield* refuse(`${action} needs the path of a file, a line, and a character or a query.`)
    const places = yield* placesOf(path, { ...input, query })
    const [{ character, line, text, word }] = places
    const mentions = action === "references" ? yield* filesMentioning([word], ".") : []
    const paths = mentions.filter((it) => !Paths.isSecret(it))
    // Only the server can tell a name in code from the same word in a comment.
    for (const at of places) {
      const answer = action === "hover"
        ? yield* servers.hover(at)
        : formatLocations(
          yield* action === "definition" ? servers.definition(at) : servers.references(at, { word, paths })
        )
      if (answer !== "") return answer
    }
    return `Nothing found at ${path}:${line}:${character}, where the line goes on: ${
      clip(text.slice(character - 1), 60)
    }`
  })
})

export const lspTools: ReadonlyArray<Tool.Tool<Workspace | LanguageServers>> = [lsp]

const refuse = (message: string) => new ToolFailure({ message })
