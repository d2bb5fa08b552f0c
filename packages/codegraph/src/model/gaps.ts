/** How an answer names the files that it could not look into. */
import type { Gaps } from "./answers.ts"

/** As "a, b and 3 other files". */
export const listFiles = (paths: ReadonlyArray<string>, most = 10): string => {
  const over = paths.length - most
  const rest = over > 0 ? ` and ${over.toLocaleString("en")} other file${over === 1 ? "" : "s"}` : ""
  return paths.slice(0, most).join(", ") + rest
}

/** One line, or none. */
export const formatGaps = ({ unindexed = [] }: Gaps, what: "calls" | "uses" | "symbols"): Array<string> =>
  unindexed.length === 0
    ? []
    : [`[There may be more: ${what} in ${listFiles(unindexed)} are not indexed. Search the text there.]`]
