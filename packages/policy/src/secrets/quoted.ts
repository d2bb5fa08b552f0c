/** The lines that a patch or a search quotes from a secret file. All of them but plain settings are secret. */
import { Credentials, Paths } from "@mortise/core"
import type { Find } from "./Find.ts"

/** `files` are the names, without folders, of the secret files that are known to exist or to have existed. */
export const findQuoted = (text: string, files: ReadonlySet<string>): Array<Find> => {
  if (!text.includes("@@") && ![...files].some((name) => text.includes(`${name}:`))) return []
  const finds: Array<Find> = []
  let patched: string | undefined
  let marks = 0
  let start = 0
  for (const line of text.split("\n")) {
    const hunk = /^(@{2,}) [-+\d, ]+ @{2,} ?/.exec(line)
    const isInHunk = marks > 0 && /^[-+ \\]/.test(line)
    if (hunk) marks = (hunk[1]?.length ?? 2) - 1
    else if (!isInHunk) {
      marks = 0
      patched = patchedFile(line, patched)
    }

    if (patched !== undefined && marks > 0 && !line.startsWith("\\")) {
      // A hunk's heading is a line of the file too.
      const skipped = hunk?.[0].length ?? marks
      finds.push(...secretsOf(line.slice(skipped), start + skipped, patched))
    } else {
      const [opening = "", path = ""] = SEARCH_LINE.exec(line) ?? []
      const isQuote = files.has(Paths.name(path)) && Paths.isSecret(path)
      if (isQuote) finds.push(...secretsOf(line.slice(opening.length), start + opening.length, path))
    }
    start += line.length + 1
  }
  return finds
}

/** `PATH:TEXT`, perhaps with a commit before and a line's number between. A message has a space after its colon. */
const SEARCH_LINE = /^(?:[^\s:]{1,200}:(?=[^\s:\d][^\s:]{0,500}:))?([^\s:]{1,500}):(?:\d+:){0,2}(?![\s\d])/

const patchedFile = (line: string, earlier: string | undefined) => {
  const path = /^(?:---|\+\+\+) "?([^\t"]+)/.exec(line)?.[1]
  if (path === undefined) return undefined
  if (Paths.isSecret(path)) return path
  // A file that was renamed or deleted is secret by its old name.
  return line.startsWith("+") ? earlier : undefined
}

const secretsOf = (content: string, start: number, path: string): Array<Find> => {
  if (!/[a-z\d]/i.test(content) || /^\s*(\[[\w. -]+\]|[\w"-]+:? ?[{[]?:|-----.*)\s*$/.test(content)) return []
  if (content.includes("[masked:")) return []
  const settings = Credentials.settingsIn(content)
  if (settings.length > 0) {
    return settings.filter(({ name, value }) => Credentials.reachOf(name, value, true))
      .map(({ name, start: at, value }) => ({ start: start + at, end: start + at + value.length, name }))
  }
  if (/^\s*(export )?[\w"-]+ ?[:=] ?(""|''|[{[])?,?\s*$/.test(content)) return []
  return [{ start, end: start + content.trimEnd().length, name: Paths.name(path) }]
}
