import { clip, Paths, plural } from "@mortise/core"
import type { Checked, CodeLocation, CodePosition, CodeSymbol, Diagnostic } from "./LanguageServers.ts"

const MAX_ROWS = 200

const place = ({ character, line, path }: CodePosition) => `${path}:${line}:${character}`

const byPlace = (a: CodePosition, b: CodePosition) =>
  Paths.compare(a.path, b.path) || a.line - b.line || a.character - b.character

export const listOf = <A>(items: ReadonlyArray<A>, format: (item: A) => string, max = MAX_ROWS): string =>
  [...items.slice(0, max).map(format), ...items.length > max ? [`[${items.length - max} more.]`] : []].join("\n")

export const withNotes = (text: string, notes: ReadonlyArray<string>): string =>
  [text, ...notes.map((note) => `[${note}]`)].join("\n")

export const formatLocations = (locations: ReadonlyArray<CodeLocation>): string =>
  listOf(locations.toSorted(byPlace), (it) => `${place(it)}  ${clip(it.text?.trim() ?? "", 160)}`.trimEnd())

export const formatOutline = (symbols: ReadonlyArray<CodeSymbol>): string =>
  listOf(symbols, (it) => `${"  ".repeat(it.depth)}${it.line}:${it.character} ${it.kind} ${clip(it.name, 160)}`, 1000)

/** Exact matches first, and otherwise in the server's order. */
export const formatMatches = (symbols: ReadonlyArray<CodeSymbol>, query: string): string =>
  listOf(
    symbols.toSorted((a, b) => Number(b.name === query) - Number(a.name === query)),
    (it) => `${place(it)} ${it.kind} ${clip(it.name, 160)}`,
    50
  )

export const formatDiagnostic = ({ code, message, severity, ...at }: Diagnostic): string =>
  `${place(at)} ${severity}: ${clip(message.trim().replace(/\s*\n\s*/g, "\n  "), 600)}${code ? ` (${code})` : ""}`

export const formatChecked = ({ files }: Checked): string => {
  const all = [...files.values()].flat().sort(byPlace)
  const groups = (["error", "warning", "note"] as const)
    .map((severity) => ({ severity, found: all.filter((it) => it.severity === severity) }))
    .filter(({ found }) => found.length > 0)
  const counts = groups.map(({ found, severity }) => plural(found.length, severity)).join(", ")
  return `${counts || "No problems"} in ${plural(files.size, "file")} checked.\n${
    listOf(groups.flatMap(({ found }) => found), formatDiagnostic)
  }`.trimEnd()
}
