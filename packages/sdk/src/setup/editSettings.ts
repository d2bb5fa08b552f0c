/** Changes top-level settings in the text of a valid file, and leaves the rest as its author wrote it. */
import { applyEdits, createScanner, modify, type Node, parseTree } from "jsonc-parser"

/** An undefined value removes the setting. New ones go to the top, the last first. */
export const editSettings = (text: string, values: Readonly<Record<string, string | undefined>>): string => {
  const eol = /\r\n?/.exec(text)?.[0] ?? "\n"
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "
  const formattingOptions = { eol, insertSpaces: !indent.includes("\t"), tabSize: indent.length }
  const start = parseTree(text) ? text : `${text.trim() && text.trimEnd() + eol}{}${eol}`

  return Object.entries(values).reduce((now, [key, value]) => {
    const properties = parseTree(now)?.children ?? []
    // A setting may be written in any letter case, and with - or _.
    const found = properties.filter((property) =>
      nameOf(property).toLowerCase().replace(/[-_\s]/g, "") === key.toLowerCase()
    )
    const property = found.find(({ children }) => children?.[1]?.type !== "null") ?? found[0]
    if (value === undefined) return property ? remove(now, property, properties[properties.indexOf(property) - 1]) : now
    const old = property?.children?.[1]
    return applyEdits(
      now,
      old
        ? [{ offset: old.offset, length: old.length, content: JSON.stringify(value) }]
        : modify(now, [key], value, { formattingOptions, getInsertionIndex: () => 0 })
    )
  }, start)
}

const nameOf = (property: Node) => String(property.children?.[0]?.value)

/** `modify` would take the comments around it too. */
const remove = (text: string, property: Node, previous: Node | undefined) => {
  const commaAfter = ({ length, offset }: Node) => {
    const scanner = createScanner(text, true)
    scanner.setPosition(offset + length)
    scanner.scan()
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined
  }
  const comma = commaAfter(property) ?? (previous && commaAfter(previous))
  const blanked = comma === undefined ? text : text.slice(0, comma) + text.slice(comma + 1)
  const start = property.offset - (comma !== undefined && comma < property.offset ? 1 : 0)
  const [before, after] = [blanked.slice(0, start), blanked.slice(start + property.length)]
  const restOfLine = /^[ \t]*(\r\n?|\n)/.exec(after)?.[0]
  return restOfLine && /[\r\n][ \t]*$/.test(before)
    ? before.replace(/[ \t]*$/, "") + after.slice(restOfLine.length)
    : before + after
}
