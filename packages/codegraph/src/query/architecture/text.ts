/** An architecture as text of bounded length. It loads nothing of the index or the parser. */
import type { Architecture, Endpoint, Middleware, Place, Section } from "./model.ts"

const MAX_LENGTH = 12_000
const MAX_LINE_LENGTH = 300
/** Room for a part's heading and for saying what was left out. */
const FRAME_LENGTH = 260

interface Part {
  readonly title: string
  readonly section: Section
  /** A line with a `file` goes under that file's name, which is given once. */
  readonly lines: ReadonlyArray<{ readonly text: string; readonly file?: string }>
}

const at = ({ file, line }: Place) => `${file}:${line}`
const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`
const some = (all: ReadonlyArray<string>, most: number) =>
  all.slice(0, most).join(", ") + (all.length > most ? ` and ${all.length - most} more` : "")
const pathOf = ({ mounted, path }: Endpoint | Middleware) => (mounted ? path : `…${path}`)

const partsOf = (found: Architecture): Array<Part> => {
  const part = <A>(title: string, section: Section, all: ReadonlyArray<A> | undefined, show: (each: A) => string) =>
    all ? [{ title, section, lines: all.map((each) => ({ text: show(each) })) }] : []
  const byFile = <A extends Place>(
    title: string,
    section: Section,
    all: ReadonlyArray<A> | undefined,
    show: (each: A) => string
  ) =>
    all
      ? [{ title, section, lines: all.map((each) => ({ text: `  ${each.line}: ${show(each)}`, file: each.file })) }]
      : []
  return [
    ...part(
      "Layout",
      "overview",
      found.layout,
      ({ aside, files, imports, languages, lines, path }) =>
        `${path || "."}/ ${
          [
            files > aside && `${count(files - aside, "file")}, ${count(lines, "line")} of ${some(languages, 3)}`,
            aside > 0 && count(aside, "test, built or vendored file")
          ].filter(Boolean).join(", and ")
        }${imports.length > 0 ? `; imports ${some(imports, 4)}` : ""}`
    ),
    ...part(
      "Frameworks",
      "overview",
      found.frameworks,
      (each) => `${each.name}, in ${count(each.count, "file")}: ${at(each)}`
    ),
    ...part("Entry points", "overview", found.entryPoints, (each) => `${at(each)} ${each.what}`),
    ...part(
      "Patterns, by names and bases",
      "patterns",
      found.patterns,
      (each) => `${each.name}: ${each.count}, ${each.example ? `such as ${each.example}` : "declared"} at ${at(each)}`
    ),
    ...part(
      "Most central symbols",
      "call-graph",
      found.central,
      (each) => `${at(each)} ${each.kind} ${each.name}, used in ${count(each.users, "other file")}`
    ),
    ...part(
      "Import cycles",
      "call-graph",
      found.cycles,
      ({ of, size, steps }) =>
        `${size > steps.length || of === "folders" ? `Among ${size} ${of}, such as ` : ""}${
          steps.map(at).join(" > ")
        } > the first`
    ),
    ...byFile(
      "HTTP endpoints",
      "endpoints",
      found.endpoints,
      (each) => `${each.method} ${pathOf(each)} ${each.handler}`
    ),
    ...byFile(
      "Middleware",
      "middleware",
      found.middleware,
      (each) => `${each.name}${pathOf(each) === "/" ? "" : ` on ${pathOf(each)}`}`
    ),
    ...byFile(
      "Data models",
      "models",
      found.models,
      ({ fields, library, name }) => `${name} (${library})${fields.length > 0 ? `: ${some(fields, 10)}` : ""}`
    )
  ]
}

const cut = (
  text: string
) => (text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` : text)

const rowsOf = ({ lines }: Part) =>
  lines.map(({ file, text }, index) => (file === lines[index - 1]?.file ? "" : `${cut(file ?? "")}\n`) + cut(text))

/** Each part gets an equal share, and what a short one leaves goes to the others. */
export const formatArchitecture = (found: Architecture): string => {
  const paths = [...found.endpoints ?? [], ...found.middleware ?? []]
  const notes = [
    ...paths.some(({ mounted }) => !mounted)
      ? [
        found.endpoints?.every(({ mounted }) => !mounted)
          ? "No application here mounts these routes, as in a library or plugin. … is the prefix that its host gives them."
          : "A path after … may have a prefix: no mount of its router was found."
      ]
      : [],
    ...paths.some(({ path }) => path.includes("$<")) ? ["$<code> in a path is known only at run time."] : [],
    ...found.notes
  ].map((note) => `[${cut(note)}]`).join("\n")
  const parts = partsOf(found).map((part) => {
    const rows = rowsOf(part)
    return { ...part, rows, length: rows.join("\n").length, text: "" }
  })
  const isWhole = found.layout !== undefined && found.endpoints !== undefined
  let left = MAX_LENGTH - notes.length
  for (const [index, part] of parts.toSorted((a, b) => a.length - b.length).entries()) {
    const { lines, rows, section, title } = part
    let room = left / (parts.length - index) - FRAME_LENGTH
    const shown: Array<string> = []
    for (const row of rows) {
      room -= row.length + 1
      if (room < 0) break
      shown.push(row)
    }
    const files = [...new Set(lines.slice(shown.length).flatMap(({ file }) => file ?? []))]
    const where = files.length > 0 ? `, in ${some(files, 2).slice(0, 120)}` : ""
    const how = isWhole ? `Section ${section} has more.` : "`mortise graph architecture --json` has all."
    part.text = [
      rows.length === 0 ? `## ${title}: none found` : `## ${title} (${rows.length})`,
      ...shown,
      ...shown.length < rows.length ? [`[${rows.length - shown.length} left out${where}. ${how}]`] : []
    ].join("\n")
    left -= part.text.length + 2
  }
  return [...parts.map(({ text }) => text), notes].filter(Boolean).join("\n\n")
}
