/** What a file's comments tell the compiler to pass over. */
import { decodeNormalized } from "@mortise/text"
import type { Source } from "../index/sources/Source.ts"
import type { Problem } from "../model/changes.ts"

const WHOLE_FILE = /^[ \t]*\/\/\s*@ts-nocheck/m
const NEXT_LINE = /(\/\/|\/\*)[\s/*]*@ts-(ignore|expect-error)/
const NO_CODE = /^\s*(\/\/|$)/

/** A name that is gone, or a wrong number of arguments, still fails when the code runs. */
const isOnlyOfTypes = ({ kind }: Problem) => kind === "type" || kind === "consequence"

export const withoutSuppressed = async (source: Source, problems: ReadonlyArray<Problem>): Promise<Array<Problem>> => {
  const waived = new Set<Problem>()
  const typed = problems.filter(isOnlyOfTypes)
  for (const path of new Set(typed.map(({ file }) => file))) {
    const text = decodeNormalized(await source.read(path) ?? new Uint8Array()) ?? ""
    const [lines, isUnchecked] = [text.split("\n"), WHOLE_FILE.test(text)]
    for (const problem of typed.filter(({ file }) => file === path)) {
      const above = lines.slice(0, problem.line - 1).findLast((line) => NEXT_LINE.test(line) || !NO_CODE.test(line))
      if (isUnchecked || NEXT_LINE.test(above ?? "")) waived.add(problem)
    }
  }
  return problems.filter((problem) => !waived.has(problem))
}
