/** The main content of a page. */
import { absolute, parseDocument, select, textOf } from "./dom.ts"
import { flattenCode, toMarkdown } from "./markdown.ts"
import { findArticle } from "./readability.ts"

export interface Article {
  readonly markdown: string
  readonly needsScripts: boolean
  /** Where the page sends its reader at once. */
  readonly refresh: string | undefined
}

const UNSEEN = "script, style, noscript, template, svg, iframe, object, canvas, select, textarea, dialog"
const AROUND = "nav, [role=navigation], [role=banner], [role=contentinfo], body > header, body > footer, body > aside"
/** Readability is made for prose. When it keeps less of a page than this, the page is an index or a reference. */
const MIN_SHARE = 0.4
const SHORT_TEXT = 100

export const readArticle = (html: string, url: string): Article => {
  const document = parseDocument(html)
  const base = absolute(document.querySelector("base[href]")?.getAttribute("href"), url)?.href ?? url
  const [title, hasScripts] = [textOf(document.querySelector("title")), select(document, "script").length > 0]
  const remove = (selector: string) => select(document, selector).forEach((element) => element.remove())

  remove(UNSEEN)
  const refresh = refreshOf(document, base, url)
  // Folded panels often hold the same example in another language.
  remove("[hidden]:not([role=tabpanel]):not([hidden=until-found]):not([id^='S:'])")
  for (const [selector, attribute] of [["a[href]", "href"], ["img[src]", "src"]] as const) {
    for (const element of select(document, selector)) {
      const target = absolute(element.getAttribute(attribute), base)
      if (target && /^(https?|mailto):$/.test(target.protocol)) element.setAttribute(attribute, target.href)
      else element.removeAttribute(attribute)
    }
  }
  const navigation = select(document, AROUND).reduce((sum, element) => sum + textOf(element).length, 0)
  if (textOf(document.body).length > navigation) remove(AROUND)

  flattenCode(document)
  const body = toMarkdown(mainOf(document))
  const isTitled = title === "" || /^# /m.test(body.slice(0, 1000))
  return {
    markdown: isTitled ? body : `# ${title}\n\n${body}`.trim(),
    needsScripts: hasScripts && body.length < SHORT_TEXT,
    refresh
  }
}

/** What the page marks as its main content, else what Readability takes for it, else all. */
const mainOf = (document: Document): Element => {
  const [marked, ...others] = select(document, "main, [role=main]").filter((element) => textOf(element) !== "")
  if (marked && others.every((other) => marked.contains(other))) return marked
  const whole = document.body ?? document.documentElement
  const content = findArticle(document)
  const found = content && parseDocument(content).body
  const code = (root: Element) => select(root, "pre").length
  return found && textOf(found).length >= textOf(whole).length * MIN_SHARE && code(found) === code(whole)
    ? found
    : whole
}

const refreshOf = (document: Document, base: string, url: string) => {
  const meta = select(document, "meta[http-equiv]").find((it) => /^refresh$/i.test(it.getAttribute("http-equiv") ?? ""))
  const link = /^\s*[01]\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(meta?.getAttribute("content") ?? "")?.[1]
  const target = absolute(link, base)?.href
  return target === url ? undefined : target
}
