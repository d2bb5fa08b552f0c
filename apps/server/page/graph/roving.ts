/** Makes a long list of links one stop for Tab. The arrow keys, Home and End move within it. */
import { useCallback, useContext, useRef } from "preact/hooks"
import { Place } from "./visit.ts"

type Link = HTMLElement | SVGElement

/** Links are in one row if they are in one element marked `data-row`, or in several with one number there. */
const rowOf = (link: Link): unknown => {
  const row = link.closest("[data-row]")
  return /^\d+$/.exec(row?.getAttribute("data-row") ?? "")?.[0] ?? row ?? link
}

const neighbourOf = (link: Link, links: ReadonlyArray<Link>, key: string): Link | undefined => {
  const at = links.indexOf(link)
  const leftOf = (each: Link) => each.getBoundingClientRect().left
  const distanceOf = (each: Link) => Math.abs(leftOf(each) - leftOf(link))
  const inNextRow = (onward: ReadonlyArray<Link>) => {
    const first = onward.find((each) => rowOf(each) !== rowOf(link))
    return first &&
      onward.filter((each) => rowOf(each) === rowOf(first)).sort((a, b) => distanceOf(a) - distanceOf(b))[0]
  }
  switch (key) {
    case "ArrowDown":
      return inNextRow(links.slice(at + 1)) ?? link
    case "ArrowUp":
      return inNextRow(links.slice(0, at).reverse()) ?? link
    case "ArrowRight":
      return links[at + 1] ?? link
    case "ArrowLeft":
      return links[at - 1] ?? link
    case "Home":
      return links[0]
    case "End":
      return links.at(-1)
    default:
      return undefined
  }
}

/** Gives the `ref` for the element that holds the links. After Back, the stop is the link that was left by. */
export const useRoving = (name: string): (list: Element | null) => (() => void) | undefined => {
  const visit = useRef<Place["visit"]>({})
  visit.current = useContext(Place).visit
  return useCallback((list) => {
    if (!list) return undefined
    const key = `stop in ${name}`
    const all = () => Array.from(list.querySelectorAll<Link>("a[href]"))
    const mark = () => {
      const links = all()
      const stop = links.find((link) => link === document.activeElement) ?? links[Number(visit.current[key])] ??
        links[0]
      for (const link of links) link.setAttribute("tabindex", link === stop ? "0" : "-1")
    }
    const onFocus = ({ target }: Event) => {
      visit.current[key] = all().indexOf(target as Link)
      mark()
    }
    const onKey = (event: KeyboardEvent) => {
      const [links, link] = [all(), event.target as Link]
      if (event.altKey || event.ctrlKey || event.metaKey || !links.includes(link)) return
      const next = neighbourOf(link, links, event.key)
      if (next) event.preventDefault()
      next?.focus()
    }
    const observer = new MutationObserver(mark)
    const ended = new AbortController()
    observer.observe(list, { childList: true, subtree: true })
    // On an SVG element, Chromium takes a listener for focus as a wish for a stop of its own.
    document.addEventListener("focusin", (event) => list.contains(event.target as Node) && onFocus(event), ended)
    ;(list as HTMLElement).addEventListener("keydown", onKey, ended)
    mark()
    return () => {
      observer.disconnect()
      ended.abort()
    }
  }, [name])
}
