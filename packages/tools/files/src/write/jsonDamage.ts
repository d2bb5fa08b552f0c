/** Whether a change breaks a file that was valid JSON, JSON with comments, JSON Lines or a notebook. */
import { clip } from "@mortise/core"
import { Effect, Predicate } from "effect"

const JSON_FILES =
  /\.(jsonc?|ipynb|geojson|webmanifest|har|avsc|code-workspace|code-snippets|json\.(example|sample|dist))$|(^|\/)(\.(babel|eslint|jshint|prettier|swc)rc|(composer|pipfile|flake|deno|bun)\.lock)$/i
const JSON_LINES_FILES = /\.(jsonl|ndjson)$/i
/** Their readers allow comments and trailing commas, so one may be the file's first. */
const LENIENT_FILES =
  /\.(jsonc|code-workspace|code-snippets)$|(^|\/)([tj]sconfig[^/]*|\.?devcontainer|deno|turbo|tslint|typedoc|api-extractor|appsettings[^/]*|\.(eslint|oxlint|babel)rc|\.(vscode|zed|mortise)\/[^/]+)\.json$|(^|\/)\.(babel|eslint|jshint|swc)rc$/i

export const isJsonFile = (path: string): boolean => JSON_FILES.test(path) || JSON_LINES_FILES.test(path)

/** Says what is wrong with `after`, unless `before` was broken too. Both have LF line ends. */
export const findJsonDamage = Effect.fnUntraced(function*(path: string, before: string, after: string) {
  if (JSON_LINES_FILES.test(path)) return brokenLine(before) === undefined ? brokenLine(after) : undefined
  const now = parse(after)
  if (now) return /\.ipynb$/i.test(path) ? notebookDamage(parse(before), now) : undefined

  const { printParseErrorCode, visit } = yield* Effect.promise(() => import("jsonc-parser"))
  const firstError = (text: string, isLenient: boolean) => {
    let found: string | undefined
    const onError = (code: Parameters<typeof printParseErrorCode>[0], _at: number, _length: number, line: number) => {
      const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&").toLowerCase()
      found ??= `JSON (${problem} at line ${line + 1}: ${clip(text.split("\n", line + 1)[line]?.trim() ?? "", 100)})`
    }
    try {
      visit(text, { onError }, { allowTrailingComma: isLenient, disallowComments: !isLenient })
    } catch {
      return "JSON (it is nested too deeply to check)"
    }
    return found
  }
  if (parse(before) && !LENIENT_FILES.test(path)) return firstError(after, false) ?? "JSON"
  return firstError(before, true) === undefined ? firstError(after, true) : undefined
})

interface Parsed {
  readonly value: unknown
}

const parse = (text: string): Parsed | undefined => {
  try {
    return { value: JSON.parse(text) }
  } catch {
    return undefined
  }
}

const brokenLine = (text: string): string | undefined => {
  const index = text.split("\n").findIndex((line) => line.trim() !== "" && !parse(line))
  return index === -1 ? undefined : `JSON Lines (line ${index + 1} is not JSON)`
}

const notebookDamage = (before: Parsed | undefined, after: Parsed): string | undefined => {
  const problem = before && notebookProblem(before.value) === undefined ? notebookProblem(after.value) : undefined
  return problem && `as a notebook (${problem})`
}

/** What nbformat 4 requires, short of the outputs' own fields. */
const notebookProblem = (notebook: unknown): string | undefined => {
  if (!Predicate.isObject(notebook) || !Array.isArray(notebook["cells"])) return 'it needs a list of "cells"'
  if (typeof notebook["nbformat"] !== "number") return 'it needs its "nbformat"'
  for (const [index, cell] of (notebook["cells"] as Array<unknown>).entries()) {
    const missing = missingOfCell(cell)
    if (missing !== undefined) return `cell ${index + 1} needs ${missing}`
  }
  return undefined
}

const missingOfCell = (cell: unknown): string | undefined => {
  if (!Predicate.isObject(cell) || !["code", "markdown", "raw"].some((type) => type === cell["cell_type"])) {
    return 'a "cell_type" of code, markdown or raw'
  }
  if (![cell["source"]].flat().every(Predicate.isString)) return 'a "source" of strings'
  if (!Predicate.isObject(cell["metadata"])) return 'its "metadata"'
  if (cell["cell_type"] !== "code") return undefined
  if (!Array.isArray(cell["outputs"])) return 'a list of "outputs"'
  return "execution_count" in cell ? undefined : 'an "execution_count"'
}
