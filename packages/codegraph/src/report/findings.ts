/** A report's entries in words, which all its formats share. */
import type { GraphSymbol } from "../model/answers.ts"
import { count } from "../model/count.ts"
import { groupBy } from "../model/groups.ts"
import type { Dependent, Report, SignatureChange } from "../model/report.ts"

export interface Finding {
  readonly file: string
  /** 0 for a whole file. */
  readonly line: number
  /** A sentence without its full stop. What is code in it stands apart, as `{ code }`. */
  readonly words: ReadonlyArray<string | { readonly code: string }>
  /** The id of the symbol that it is about, if that still exists. */
  readonly symbol?: string
}

export const findingsOf = (
  report: Report
): Record<"broken" | "signatures" | "untested" | "dependents", ReadonlyArray<Finding>> => ({
  broken: brokenIn(report),
  signatures: signaturesIn(report),
  untested: untestedIn(report),
  dependents: dependentsIn(report)
})

/** Of a changed declaration, this much is shown around the difference, and this much of that. */
const CONTEXT_LENGTH = 24
const MAX_DIFFERENCE_LENGTH = 60

export const plainly = ({ words }: Pick<Finding, "words">): string =>
  words.map((word) => (typeof word === "string" ? word : word.code)).join(" ")

/** No control character, nothing that turns the text's direction, and nothing that a CI runner would take for a command. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, (char) => `\\u{${char.charCodeAt(0).toString(16)}}`)
    .replace(/##(?=[a-z]*\[)/g, "#\\#").replace(/^(\s*)::/, "$1\\::")

const labelOf = (id: string, file: string) => id.slice(file.length + 1).replace(/~\d+/g, "") || "the top level"

const nameOf = ({ file, id }: GraphSymbol) => ({ code: labelOf(id, file) })

const at = ({ file, id, line }: GraphSymbol, ...words: Finding["words"]): Finding => ({ file, line, words, symbol: id })

export const brokenIn = ({ broken }: Report): Array<Finding> =>
  broken.map(({ file, line, message }) => ({ file, line, words: [message] }))

export const untestedIn = ({ untested }: Report): Array<Finding> =>
  untested.map((symbol) => at(symbol, nameOf(symbol), `(${count(symbol.endLine - symbol.startLine + 1, "line")})`))

/** The symbols that went from one file to another, or with their file, share an entry. */
export const signaturesIn = ({ files, signatures }: Report): Array<Finding> => {
  const deleted = new Set(files.filter(({ change }) => change === "deleted").map(({ path }) => path))
  const groups = groupBy(signatures.entries(), ([index, { change, from, symbol }]) => {
    if (change === "moved") return `${fileOf(from ?? "")}\n${symbol.file}`
    return change === "removed" && deleted.has(symbol.file) ? symbol.file : index
  })
  return [...groups.values()].flatMap((group) => {
    const [first, ...others] = group.map(([, each]) => each)
    return first ? [describeSignature(first, others.length)] : []
  })
}

const fileOf = (id: string) => id.replace(/(?<=\.\w+)#.*/s, "")

const describeSignature = ({ after = "", before, change, from = "", symbol }: SignatureChange, others: number) => {
  const subject = others === 0 ? [nameOf(symbol)] : [nameOf(symbol), `and ${others} more`]
  switch (change) {
    case "removed":
      return { file: symbol.file, line: 0, words: [...subject, "removed"] }
    case "hidden":
      return at(symbol, ...subject, "no longer exported")
    case "renamed":
      return at(symbol, ...subject, "renamed from", { code: labelOf(from, symbol.file) })
    case "moved":
      return at(symbol, ...subject, "moved from", { code: fileOf(from) })
    case "changed":
    case "widened":
      return at(symbol, ...subject, ...difference(before, after))
  }
}

/** As "gains X", "loses X" or "X → Y", where the two have all else in common. */
const difference = (before: string, after: string): Finding["words"] => {
  const split = (text: string) => text.match(/[\p{L}\p{N}_$]+|[^]/gu) ?? []
  const [old, now] = [split(before), split(after)]
  const shortest = Math.min(old.length, now.length)
  let head = 0
  while (head < shortest && old[head] === now[head]) head++
  let tail = 0
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++
  const middle = (tokens: ReadonlyArray<string>) => tokens.slice(head, tokens.length - tail).join("")
  const trimmed = (text: string) => shortened(text.replace(/^[\s,;]+|[\s,;]+$/g, ""))
  const [lost, gained] = [trimmed(middle(old)), trimmed(middle(now))]
  if (lost === "" && gained === "") return ["has other members or overloads"]
  if (lost === "") return ["gains", { code: gained }]
  if (gained === "") return ["loses", { code: lost }]
  const lead = old.slice(0, head).join("").slice(-CONTEXT_LENGTH).replace(/^.*[(,;{] ?|^\S* (?=.* )/, "")
  return [{ code: shortened(lead + lost) }, "→", { code: shortened(lead + gained) }]
}

const shortened = (text: string) =>
  text.length > MAX_DIFFERENCE_LENGTH ? `${text.slice(0, MAX_DIFFERENCE_LENGTH).toWellFormed()}…` : text

const VERBS: Partial<Record<Dependent["reason"], string>> = { dispatch: "may call", references: "uses" }

export const dependentsIn = ({ allTests, dependents }: Report): Array<Finding> =>
  dependents.map(({ isTested, reason, symbol, users, uses, usesChangedSignature }) => {
    const why = [
      usesChangedSignature && "new signature",
      !isTested && allTests > 0 && "no test",
      users > 0 && count(users, "user")
    ].filter(Boolean)
    const used = { code: labelOf(uses, fileOf(uses)) }
    return at(symbol, nameOf(symbol), VERBS[reason] ?? reason, used, ...why.length > 0 ? [`(${why.join(", ")})`] : [])
  })
