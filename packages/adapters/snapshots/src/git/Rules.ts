/** Which paths git would ignore. Paths are absolute, and a folder's ends in "/". */
import { Paths } from "@mortise/core"
import ignore, { type Ignore } from "ignore"
import { toText } from "../files.ts"
import { type Repository, textOf } from "./Repository.ts"

interface Patterns {
  readonly folder: string
  readonly matcher: Ignore
}

export interface Rules {
  readonly repository?: Repository | undefined
  /** The innermost first. */
  readonly patterns: ReadonlyArray<Patterns>
  readonly isInIgnored?: boolean
  /** In an ignored folder that is not copied, only tracked files count. */
  readonly isInSkipped?: boolean
}

const compiled = new Map<string, Ignore>()
const emptyMatcher = () => ignore({ ignorecase: false, allowRelativePaths: true })

export const withPatterns = (rules: Rules, folder: string, text: string): Rules => {
  if (text === "") return rules
  if (compiled.size > 1000) compiled.clear()
  const matcher = compiled.get(text) ?? emptyMatcher().add(toText(text).replace(/^\uFEFF/, ""))
  compiled.set(text, matcher)
  return { ...rules, patterns: [{ folder, matcher }, ...rules.patterns] }
}

export const rulesOf = (repository: Repository): Rules =>
  withPatterns({ repository, patterns: [] }, repository.top, repository.exclude)

const test = ({ folder, matcher }: Patterns, path: string) => matcher.test(toText(path.slice(folder.length)))

export const matches = (rules: Rules, path: string): boolean => {
  if (rules.isInIgnored) return true
  for (const patterns of rules.patterns) {
    const { ignored, unignored } = test(patterns, path)
    if (ignored || unignored) return ignored
  }
  return false
}

/** Of a folder: whether anything in it is. */
export const isTracked = ({ repository }: Rules, path: string): boolean =>
  repository?.index.tracks(path.slice(repository.top.length)) === true

/** The rules that a folder inherits. */
export const enter = (rules: Rules, folder: string): Rules => {
  if (matches(rules, folder)) return { ...rules, isInIgnored: true }
  // An inner file has let the folder back in. The outer one must not go on ignoring all that is below it.
  const readmit = (outer: Patterns): Patterns => {
    const literal = toText(folder.slice(outer.folder.length)).replace(/[\\*?[\]]/g, "\\$&")
    return { ...outer, matcher: emptyMatcher().add(outer.matcher).add(`!/${literal}`) }
  }
  return { ...rules, patterns: rules.patterns.map((each) => test(each, folder).ignored ? readmit(each) : each) }
}

/** The ignore files between a repository's top and a root further down, with their text. */
export const ignoreFilesAbove = (repository: Repository, root: string) =>
  ["", ...Paths.ancestors(root.slice(repository.top.length, -1)).map((path) => `${path}/`)].map((prefix) => ({
    folder: repository.top + prefix,
    text: textOf(`${repository.top}${prefix}.gitignore`)
  }))

/** A root that its repository ignores, as under a home folder that is kept in git, is a project of its own. */
export const inheritedBy = (root: string, repository: Repository | undefined): Rules => {
  if (!repository) return { patterns: [] }
  const rules = ignoreFilesAbove(repository, root)
    .reduce((outer, { folder, text }) => withPatterns(outer, folder, text), rulesOf(repository))
  return matches(rules, root) ? { patterns: [] } : enter(rules, root)
}
