/** The contract between the `lsp` tool and whatever talks to language servers. It holds no protocol. */
import type { CallError, Workspace } from "@mortise/core"
import { Context, type Effect } from "effect"

export class LanguageServers extends Context.Service<LanguageServers, {
  readonly open: Effect.Effect<ServerPool>
  /** Undefined until `open` has been used, so that a write never loads anything. */
  opened(): ServerPool | undefined
  /** How long a write may wait for each of its two checks, before and after. 0 is no checks. */
  readonly feedbackMs: number
}>()("@mortise/tools-lsp/LanguageServers") {}

type Answer<A> = Effect.Effect<A, CallError, Workspace>

/** Every answer is about the files as they are on disk now, whoever changed them. Servers start as they are needed. */
export interface ServerPool {
  hover(at: CodePosition): Answer<string>
  definition(at: CodePosition): Answer<ReadonlyArray<CodeLocation>>
  references(at: CodePosition, mentions: Mentions): Answer<ReadonlyArray<CodeLocation>>
  outline(path: string): Answer<ReadonlyArray<CodeSymbol>>
  /** Asks the servers of these files. `notes` says which of them could not answer. */
  search(
    query: string,
    paths: ReadonlyArray<string>
  ): Answer<{ readonly symbols: ReadonlyArray<CodeSymbol>; readonly notes: ReadonlyArray<string> }>
  /** Takes the files in order. With `withinMs`, it starts no server, stops none, and gives what it has by then. */
  check(paths: ReadonlyArray<string>, options?: { readonly withinMs: number }): Answer<Checked>
  /** Those of the files that have a server, or with `running`, one that is running. */
  served(paths: ReadonlyArray<string>, options?: { readonly running: true }): Answer<ReadonlyArray<string>>
}

/** As `read_file` counts: from 1, and characters in UTF-16 code units. */
export interface CodePosition {
  /** Resolved. In an answer, a file outside the root has an absolute path. */
  readonly path: string
  readonly line: number
  readonly character: number
}

/** The files that hold a name, some of which a server may not look in by itself. */
export interface Mentions {
  readonly word: string
  readonly paths: ReadonlyArray<string>
}

export interface CodeLocation extends CodePosition {
  /** Its line of code, for a file that may be read. */
  readonly text?: string | undefined
}

export interface CodeSymbol extends CodePosition {
  readonly name: string
  readonly kind: string
  /** How many symbols it lies in. */
  readonly depth: number
}

export interface Diagnostic extends CodeLocation {
  readonly severity: "error" | "warning" | "note"
  readonly message: string
  readonly code: string | undefined
}

export interface Checked {
  /** A file that could not be checked is absent. */
  readonly files: ReadonlyMap<string, ReadonlyArray<Diagnostic>>
  /** Why some were not. */
  readonly notes: ReadonlyArray<string>
}
