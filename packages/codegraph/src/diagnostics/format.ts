/** A review's problems as text. */
import type { Problem } from "../model/changes.ts"
import { count } from "../model/count.ts"

const MAX_PROBLEMS = 10
/** Every one of these files has to be mended, and a path is cheaper than the search for it. */
const MAX_BROKEN_FILES = 100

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
