/** Which paths git would ignore. Paths are absolute, and a folder's ends in "/". */
import { Paths } from "@mortise/core"
import { enterFolder, type IgnoreRules, isIgnored, withIgnoreFile } from "@mortise/text/ignore"
import { toText } from "../files.ts"
import { type Repository, textOf } from "./Repository.ts"

export interface Rules {
  readonly repository?: Repository | undefined
  readonly patterns: IgnoreRules
  readonly isInIgnored?: boolean
  /** In an ignored folder that is not copied, only tracked files count. */
  readonly isInSkipped?: boolean
}

export const withPatterns = (rules: Rules, folder: string, text: string): Rules =>
  text === "" ? rules : { ...rules, patterns: withIgnoreFile(rules.patterns, toText(folder), toText(text)) }

export const rulesOf = (repository: Repository): Rules =>
  withPatterns({ repository, patterns: [] }, repository.top, repository.exclude)

export const matches = (rules: Rules, path: string): boolean =>
  rules.isInIgnored === true || (rules.patterns.length > 0 && isIgnored(rules.patterns, toText(path)))

/** Of a folder: whether anything in it is. */
export const isTracked = ({ repository }: Rules, path: string): boolean =>
  repository?.index.tracks(path.slice(repository.top.length)) === true

/** The rules that a folder inherits. */
export const enter = (rules: Rules, folder: string): Rules => {
  if (matches(rules, folder)) return { ...rules, isInIgnored: true }
  return { ...rules, patterns: enterFolder(rules.patterns, toText(folder)) }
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
