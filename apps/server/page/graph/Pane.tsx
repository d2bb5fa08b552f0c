import type { ComponentChildren } from "preact"
import { useRef } from "preact/hooks"
import { useRestoredScroll } from "./visit.ts"

/** What scrolls beside the source. Until it `isReady`, it is too short to be scrolled to where it was left. */
export const Pane = ({ children, isReady = true, name }: {
  readonly name: string
  readonly isReady?: boolean
  readonly children: ComponentChildren
}) => {
  const scroller = useRef<HTMLElement>(null)
  useRestoredScroll(scroller, name, { isReady })
  return <section class="pane" aria-label={name} ref={scroller} tabIndex={-1} data-start>{children}</section>
}
