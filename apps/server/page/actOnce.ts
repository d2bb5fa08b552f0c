/**
 * A double click or a held key presses a button once. The first press changes what the button does, or puts another in
 * its place, so the second would undo one more turn or answer the next question unread.
 */
const ACTING = ":is(.chat, .team, .answers, .problem, .confirm, .reverted, .renamed) button, button.revert"

const dropIfActing = (event: Event) => {
  if (!(event.target instanceof Element) || !event.target.closest(ACTING)) return
  event.preventDefault()
  event.stopPropagation()
}

const DOUBLE_TAP_MS = 400
let lastTap: { readonly button: Element | null; readonly timeMs: number } | undefined

/** Not every phone counts taps as `detail` counts clicks. */
const isSecondTap = ({ target, timeStamp: timeMs }: MouseEvent) => {
  const before = lastTap
  const button = target instanceof Element ? target.closest(".button-undo, .button-redo") : null
  lastTap = { button, timeMs }
  const isAgain = button !== null && button === before?.button && timeMs - before.timeMs < DOUBLE_TAP_MS
  return isAgain && matchMedia("(pointer: coarse)").matches
}

export const dropRepeatedPresses = (): void => {
  addEventListener("click", (event) => (isSecondTap(event) || event.detail > 1) && dropIfActing(event), {
    capture: true
  })
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && dropIfActing(event), {
    capture: true
  })
}
