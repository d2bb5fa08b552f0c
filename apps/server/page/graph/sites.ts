/**
 * Names a line in the address so that it is found again after an edit: by its code, and by its place among those like it.
 * `among` is always in the order written.
 */
import type { Calls, References } from "@mortise/codegraph"
import type { Route } from "../route.ts"
import type { GraphFields } from "./fields.ts"

export interface Site {
  readonly file: string
  readonly line: number
  readonly code: string
}

export type CallSite = Calls["items"][number]

export const NO_SITE = {
  caller: undefined,
  callee: undefined,
  file: undefined,
  code: undefined,
  twin: undefined,
  nth: undefined,
  near: undefined,
  line: undefined
} satisfies GraphFields

const MAX_CODE_LENGTH = 80

/** The graph shortens a long line at either end. */
const gistOf = (code: string) => Array.from(code.trim().replace(/^…|…$/g, "")).slice(0, MAX_CODE_LENGTH).join("")

export const fileOfId = (id: string): string => /^(.+?\.\w+)#/.exec(id)?.[1] ?? id

const byLine = (sites: ReadonlyArray<Site>) =>
  [...new Map(sites.map((site) => [site.line, site])).values()].sort((a, b) => a.line - b.line)

export const sitesOfCalls = (calls: ReadonlyArray<CallSite>): Array<Site> =>
  byLine(calls.map(({ caller, code, line }) => ({ file: caller.file, line, code })))

export const sitesOfReferences = ({ items, unsure }: References, file: string): Array<Site> =>
  byLine([...items, ...unsure.items].filter((each) => each.file === file))

/** One of a list that the view will have: the calls between two symbols, or the references in a file. */
export const listedSite = ({ code, line }: Site, among: ReadonlyArray<Site>): GraphFields => {
  const earlier = among.filter((each) => each.line < line)
  const twin = earlier.filter((each) => gistOf(each.code) === gistOf(code)).length
  return { code: gistOf(code), twin: twin || undefined, nth: earlier.length || undefined, show: "source" }
}

/** Any other line. Its number only decides between lines with the same code. */
export const looseSite = ({ code, file, line }: Site): GraphFields => (
  { file, code: gistOf(code), near: line, show: "source" }
)

/** The file that the address marks a line of, unless that is the symbol's own. */
export const markedFile = ({ caller, code, file, line }: Route): string | undefined => {
  if (caller !== undefined) return fileOfId(caller)
  return (code ?? line) === undefined ? undefined : file
}

export const marksSite = ({ callee, caller, code, line }: Route): boolean =>
  (caller ?? callee ?? code ?? line) !== undefined

interface Known {
  readonly callers: Calls
  readonly callees: Calls
  readonly references?: References
}

/** The line that the address marks, or undefined if that is gone. */
export const findSite = (route: Route, known: Known, lines: ReadonlyArray<string>): number | undefined => {
  const { callee, caller, code = "", file = "", near, nth = 0, twin = 0 } = route
  if (route.line !== undefined) return route.line <= lines.length ? route.line : undefined
  const sameAmong = (among: ReadonlyArray<Site>) => {
    const twins = among.filter((each) => gistOf(each.code) === code)
    return twins[twin] ?? twins.at(-1)
  }
  if (caller !== undefined || callee !== undefined) {
    const among = sitesOfCalls(
      caller === undefined
        ? known.callees.items.filter(({ target }) => target.id === callee)
        : known.callers.items.filter((call) => call.caller.id === caller)
    )
    // A call whose own line was edited is still that call.
    return (sameAmong(among) ?? among[nth] ?? among.at(-1))?.line
  }
  if (near === undefined) return known.references && sameAmong(sitesOfReferences(known.references, file))?.line

  const numbersOf = (fits: (line: string) => boolean) =>
    lines.flatMap((line, index) => fits(line) ? index + 1 : []).sort((a, b) => Math.abs(a - near) - Math.abs(b - near))
  const isCut = Array.from(code).length === MAX_CODE_LENGTH
  return numbersOf((line) => isCut ? line.includes(code) : gistOf(line) === code)[0]
}
