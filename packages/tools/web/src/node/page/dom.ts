/** A light DOM that parses as browsers do. It runs no script and loads nothing. */
import domino from "@mixmark-io/domino"

/** Browsers stop nesting here too. Conversion takes time in the square of the depth. */
const MAX_DEPTH = 512

export const parseDocument = (html: string): Document => {
  const document = domino.createDocument(html, true)
  let level: Array<Node> = [document]
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) throw new RangeError("The page is nested too deeply.")
    level = level.flatMap((node) => Array.from(node.childNodes))
  }
  return document
}

export const select = (root: ParentNode, selector: string): Array<Element> =>
  Array.from(root.querySelectorAll(selector))

export const textOf = (node: Node | null | undefined): string => node?.textContent?.replace(/\s+/g, " ").trim() ?? ""

export const absolute = (link: string | null | undefined, base: string): URL | undefined =>
  typeof link === "string" && URL.canParse(link, base) ? new URL(link, base) : undefined
