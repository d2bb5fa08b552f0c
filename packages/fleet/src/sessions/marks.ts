/** The few events that a status depends on, cut down to what it needs. Each write stores its own, so no status reads a log. */
import type { Event } from "@mortise/core"

export interface Mark {
  /** In the log. */
  readonly position: number
  readonly event: Event
}

/** `from` is the position of the first event. */
export const marksOf = (events: ReadonlyArray<Event>, from: number): Array<Mark> =>
  events.flatMap((whole, index) => {
    const event = cutDown(whole)
    return event ? [{ position: from + index, event }] : []
  })

const cutDown = (event: Event): Event | undefined => {
  switch (event.type) {
    case "user":
    case "steer": {
      const { key, type } = event
      const isSteering = type === "user" && event.steering
      return { type, text: "", ...(key !== undefined && { key }), ...(isSteering && { steering: true }) }
    }
    case "report":
      return { ...event, command: "", text: "" }
    case "error":
      return { ...event, message: "" }
    case "choice":
    case "resume":
    case "done":
      return event
    default:
      return undefined
  }
}
