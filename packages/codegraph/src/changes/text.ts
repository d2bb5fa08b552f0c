/** What the graph says of a change, as text and as Markdown. */
import type { Affected, DiffImpact, Problem, Reason } from "./model.ts"

const MAX_PROBLEMS = 10
/** Every one of these files has to be mended, and a path is cheaper than the search for it. */
const MAX_BROKEN_FILES = 100
const MAX_LISTED = 50

const VERBS: Record<Reason, string> = {
  calls: "calls",
  dispatch: "may call",
  references: "refers to",
  imports: "imports",
  extends: "extends",
  implements: "implements",
  holds: "holds",
  loads: "loads with"
}

export const count = (n: number, noun: string): string => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`

/** Each cause, and then each file, gets a line before any gets a second. `heading` stands above what is broken, if anything is. */
export const formatProblems = (
  all: ReadonlyArray<Problem>,
  heading = "The change is made, but it breaks this:"
): string => {
  const reasons = [...new Set(all.filter(({ kind }) => kind === "unchecked").map(({ message }) => message))]
  const unsaid = reasons.length - MAX_PROBLEMS
  const notes = [
    ...reasons.slice(0, MAX_PROBLEMS),
    ...unsaid > 0 ? [`The same goes for ${count(unsaid, "more file")}.`] : []
  ]
  const problems = [...new Map(all.map((problem) => [JSON.stringify(problem), problem])).values()]
    .filter(({ kind }) => kind !== "unchecked")
  const firsts = problems.filter(({ file }, index) => file !== problems[index - 1]?.file)
  // "imports f, which…" and "calls f, which…" have one cause.
  const causeOf = ({ message }: Problem) => message.replace(/^\S+ /, "")
  const causes = problems.filter(({ kind }) => kind !== "consequence")
  const samples = [...new Map(causes.toReversed().map((each) => [causeOf(each), each])).values()].toReversed()
  const shown = new Set([...new Set([...samples, ...firsts, ...problems])].slice(0, MAX_PROBLEMS))
  const listed = new Set(firsts.filter((each) => !shown.has(each)).slice(0, MAX_BROKEN_FILES))
  const part = (isConsequence: boolean) => {
    const own = problems.filter(({ kind }) => (kind === "consequence") === isConsequence)
    const lines = own.filter((each) => shown.has(each))
      .map(({ file, line, message }) => `  ${file}${line > 0 ? `:${line}` : ""}: ${message}`)
    const unshown = own.filter((each) => firsts.includes(each) && !shown.has(each))
    const paths = unshown.filter((each) => listed.has(each)).map(({ file }) => file)
    const over = unshown.length - paths.length
    const files = [paths.join(", "), over > 0 && count(over, "other file")].filter(Boolean).join(" and ")
    if (own.length === lines.length) return lines
    return [
      ...lines,
      lines.length === 0 ? `  ${files}` : `  and ${own.length - lines.length} more${files && `, also in ${files}`}`
    ]
  }
  const [direct, following] = [part(false), part(true)]
  const between = direct.length > 0 && following.length > 0 ? ["These fail as a result, so mend the above first:"] : []
  return [...problems.length > 0 ? [heading] : [], ...direct, ...between, ...following, ...notes].join("\n")
}

const sectionsOf = (impact: DiffImpact, code: (text: string) => string) => {
  const { changed, items, tests, total, unfollowed, unindexed = [] } = impact
  const way = ({ confidence, path }: Affected) =>
    path.map(({ id, reason }) => `${VERBS[reason]} ${code(id.replace(/^.*?\.\w+#/, ""))}`).join(", which ") +
    (confidence === "exact" ? "" : ` (${confidence})`)
  const some = (lines: ReadonlyArray<string>) =>
    lines.length > MAX_LISTED ? [...lines.slice(0, MAX_LISTED), `and ${lines.length - MAX_LISTED} more`] : lines
  const sections: Array<readonly [title: string, lines: ReadonlyArray<string>]> = [
    [
      "Changed",
      some(
        changed.map(({ change, symbol }) =>
          `${code(symbol.id)} (${symbol.kind === "module" ? "top level" : symbol.kind}, ${change})`
        )
      )
    ],
    ...[...new Set(items.map(({ depth }) => depth))].map((depth) =>
      [
        `Depth ${depth}`,
        items.filter((each) => each.depth === depth).map((each) =>
          `${code(each.symbol.id)} (line ${each.symbol.line}) ${way(each)}`
        )
      ] as const
    ),
    ["Not shown", total > items.length ? [`${count(total - items.length, "symbol")}. Raise the limit for more.`] : []],
    [
      "Tests to run",
      tests.map((test, index) =>
        code(test.symbol.file) + (index >= MAX_LISTED ? "" : test.depth === 0 ? " is changed" : ` ${way(test)}`)
      )
    ],
    ["Changed too, with effects that the graph cannot follow", some(unfollowed.map(code))],
    ["May be reached too, by calls that are not indexed", some(unindexed.map(code))]
  ]
  const reach = `${count(changed.length, "changed symbol")} can reach ${
    impact.complete ? "" : "at least "
  }${tests.length} of ${count(impact.allTests, "test file")}`
  const ending = tests.length === impact.allTests
    ? "."
    : ", as far as the graph sees. Others may get there through a route, a computed name or a process that they start."
  const summary = changed.length + unfollowed.length === 0 ? "No code has changed." : reach + ending
  return { summary, sections: sections.filter(([, lines]) => lines.length > 0) }
}

export const formatDiffImpact = (impact: DiffImpact): string => {
  const { sections, summary } = sectionsOf(impact, (text) => text)
  return [summary, ...sections.flatMap(([title, lines]) => [`${title}:`, ...lines.map((line) => `  ${line}`)])]
    .join("\n")
}

/** A fence longer than any run of backticks in the name keeps it text. */
const codeSpan = (text: string) => {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  const gap = fence.length > 1 ? " " : ""
  return fence + gap + text.replace(/\s/g, " ") + gap + fence
}

export const formatDiffImpactMarkdown = (impact: DiffImpact): string => {
  const { sections, summary } = sectionsOf(impact, codeSpan)
  const blocks = sections.flatMap(([title, lines]) => [`### ${title}`, lines.map((line) => `- ${line}`).join("\n")])
  return ["## Change impact", summary, ...blocks].join("\n\n")
}
