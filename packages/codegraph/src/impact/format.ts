/** What a diff reaches, as text and as Markdown. */
import type { Affected, DiffImpact, Reason } from "../model/changes.ts"
import { codeSpan } from "../model/codeSpan.ts"
import { count } from "../model/count.ts"

const MAX_LISTED = 50

/** How one step of the way from a dependent to a change is said. */
export const STEP_VERBS: Record<Reason, string> = {
  calls: "calls",
  dispatch: "may call",
  references: "refers to",
  imports: "imports",
  extends: "extends",
  implements: "implements",
  holds: "holds",
  loads: "loads with",
  names: "names",
  registers: "registers",
  requests: "may request",
  starts: "starts a program that may run",
  setUp: "is set up by",
  mayUse: "may use",
  ran: "ran"
}

const sectionsOf = (impact: DiffImpact, code: (text: string) => string) => {
  const { changed, doubts, items, recordedTests, tests, total, unfollowed, unindexed = [] } = impact
  const way = ({ confidence, path }: Affected) =>
    path.map(({ id, reason }) => `${STEP_VERBS[reason]} ${code(id.replace(/^.*?\.\w+#/, ""))}`).join(", which ") +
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
      tests.map((test, index) => {
        const file = code(test.symbol.file)
        if (index >= MAX_LISTED) return file
        return `${file} ${test.depth === 0 ? "is changed" : way(test)}`
      })
    ],
    ["Why more are chosen", doubts.map(code)],
    ["Changed too, with effects that the graph cannot follow", some(unfollowed.map(code))],
    ["May be reached too, by calls that are not indexed", some(unindexed.map(code))]
  ]
  const others = unfollowed.length > 0 ? ` and ${count(unfollowed.length, "other file")}` : ""
  const basis = recordedTests === 0
    ? "going by the graph"
    : `going by the graph and by what ${recordedTests} of them ran before`
  const reach = `${count(changed.length, "changed symbol")}${others} can reach ${tests.length} of ${
    count(impact.allTests, "test file")
  }, ${basis}.`
  const summary = changed.length + unfollowed.length === 0 ? "No code has changed." : reach
  return { summary, sections: sections.filter(([, lines]) => lines.length > 0) }
}

export const formatDiffImpact = (impact: DiffImpact): string => {
  const { sections, summary } = sectionsOf(impact, (text) => text)
  return [summary, ...sections.flatMap(([title, lines]) => [`${title}:`, ...lines.map((line) => `  ${line}`)])]
    .join("\n")
}

export const formatDiffImpactMarkdown = (impact: DiffImpact): string => {
  const { sections, summary } = sectionsOf(impact, codeSpan)
  const blocks = sections.flatMap(([title, lines]) => [`### ${title}`, lines.map((line) => `- ${line}`).join("\n")])
  return ["## Change impact", summary, ...blocks].join("\n\n")
}
