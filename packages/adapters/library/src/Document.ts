/** What every kind of Markdown file in the library has: a name, a description and a body. */
import { type FrontMatter, parseFrontMatter } from "./frontMatter.ts"
import type { Layout, MarkdownFile } from "./shelves.ts"

export interface Document extends FrontMatter {
  readonly file: MarkdownFile
  /** In lower case, without spaces. */
  readonly name: string
  /** One line. */
  readonly description: string
}

/** Both lengths are those of the Agent Skills specification. */
const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:-]{0,63}$/u
const MAX_DESCRIPTION_LENGTH = 1024

/** The file's own name stands in for a missing name, and the body's first line for a missing description. */
export const parseDocument = async (
  file: MarkdownFile,
  { isInformal }: Layout,
  warn: (problem: string) => void
): Promise<Document | undefined> => {
  const parsed = await parseFrontMatter(file.text)
  const body = parsed.body.replace(/^\s*\n/, "").trimEnd()
  const name = [parsed.fields.get("name"), file.stem.normalize()]
    .map((given) => oneLine(given).toLowerCase().replaceAll(" ", "-")).find((given) => NAME.test(given))
  if (name === undefined) {
    warn("is left out: give it a name of at most 64 letters, digits and hyphens.")
    return undefined
  }

  const given = oneLine(parsed.fields.get("description"))
  const description = given || oneLine(/[\p{L}\p{N}].*/u.exec(body)?.[0])
  if (description === "" && parsed.fields.size === 0) {
    warn("is left out: it is empty.")
    return undefined
  }
  if (parsed.state === "broken") {
    warn("has broken front matter, and is loaded in part. Put one `key: value` on each line, between two --- lines.")
  } else if (given === "" && !isInformal) {
    warn("has no description, so its first line stands in. Add `description: ...` between two --- lines at its top.")
  }
  return { ...parsed, file, name, body, description: description.slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed() }
}

/** YAML takes `[like this]` for a list. */
export const oneLine = (value: unknown) =>
  [value].flat().filter((part) => typeof part === "string").join(", ").replace(/[\s\p{Cc}]+/gu, " ").trim()
