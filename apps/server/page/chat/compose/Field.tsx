/** The text of a message, with the menu that completes it. */
import type { Snapshot } from "@mortise/core/display"
import type { RefObject } from "preact"
import { useLayoutEffect, useState } from "preact/hooks"
import type { Draft } from "./Draft.ts"
import { Menu, useMenu } from "./Menu.tsx"
import { type Offer, useOffers } from "./useOffers.ts"

/** There, Enter is the only way to a new line, and taking the keyboard covers half the screen. */
export const isTouch = matchMedia("(pointer: coarse)").matches

export const Field = ({ draft, field, isDisabled, isRunning, onInterrupt, onSubmit, transcript }: {
  readonly draft: Draft
  readonly field: RefObject<HTMLTextAreaElement | null>
  readonly transcript: Snapshot
  readonly isDisabled: boolean
  readonly isRunning: boolean
  readonly onSubmit: () => void
  readonly onInterrupt: () => void
}) => {
  const { text } = draft.state
  /** Empty while the keyboard is elsewhere. */
  const [beforeCursor, setBeforeCursor] = useState("")
  const [dismissedAt, dismissAt] = useState<string>()
  const offers = useOffers(beforeCursor, transcript)
  const menu = useMenu(dismissedAt === beforeCursor ? [] : offers, beforeCursor)

  const readBeforeCursor = () => {
    const element = field.current
    return element && element === document.activeElement ? element.value.slice(0, element.selectionStart) : ""
  }
  const follow = () => setBeforeCursor(readBeforeCursor())
  const write = (element: HTMLTextAreaElement) => {
    dismissAt(undefined)
    draft.change({ text: element.value })
  }

  // At once, and not at the next drawing: a key that came in between would bring back what was just sent.
  useLayoutEffect(() => {
    const show = () => {
      if (field.current && field.current.value !== draft.state.text) field.current.value = draft.state.text
      follow()
    }
    show()
    draft.listeners.add(show)
    return () => void draft.listeners.delete(show)
  }, [])
  useLayoutEffect(() => {
    if (!field.current) return
    field.current.style.height = ""
    if (text !== "") field.current.style.height = `${field.current.scrollHeight}px`
  }, [text])

  const accept = ({ length, submits, value }: Offer) => {
    const element = field.current
    if (!element) return
    element.setRangeText(value, element.selectionStart - length, element.selectionEnd, "end")
    write(element)
    if (submits) onSubmit()
  }

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || menu.move(event)) return
    // The menu may be a key behind.
    const offer = readBeforeCursor() === beforeCursor ? menu.active : undefined
    if (event.key === "Escape" && menu.active) return dismissAt(beforeCursor)
    if (event.key === "Escape" && isRunning) return onInterrupt()
    if (event.shiftKey || (event.key !== "Enter" && event.key !== "Tab")) return
    const isTypedOut = offer && !offer.submits && offer.value.trim() === beforeCursor.slice(-offer.length)
    if (offer && (event.key === "Tab" || !isTypedOut)) {
      event.preventDefault()
      accept({ ...offer, submits: offer.submits === true && event.key === "Enter" })
    } else if (event.key === "Enter" && !isTouch) {
      event.preventDefault()
      onSubmit()
    }
  }

  const onPaste = (event: ClipboardEvent) => {
    const { files, types = [] } = event.clipboardData ?? {}
    // A word processor or a spreadsheet adds a picture of the text that was copied.
    if (!files?.length || (types.includes("text/plain") && types.includes("text/html"))) return
    event.preventDefault()
    draft.attach([...files])
  }

  return (
    <>
      <Menu label="Suggestions" menu={menu} onPick={accept} />
      <textarea
        ref={field}
        rows={1}
        aria-label="Message"
        placeholder={isRunning ? "Steer it while it works" : "Ask anything · / commands · @ files"}
        disabled={isDisabled}
        {...menu.aria}
        onInput={(event) => write(event.currentTarget)}
        onKeyDown={onKeyDown}
        onKeyUp={follow}
        onClick={follow}
        onFocus={follow}
        onBlur={() => setBeforeCursor("")}
        onPaste={onPaste}
      />
    </>
  )
}
