/** The Explorer's part of the address. It names no line but as a hint, since lines shift. */

const TEXTS = [
  // The symbol in the middle, by its id. Any other way to name one is replaced by that.
  "symbol",
  // What stands beside its source: "references", "rename", "symbols", or else its calls.
  "tab",
  // "source", where there is room for only one of the two.
  "show",
  // The kinds of calls that are left out, with commas between them.
  "hide",
  // The marked line, as `sites.ts` finds it again.
  "caller",
  "callee",
  "file",
  "code",
  // The new name that is previewed.
  "name",
  // A rename that has been made: its session, and the id that the symbol had.
  "renamed",
  "was",
  // A question.
  "ask",
  // The picture of modules, and the module or the dependency that is chosen in it.
  "folder",
  "module",
  "from",
  "to"
] as const

/** A link may give `file` and `line` alone. Once the file is read, the code of that line takes the place of `line`. */
const NUMBERS = ["twin", "nth", "near", "line", "turn"] as const

export type GraphFields =
  & { readonly [Name in typeof TEXTS[number]]?: string | undefined }
  & { readonly [Name in typeof NUMBERS[number]]?: number | undefined }

export const graphFieldsOf = (query: URLSearchParams): GraphFields =>
  Object.fromEntries([
    ...TEXTS.filter((name) => query.get(name)).map((name) => [name, query.get(name)]),
    ...NUMBERS.filter((name) => /^\d+$/.test(query.get(name) ?? "")).map((name) => [name, Number(query.get(name))])
  ]) as GraphFields
