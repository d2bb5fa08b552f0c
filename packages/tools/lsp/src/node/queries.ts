/** The questions about names, and the protocol's several shapes of each answer. */
import { Paths, secrecy, Workspace } from "@mortise/core"
import { Effect } from "effect"
import * as Path from "node:path"
import type * as Lsp from "vscode-languageserver-protocol"
import type { CodeLocation, CodePosition, CodeSymbol } from "../LanguageServers.ts"
import { pathOf } from "./connection.ts"
import { readSource } from "./documents.ts"
import type { Server } from "./server.ts"

/** Past this many files, an answer gives places without their lines of code. */
const MAX_QUOTED_FILES = 100
const MAX_SAMPLES = 20

const openAt = ({ documents, workspace }: Server, { character, line, path }: CodePosition) =>
  Effect.map(documents.open(Path.join(workspace.root, path)), ({ uri }) => ({
    textDocument: { uri },
    position: { line: line - 1, character: character - 1 }
  }))

export const hover = Effect.fnUntraced(function*(server: Server, at: CodePosition) {
  const answer = yield* server.connection.request<Lsp.Hover>("textDocument/hover", yield* openAt(server, at))
  return [answer?.contents ?? []].flat().map((part) => (typeof part === "string" ? part : part.value).trim())
    .filter(Boolean).join("\n\n")
})

export const locations = Effect.fnUntraced(
  function*(server: Server, kind: "definition" | "references", at: CodePosition) {
    const params = {
      ...yield* openAt(server, at),
      ...(kind === "references" && { context: { includeDeclaration: true } })
    }
    const asked = server.connection.request<Lsp.Location | Array<Lsp.Location | Lsp.LocationLink>>(
      `textDocument/${kind}`,
      params
    )
    return yield* placed(
      server,
      Effect.map(
        asked,
        (answer) =>
          [answer ?? []].flat().map((it) =>
            "uri" in it ? positionOf(it.uri, it.range) : positionOf(it.targetUri, it.targetSelectionRange)
          )
      )
    )
  }
)

export const outline = Effect.fnUntraced(function*(server: Server, path: string) {
  const { uri } = yield* server.documents.open(Path.join(server.workspace.root, path))
  type Item = Lsp.DocumentSymbol | Lsp.SymbolInformation
  const startOf = (it: Item) => positionOf(uri, "location" in it ? it.location.range : it.selectionRange)
  const flatten = (items: ReadonlyArray<Item>, depth: number): Array<CodeSymbol> =>
    items.toSorted((a, b) => startOf(a).line - startOf(b).line || startOf(a).character - startOf(b).character)
      .flatMap((it) => [
        { ...startOf(it), path, name: it.name, kind: kindOf(it), depth },
        ...flatten("children" in it ? membersOf(it) : [], depth + 1)
      ])
  const answer = yield* server.connection.request<Array<Item>>("textDocument/documentSymbol", { textDocument: { uri } })
  return flatten(answer ?? [], 0)
})

/** Local variables and callbacks would bury the rest. */
const membersOf = ({ children = [], ...parent }: Lsp.DocumentSymbol) =>
  /function|method|constructor|variable|constant/.test(kindOf(parent))
    ? children.filter((it) => /function|method|class/.test(kindOf(it)) && !/[\s<]/.test(it.name))
    : children

/** Servers search only the projects that they have loaded, which opening a file of each folder brings about. */
export const search = Effect.fnUntraced(function*(server: Server, query: string, paths: ReadonlyArray<string>) {
  const samples = new Map(paths.map((path) => [Paths.parent(path), path]))
  for (const path of [...samples.values()].slice(0, MAX_SAMPLES)) yield* Effect.ignore(outline(server, path))
  const asked = server.connection.request<Array<Lsp.SymbolInformation>>("workspace/symbol", { query })
  return yield* placed(
    server,
    Effect.map(asked, (answer) =>
      (answer ?? []).map((it) => ({
        ...positionOf(it.location.uri, it.location.range),
        name: it.name,
        kind: kindOf(it),
        depth: 0
      })))
  )
})

const positionOf = (uri: string, { start }: Lsp.Range): CodePosition => ({
  path: pathOf(uri),
  line: start.line + 1,
  character: start.character + 1
})

/** Adds the lines of code. If the server may have miscounted a file that it read for itself, it is shown it and asked again. */
const placed = Effect.fnUntraced(function*<A extends CodePosition, E>(
  { documents, workspace }: Server,
  ask: Effect.Effect<ReadonlyArray<A>, E>
) {
  let found = yield* ask
  const lines = new Map<string, ReadonlyArray<string>>()
  let isDoubtful = false
  const { isUnsearched } = yield* Effect.provideService(secrecy, Workspace, workspace)
  for (const path of [...new Set(found.map((it) => it.path))].slice(0, MAX_QUOTED_FILES)) {
    const source = yield* Effect.orElseSucceed(readSource(workspace, path), () => undefined)
    if (!source || isUnsearched(source.path)) continue
    lines.set(path, source.text.split("\n"))
    if (source.isPlain || documents.isOpen(path)) continue
    yield* Effect.ignore(documents.open(path))
    isDoubtful = true
  }
  if (isDoubtful) found = yield* ask
  const prefix = Path.join(workspace.root, "/")
  return found.map((it): A & CodeLocation => ({
    ...it,
    path: it.path.startsWith(prefix) ? it.path.slice(prefix.length) : it.path,
    text: lines.get(it.path)?.[it.line - 1]
  }))
})

const KINDS =
  ("file module namespace package class method property field constructor enum interface function variable " +
    "constant string number boolean array object key null member struct event operator type").split(" ")

const kindOf = ({ kind }: { readonly kind: number }) => KINDS[kind - 1] ?? "symbol"
