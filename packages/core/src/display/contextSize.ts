/** Follows the size of the conversation in tokens, which goes back with an undo. */
import type { Event } from "../session/Event.ts"

interface Size {
  readonly position: number
  readonly tokens: number
}

/** Gives the size after each event. */
export const makeContextSize = (): (event: Event, position: number) => number => {
  let sizes: Array<Size> = []
  const undone: Array<Array<Size>> = []
  const dropFrom = (start: number) => sizes.splice(sizes.findLastIndex(({ position }) => position < start) + 1)

  return (event, position) => {
    if (event.type === "compaction" || event.type === "pruning") sizes.push({ position, tokens: event.tokensAfter })
    if (event.type === "usage" && !event.source) sizes.push({ position, tokens: event.input + event.output })
    if (event.type === "undo") undone.push(dropFrom(event.to))
    if (event.type === "redo") {
      dropFrom(event.to)
      sizes = sizes.concat(undone.pop() ?? [])
    }
    return sizes.at(-1)?.tokens ?? 0
  }
}
