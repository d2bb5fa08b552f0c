/**
 * A double click or a held key presses a button once. The first press changes what the button does, or puts another in
 * its place, so the second would undo one more turn or answer the next question unread.
 */
const ACTING = ".chat button, .answers button, .problem button"

const dropIfActing = (event: Event) => {
  if (!(event.target instanceof Element) || !event.target.closest(ACTING)) return
  event.preventDefault()
  event.stopPropagation()
}

export const dropRepeatedPresses = (): void => {
  addEventListener("click", (event) => event.detail > 1 && dropIfActing(event), { capture: true })
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && dropIfActing(event), {
    capture: true
  })
}
