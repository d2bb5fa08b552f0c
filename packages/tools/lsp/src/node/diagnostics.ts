/** Getting diagnostics that are about the present text, from servers that offer them in four different ways. */
import { clip, ToolFailure } from "@mortise/core"
import { Effect } from "effect"
import * as Path from "node:path"
import type * as Lsp from "vscode-languageserver-protocol"
import type { Diagnostic } from "../LanguageServers.ts"
import type { Connection } from "./connection.ts"
import type { Documents } from "./documents.ts"

/** A server that only pushes has finished when it has been silent for this long. */
const QUIET_MS = 250
const MAX_PULLS = 3

export const makeChecker = (connection: Connection, documents: Documents, root: string) => {
  const { heard, notify, request, roundTrip, tsserver, until } = connection
  let results = { state: "", byPath: new Map<string, ReadonlyArray<Diagnostic>>() }
  let cargo: { readonly state: string; readonly earlier: number; isDone: boolean } | undefined

  /** An answer that the server took back meanwhile, as it does while it reads its settings, is asked for again. */
  const pull = Effect.fnUntraced(function*(uri: string) {
    for (let tries = 1;; tries++) {
      const before = heard.refreshes
      const report = yield* request<Lsp.FullDocumentDiagnosticReport>("textDocument/diagnostic", {
        textDocument: { uri }
      })
      if (heard.refreshes === before || tries === MAX_PULLS) return report?.items ?? []
    }
  })

  /** typescript-language-server pushes in parts and without a version, but lets its compiler be asked. */
  const askTsserver = (uri: string) =>
    Effect.forEach(
      ["syntacticDiagnosticsSync", "semanticDiagnosticsSync"],
      (command) => tsserver()?.<Array<TsserverDiagnostic>>(command, { file: uri }) ?? Effect.undefined
    ).pipe(Effect.map((answers) => answers.flatMap((it) => it ?? []).map(fromTsserver)))

  const isIdle = () => heard.work.size === 0 && heard.status?.quiescent !== false
  const settle = Effect.gen(function*() {
    for (let seen = -1; seen !== heard.publications || !isIdle(); yield* roundTrip) {
      yield* until(isIdle)
      seen = heard.publications
      yield* Effect.sleep(QUIET_MS)
    }
  })

  /** Silence could mean either "no change" or "not yet", so the file is opened anew, which makes a server speak. */
  const awaitPush = Effect.fnUntraced(function*(path: string) {
    documents.close(path)
    yield* roundTrip
    heard.published.delete(path)
    const { uri, version } = yield* documents.open(path)
    const hasSpoken = () => heard.published.has(path) && (heard.published.get(path)?.version ?? version) === version
    yield* until(() => heard.pulls || hasSpoken())
    yield* settle
    return heard.pulls ? yield* pull(uri) : heard.published.get(path)?.diagnostics ?? []
  })

  /** Cargo's own failure, such as a dependency that is missing, must not pass for a clean result. */
  const cargoWorks = Effect.suspend(() => {
    const { health, message } = heard.status ?? {}
    return health === "error" || message?.includes("cargo check failed")
      ? new ToolFailure({ message: `rust-analyzer could not check the project: ${clip(message ?? "", 600).trim()}` })
      : Effect.void
  })

  /** rust-analyzer finds few errors by itself. A wait that is cut short leaves the check running for the next. */
  const awaitCargo = Effect.fnUntraced(function*(path: string) {
    const state = () => `${documents.generation()} ${heard.loads}`
    while (!(cargo?.state === state() && cargo.isDone) && heard.status?.health !== "error") {
      if (cargo?.state !== state()) {
        yield* Effect.andThen(roundTrip, until(isIdle))
        cargo = { state: state(), earlier: heard.cargoChecks, isDone: false }
        notify("rust-analyzer/runFlycheck", { textDocument: null })
      }
      const run = cargo
      yield* until(() => heard.cargoChecks > run.earlier || run.state !== state())
      // Its results may follow the news that it has ended.
      yield* settle
      run.isDone = true
    }
    yield* cargoWorks
    return heard.published.get(path)?.diagnostics ?? []
  })

  const ask = (path: string, uri: string) =>
    heard.status
      ? awaitCargo(path)
      : heard.pulls
      ? pull(uri)
      : tsserver()
      ? askTsserver(uri)
      : awaitPush(path)

  /** Any change may alter any file's diagnostics, so none is remembered past one. */
  return Effect.fnUntraced(function*(path: string) {
    const { text, uri } = yield* documents.open(path)
    const state = `${documents.generation()} ${heard.refreshes} ${heard.loads}`
    if (results.state !== state) results = { state, byPath: new Map() }
    const known = results.byPath.get(path)
    if (known) return known
    const lines = text.split("\n")
    const found = (yield* ask(path, uri)).flatMap((it) => convert(it, Path.relative(root, path), lines))
    results.byPath.set(path, found)
    return found
  })
}

/** Hints are left out: they are for greying out code, and for offering rewrites. */
const convert = (
  { code, message, range: { start }, severity = 1 }: Lsp.Diagnostic,
  path: string,
  lines: ReadonlyArray<string>
): Array<Diagnostic> => {
  const named = (["error", "warning", "note"] as const)[severity - 1]
  return named === undefined ? [] : [{
    path,
    line: start.line + 1,
    character: start.character + 1,
    text: lines[start.line],
    severity: named,
    message: typeof message === "string" ? message : message.value,
    code: code?.toString()
  }]
}

interface TsserverDiagnostic {
  readonly start: { readonly line: number; readonly offset: number }
  readonly text: string
  readonly code: number
  readonly category: string
}

const fromTsserver = ({ category, code, start: { line, offset }, text }: TsserverDiagnostic): Lsp.Diagnostic => {
  const start = { line: line - 1, character: offset - 1 }
  const severity = category === "error" ? 1 : category === "warning" ? 2 : 4
  return { range: { start, end: start }, message: text, code, severity }
}
