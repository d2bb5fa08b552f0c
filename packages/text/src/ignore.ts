/** Which paths ignore files leave out, as git reads them. A folder's path ends in "/", and the root's may be "". */
import ignore, { type Ignore } from "ignore"

/** The ignore files that hold in one folder, the innermost first. Start from an empty list. */
export type IgnoreRules = ReadonlyArray<{ readonly folder: string; readonly matcher: Ignore }>

const MAX_COMPILED = 1000
const compiled = new Map<string, Ignore>()

const emptyMatcher = () => ignore({ ignorecase: false, allowRelativePaths: true })

/** Adds the text of an ignore file that lies in `folder`. It takes precedence over those added before. */
export const withIgnoreFile = (rules: IgnoreRules, folder: string, text: string): IgnoreRules => {
  if (text === "") return rules
  if (compiled.size > MAX_COMPILED) compiled.clear()
  const matcher = compiled.get(text) ?? emptyMatcher().add(text.replace(/^\uFEFF/, ""))
  compiled.set(text, matcher)
  return [{ folder, matcher }, ...rules]
}

/** `rules` are those of the folder that holds `path`. */
export const isIgnored = (rules: IgnoreRules, path: string): boolean => {
  for (const { folder, matcher } of rules) {
    const { ignored, unignored } = matcher.test(path.slice(folder.length))
    if (ignored || unignored) return ignored
  }
  return false
}

/**
 * The rules that a folder inherits. If an inner file has let the folder back in, an outer one must not go on ignoring
 * all that is below it.
 */
export const enterFolder = (rules: IgnoreRules, path: string): IgnoreRules => {
  const entered = rules.map((file) => {
    const relative = path.slice(file.folder.length)
    if (!file.matcher.test(relative).ignored) return file
    const literal = relative.replace(/[\\*?[\]]/g, "\\$&")
    return { folder: file.folder, matcher: emptyMatcher().add(file.matcher).add(`!/${literal}`) }
  })
  // The same list tells a caller that what it worked out under these rules still holds.
  return entered.every((file, index) => file === rules[index]) ? rules : entered
}
