/** Python's strings that name a function: what a test replaces, and programs. A change of signature edits neither. */
import { enclosing, escapePattern, textAfter } from "../../facts/Spot.ts"
import type { Occurrence } from "../../query/references/Usage.ts"

const isCalled = ({ spot }: Occurrence) => textAfter(spot).startsWith("(")

export const isPatchedOrRun = (occurrence: Occurrence): boolean => {
  const { isDoc, spot } = occurrence
  return !isDoc && enclosing(spot, /^string$/) !== undefined &&
    (isCalled(occurrence) || enclosing(spot, /^argument_list$/) !== undefined)
}

/** Whether it is a call, or is replaced by a lambda or a function of its file that takes no `*args`. */
export const keepsOldParameters = (occurrence: Occurrence): boolean => {
  if (isCalled(occurrence)) return true
  const { file, spot } = occurrence
  const replacement = /^["'],\s*(?:(?:new|value|side_effect)=)?(?:lambda\b([^:]*):|(\w+)\s*[,)])/
  const [, ofLambda, named] = replacement.exec(textAfter(spot)) ?? []
  const definition = named && new RegExp(String.raw`\bdef ${escapePattern(named)}\(([^)]*)`).exec(file.source.text)
  const parameters = ofLambda ?? (definition ? definition[1] : undefined)
  return parameters !== undefined && !/(?<!\*)\*\w/.test(parameters)
}
