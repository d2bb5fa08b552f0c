/** Mozilla's Readability, on the DOM that Turndown brings. That DOM departs from the standard in three ways that matter here. */
import domino from "@mixmark-io/domino"
import { Readability } from "@mozilla/readability"
import { parseDocument } from "./dom.ts"

/** The HTML of what Readability takes for the article. Its links must be absolute already. */
export const findArticle = (document: Document): string | null | undefined => {
  // Readability takes apart the document that it is given.
  const copy = parseDocument(document.documentElement.outerHTML)
  // This DOM's own getters throw.
  Object.defineProperties(copy, { baseURI: { value: null }, documentURI: { value: null } })
  return new Readability(copy, { keepClasses: true }).parse()?.content
}

// The list that `getElementsByTagName` gives is not iterable.
const listPrototype: ArrayLike<Element> = Object.getPrototypeOf(parseDocument("").getElementsByTagName("p"))
Object.defineProperty(listPrototype, Symbol.iterator, {
  value(this: ArrayLike<Element>) {
    return Array.prototype.slice.call(this).values()
  }
})

// After a child has moved, `children[index]` is stale, and Readability would drop most of an article.
Object.defineProperty(domino.impl.HTMLElement.prototype, "children", {
  get(this: Element) {
    const children: Array<Element> = []
    for (let child = this.firstElementChild; child; child = child.nextElementSibling) children.push(child)
    return children
  }
})
