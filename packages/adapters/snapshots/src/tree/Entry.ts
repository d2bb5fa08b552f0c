/** What is remembered of each name in the tree. */
import type { State } from "../files.ts"

export interface Entry {
  /**
   * Of what is "ignored", only the name is known. That keeps it from looking new when the rules change. Its `at` says
   * why a folder was left out.
   */
  readonly kind: State["kind"] | "ignored"
  readonly mode: number
  readonly size: number
  readonly mtimeMs: number
  /** No program can set it, so it gives away every edit. It is 0 if the file was too fresh for its times to be trusted. */
  readonly ctimeMs: number
  readonly ino: number
  id: string
  /** The offset of its copy, `BORROWED`, `APART`, or why there is none. */
  at: number | string
}

/** The repository holds the content. */
export const BORROWED = -1
/** The copy is a file of its own, named by the id. */
export const APART = -2

export const IGNORED: Entry = { kind: "ignored", mode: 0, size: 0, mtimeMs: 0, ctimeMs: 0, ino: 0, id: "", at: 0 }

export const REBUILDABLE = "no copy is kept of what an install or a build makes, so run that again"

export const hasContent = (entry: Entry | undefined): entry is Entry & { kind: "file" | "link" } =>
  entry?.kind === "file" || entry?.kind === "link"

/** Entries by name, for each folder: "" for the root, and otherwise its path with a "/". */
export type Listing = Map<string, Map<string, Entry>>

export interface Update {
  readonly path: string
  readonly before: Entry | undefined
  readonly after: Entry | undefined
  /** It only came into view or left it. */
  readonly isQuiet: boolean
  /** For a new name, when its file was made, if the system tells. */
  readonly bornMs?: number | undefined
}

export type FileUpdate = Update & { readonly after: Entry & { kind: "file" | "link" } }
