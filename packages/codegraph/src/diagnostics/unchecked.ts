/** Every way in which a review says that it could not vouch for a change. */
import type { Problem } from "../model/changes.ts"
import { listFiles } from "../model/gaps.ts"

type List = ReadonlyArray<string>

const MAX_NAMED = 5

const note = (message: string): Problem => ({ kind: "unchecked", file: "", line: 0, message })

const files = (paths: List) => listFiles(paths, MAX_NAMED)

const names = (all: List) =>
  all.slice(0, MAX_NAMED).join(", ") + (all.length > MAX_NAMED ? ` and ${all.length - MAX_NAMED} more` : "")

export const unchecked = {
  notAsked: (): Problem => ({ ...note("Callers are unchecked: the index was not asked."), isPending: true }),
  late: (): Problem => ({ ...note("Callers are unchecked: the index did not answer in time."), isPending: true }),
  untilParsed: () => note("Callers are unchecked until the syntax is mended."),
  brokenBefore: (path: string) => note(`Syntax and callers are unchecked: ${path} had syntax errors already.`),
  unparsed: (path: string, line: number) =>
    note(`Syntax and callers are unchecked: the parser cannot read ${path}:${line}, which may be an error.`),
  unreadKind: (paths: List) => note(`Callers are unchecked: the graph does not read files such as ${files(paths)}.`),
  unreadable: (paths: List) => note(`Callers are unchecked: too large to parse, or not text: ${files(paths)}.`),
  unindexed: (paths: List) =>
    note(`Callers are unchecked: ignored or minified, and so not in the index: ${files(paths)}.`),
  unreadUsers: (paths: List, changed: List) =>
    note(`Callers are unchecked in ${files(paths)}: they may use ${names(changed)}, in code that is not indexed.`),
  unresolvedUsers: (paths: List, lost: List) =>
    note(`Callers are unchecked in ${files(paths)}: they seem to use ${names(lost)}, which the graph no longer finds.`),
  untypedUsers: (paths: List, altered: List) =>
    note(`Callers are unchecked in ${files(paths)}: they use ${names(altered)}, and may not fit what it now declares.`)
}
