/** Splits Markdown into its YAML front matter and its body, saving what it can of front matter that is not valid. */

export interface FrontMatter {
  /** Keys are in lower case, without "-" and "_". A scalar is a string, or null if it is empty. */
  readonly fields: ReadonlyMap<string, unknown>
  /** The text that the fields came from. */
  readonly header: string
  readonly body: string
  /** "mended" took a value that is not YAML as plain text. "broken" may have lost a field. */
  readonly state: "missing" | "valid" | "mended" | "broken"
}

/** `text` has "\n" for every line end. */
export const parseFrontMatter = async (text: string): Promise<FrontMatter> => {
  const opening = /^\s*-{3,}[^\S\n]*\n/.exec(text)
  if (!opening) return { fields: new Map(), header: "", body: text, state: "missing" }
  const rest = text.slice(opening[0].length)
  const closing = /^(-{3,}|\.{3})[^\S\n]*$/m.exec(rest)
  // Without its closing line, it ends at the first empty one.
  const end = closing?.index ?? `${rest}\n\n`.search(/\n[^\S\n]*\n/)
  const [header, body] = [rest.slice(0, end), rest.slice(end + (closing?.[0].length ?? 0))]

  const { FAILSAFE_SCHEMA, load } = await import("js-yaml")
  const parse = (yaml: string): Array<[string, unknown]> | undefined => {
    try {
      const value = load(yaml, { schema: FAILSAFE_SCHEMA }) ?? {}
      return typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : undefined
    } catch {
      return undefined
    }
  }

  const whole = parse(header)
  const pieces = whole ? [whole] : header.split(/\n(?=[^\s#\]-])/).map((entry) => parse(entry) ?? asPlainText(entry))
  const entries = pieces.flatMap((piece) => piece ?? [])
    .map(([key, value]) => [key.toLowerCase().replace(/[-_\s]/g, ""), value] as const)
  const fields = new Map<string, unknown>()
  // A key that is given twice keeps neither value.
  for (const [key, value] of entries) fields.set(key, fields.has(key) ? null : value)
  const isBroken = !closing || pieces.includes(undefined) || fields.size < entries.length
  return { fields, header, body, state: isBroken ? "broken" : whole ? "valid" : "mended" }
}

/** For such as `description: Use when: ...`, which other agents accept. Tabs do not indent YAML, but people use them. */
const asPlainText = (entry: string): Array<[string, unknown]> | undefined => {
  const [, key, value = ""] = /^([\w-]+)[ \t]*:(.*)$/s.exec(entry.replace(/^#.*/gm, "")) ?? []
  if (key === undefined) return undefined
  const lines = value.split("\n").map((line) => line.trim()).filter(Boolean)
  const isList = lines.length > 0 && lines.every((line) => line.startsWith("- "))
  return [[key, isList ? lines.map((line) => line.slice(2)) : lines.join("\n").replace(/^[>|][+-]?\n/, "")]]
}
