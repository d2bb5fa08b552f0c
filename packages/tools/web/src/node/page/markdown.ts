/** HTML as Markdown for a model: code and tables kept exact, and nothing spent on decoration. */
import Turndown from "turndown"
import { select, textOf } from "./dom.ts"

/** Code blocks must have been through `flattenCode`. */
export const toMarkdown = (root: Element): string => turndown.turndown(root as HTMLElement).trim()

/** Highlighters put each line in an element. Turndown would join those, and Readability drop the "comment" ones. */
export const flattenCode = (root: ParentNode): void => {
  for (const pre of select(root, "pre")) {
    pre.setAttribute("data-language", languageOf(pre))
    pre.textContent = codeOf(pre)
  }
}

const codeOf = (node: Node): string => {
  if (node.nodeName === "BR") return "\n"
  if (node.nodeName === "BUTTON") return ""
  if (node.nodeType === node.TEXT_NODE) return node.nodeValue ?? ""
  const text = Array.from(node.childNodes, codeOf).join("")
  const endsLine = node.nodeName === "DIV" && !text.endsWith("\n") && !node.nextSibling?.nodeValue?.startsWith("\n")
  return endsLine ? `${text}\n` : text
}

const languageOf = (pre: Element) => {
  const classes = [pre.querySelector("code"), pre, pre.parentElement, pre.parentElement?.parentElement]
    .map((element) => element?.getAttribute("class") ?? "").join(" ")
  return /\b(?:language|lang|highlight-source|highlight)-([\w+#]+)/.exec(classes)?.[1] ?? ""
}

/** Others are there for layout, and read better as paragraphs. */
const holdsData = (table: Element | null) => table !== null && select(table, "table, pre, h1, h2").length === 0

const turndown = new Turndown({ headingStyle: "atx", bulletListMarker: "-", hr: "---" })
  .addRule("code", {
    filter: "pre",
    replacement(_content, pre) {
      const code = (pre.textContent ?? "").replace(/\n$/, "")
      const fence = "`".repeat((code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3))
      return `\n\n${fence}${pre.getAttribute("data-language") ?? ""}\n${code}\n${fence}\n\n`
    }
  })
  .addRule("link", {
    filter: "a",
    replacement(content, link) {
      const [href, label] = [link.getAttribute("href"), content.replace(/\s+/g, " ").trim()]
      // The marks beside headings link to themselves.
      if (href?.includes("#") && /^[#¶§🔗\u200b]?$/u.test(label)) return ""
      return href && label ? `[${label}](${href.replaceAll("(", "%28").replaceAll(")", "%29")})` : content
    }
  })
  .addRule("image", {
    filter: "img",
    replacement(_content, image) {
      const [alt, source] = [image.getAttribute("alt")?.replace(/\s+/g, " ").trim(), image.getAttribute("src")]
      return alt && source ? `![${alt}](${source})` : alt ?? ""
    }
  })
  .addRule("struck", { filter: ["del", "s"], replacement: (content) => `~~${content}~~` })
  .addRule("table", {
    filter: (node) => node.nodeName === "TABLE" && holdsData(node),
    replacement(_content, table) {
      const rows = select(table, "tr").map((row) =>
        select(row, "th, td").flatMap((cell) => [
          turndown.turndown(cell as HTMLElement).replace(/\s+/g, " ").replaceAll("|", "\\|"),
          ...Array.from({ length: Math.min(Number(cell.getAttribute("colspan")) - 1, 50) }, () => "")
        ])
      )
      const width = rows.reduce((most, row) => Math.max(most, row.length), 0)
      const [head = [], ...body] = rows
      const lines = [
        Array.from({ length: width }, (_, at) => head[at] ?? ""),
        Array<string>(width).fill("---"),
        ...body
      ]
      return `\n\n${textOf(table.querySelector("caption"))}\n\n${
        lines.map((row) => `| ${row.join(" | ")} |`).join("\n")
      }\n\n`
    }
  })

// A model reads this and nothing renders it, so `snake_case` should stay as it is.
turndown.escape = (text) => text
