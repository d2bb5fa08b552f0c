/** Keeping a server's picture of the files equal to the disk. */
import { type CallError, formatSize, TextFormat, ToolFailure, type Workspace } from "@mortise/core"
import { Effect, Glob } from "effect"
import * as Path from "node:path"
import { type Definition, languageOf, serves } from "./catalogue.ts"
import { type Connection, uriOf } from "./connection.ts"
import type { Scan } from "./scan.ts"

const MAX_FILE_BYTES = 5 * 1024 * 1024
const MAX_OPEN = 200

export type Documents = ReturnType<typeof makeDocuments>

/** Paths are absolute. */
export const makeDocuments = (
  { heard, notify, tsserver }: Connection,
  definition: Definition,
  workspace: Workspace["Service"],
  first: Scan
) => {
  /** The least recently used comes first. */
  const opened = new Map<string, { readonly text: string; readonly version: number }>()
  let last = first
  let versions = 0
  let generation = 0

  const close = (path: string) => {
    if (opened.delete(path)) notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } })
  }
  const show = (path: string, text: string) => {
    const [known, uri] = [opened.get(path), uriOf(path)]
    const version = known?.text === text ? known.version : ++versions
    if (!known) {
      notify("textDocument/didOpen", { textDocument: { uri, version, text, languageId: languageOf(definition, path) } })
    } else if (known.text !== text) {
      notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] })
      generation++
    }
    opened.delete(path)
    opened.set(path, { text, version })
    const [oldest] = opened.keys()
    if (opened.size > MAX_OPEN && oldest !== undefined) close(oldest)
    return { uri, version, text }
  }
  const open = (path: string) => Effect.map(readSource(workspace, path), ({ text }) => show(path, text))

  /** False if only a new start would make it certain that the server has taken the changes in. */
  const follow = Effect.fnUntraced(function*(now: Scan) {
    const changes = [...new Set([...last.files.keys(), ...now.files.keys()])]
      .filter((path) => last.files.get(path) !== now.files.get(path))
      .map((path) => ({ path, type: !last.files.has(path) ? CREATED : now.files.has(path) ? CHANGED : DELETED }))
    const sources = changes.filter(({ path }) => serves(definition, path))
    const isSetup = ({ path }: { path: string }) => definition.projectFiles.some((name) => isVariant(name, path))
    if (now.packages !== last.packages || sources.length > MAX_OPEN / 2 || changes.some(isSetup)) return false

    const globs = changes.length > sources.length ? heard.globs.map((glob) => Glob.make(glob, { dot: true })) : []
    const wanted = changes.filter(({ path }) =>
      serves(definition, path) || globs.some((glob) => Glob.match(glob, path) || Glob.match(glob, path.slice(1)))
    )
    if (wanted.length > 0) {
      notify("workspace/didChangeWatchedFiles", {
        changes: wanted.map(({ path, type }) => ({ uri: uriOf(path), type }))
      })
      generation++
    }
    // Some servers act on that only after a pause, or watch for themselves. All act at once on an open document.
    for (const { path } of sources) {
      const source = yield* Effect.orElseSucceed(readSource(workspace, path), () => undefined)
      const { uri } = show(path, source?.text ?? "")
      if (!source) close(path)
      else if (heard.capabilities.textDocumentSync && savesMatter(heard.capabilities.textDocumentSync)) {
        notify("textDocument/didSave", { textDocument: { uri } })
      }
    }
    // tsserver remembers where it found an import, or failed to, until its own watcher says otherwise.
    if (sources.some(({ type }) => type !== CHANGED)) yield* tsserver()?.("reloadProjects", {}) ?? Effect.void
    last = now
    return true
  })

  return {
    open,
    close,
    follow,
    isOpen: (path: string) => opened.has(path),
    /** Grows with every change that the server is told of. */
    generation: () => generation
  }
}

const [CREATED, CHANGED, DELETED] = [1, 2, 3]

const savesMatter = (sync: number | { readonly save?: unknown }) => typeof sync === "object" && Boolean(sync.save)

/** `tsconfig.base.json` counts as `tsconfig.json` does. */
const isVariant = (wanted: string, path: string) => {
  const [{ ext, name }, base] = [Path.parse(wanted), Path.basename(path)]
  return base === wanted || (ext !== "" && base.startsWith(`${name}.`) && base.endsWith(ext))
}

/** Only LF ends a line in the text that this gives, and every character is where `read_file` shows it. */
export const readSource: (
  workspace: Workspace["Service"],
  absolute: string
) => Effect.Effect<{ path: string; text: string; isPlain: boolean }, CallError> = Effect.fnUntraced(
  function*(workspace, absolute) {
    const path = yield* workspace.resolve(absolute)
    const bytes = yield* workspace.read(path, { offset: 0, length: MAX_FILE_BYTES + 1 })
    const decoded = bytes.length > MAX_FILE_BYTES ? undefined : TextFormat.decode(bytes)
    if (!decoded) {
      return yield* new ToolFailure({
        message: `${path} is binary or over ${formatSize(MAX_FILE_BYTES)}, so no language server is given it.`
      })
    }
    const { bom, charset, lineBreak } = decoded.format
    const text = decoded.text.replace(/\r(?!\n)|[\u2028\u2029]/g, (found) => (found === lineBreak ? "\n" : " "))
    // `isPlain` says that a server which reads the file for itself counts the same way.
    return { path, text, isPlain: charset === "utf-8" && !bom && text === decoded.text }
  }
)
