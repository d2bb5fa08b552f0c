/** The quotes and list items that a line of Markdown is inside, and the margin that they give it. */
import { width } from "./text.ts"
import type { Canvas } from "./theme.ts"

export type Container =
  | { readonly type: "quote" }
  | {
    readonly type: "item"
    /** The source's spaces before the marker, and before the item's text. */
    readonly markerAt: number
    readonly textAt: number
    readonly marker: string
  }

const MAX_DEPTH = 12
const BULLETS = ["•", "◦", "▪"]
const QUOTE = /^ {0,3}> ?/

export const RULE = /^ *([-*_])(?: *\1){2,} *$/

export const indentOf = (line: string): number => line.search(/[^ ]|$/)

/** Takes off the marks of the containers that go on. Models indent loosely, so two spaces continue any item. */
export const continued = (open: ReadonlyArray<Container>, line: string, isInFence: boolean) => {
  let [rest, count] = [line, 0]
  for (const container of open) {
    const indent = indentOf(rest)
    if (container.type === "quote") {
      if (!QUOTE.test(rest)) break
      rest = rest.replace(QUOTE, "")
    } else if (isInFence || indent === rest.length || indent >= container.markerAt + 2) {
      rest = rest.slice(Math.min(indent, container.textAt))
    } else break
    count++
  }
  return { kept: open.slice(0, count), rest }
}

/** Takes off the marks of the containers that start on this line. */
export const started = (kept: ReadonlyArray<Container>, line: string) => {
  const all = [...kept]
  let rest = line
  while (all.length < MAX_DEPTH && !RULE.test(rest)) {
    const item = /^(( *)([-*+]|\d{1,9}[.)])(?: {1,3}(?! )| |$))(?:\[([ xX])\] )?/.exec(rest)
    const [whole = "", lead = "", indent = "", sign = "", tick] = item ?? []
    const depth = all.filter(({ type }) => type === "item").length
    if (QUOTE.test(rest)) {
      all.push({ type: "quote" })
      rest = rest.replace(QUOTE, "")
    } else if (item && (depth > 0 || indent.length < 4)) {
      const box = tick === undefined ? undefined : tick === " " ? "☐" : "☑"
      const marks = /\d/.test(sign) ? [sign, box] : [box ?? BULLETS[depth % BULLETS.length]]
      const marker = `${marks.filter(Boolean).join(" ")} `
      all.push({ type: "item", markerAt: indent.length, textAt: lead.length, marker })
      rest = rest.slice(whole.length)
    } else break
  }
  return { all, rest }
}

const cellsOf = (container: Container) => (container.type === "quote" ? 2 : width(container.marker))

/** How many outer containers lose their margins, so that half of the width is left for text. */
const dropped = (open: ReadonlyArray<Container>, columns: number) => {
  let room = columns / 2
  return open.findLastIndex((container) => (room -= cellsOf(container)) < 0) + 1
}

export const roomInside = (open: ReadonlyArray<Container>, columns: number): number =>
  open.slice(dropped(open, columns)).reduce((room, container) => room - cellsOf(container), columns)

/** The first `begun` containers already have a row, and so have shown their markers. */
export const margin = (open: ReadonlyArray<Container>, begun: number, { columns, theme }: Canvas): string =>
  open.map((container, index) =>
    container.type === "quote"
      ? `${theme.dim("│")} `
      : index < begun
      ? " ".repeat(cellsOf(container))
      : container.marker
  ).slice(dropped(open, columns)).join("")
