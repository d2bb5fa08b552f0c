/** What a file's comments tell the compiler to pass over. */
import { decodeNormalized } from "@mortise/text"
import type { Source } from "../index/sources/Source.ts"
import type { Languages } from "../languages/Languages.ts"
import type { Problem } from "../model/changes.ts"

/** A name that is gone, or a wrong number of arguments, still fails when the code runs. */
const isOnlyOfTypes = ({ kind }: Problem) => kind === "type" || kind === "consequence"

export const withoutSuppressed = async (
  source: Source,
  languages: Languages,
  problems: ReadonlyArray<Problem>
): Promise<Array<Problem>> => {
  const suppressed = new Set<Problem>()
  const typed = problems.filter(isOnlyOfTypes)
  for (const path of new Set(typed.map(({ file }) => file))) {
    const comments = languages.of(path)?.semantics.suppressions
    if (!comments) continue
    const text = decodeNormalized(await source.read(path) ?? new Uint8Array()) ?? ""
    const lines = text.split("\n")
    const isUnchecked = comments.file.test(text)
    const counts = (line: string) => comments.nextLine.test(line) || !comments.skippedLine.test(line)
    for (const problem of typed.filter(({ file }) => file === path)) {
      const above = lines.slice(0, problem.line - 1).findLast(counts) ?? ""
      if (isUnchecked || comments.nextLine.test(above)) suppressed.add(problem)
    }
  }
  return problems.filter((problem) => !suppressed.has(problem))
}
