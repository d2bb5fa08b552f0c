/** The images of a draft, and the ways to add one other than pasting. */
import type { RefObject } from "preact"
import { useEffect, useRef, useState } from "preact/hooks"
import { useLoad } from "../../hooks.ts"
import { IconButton, Spinner } from "../../Icon.tsx"
import type { Draft } from "./Draft.ts"
import { addressOf, type Attachment, imageOf } from "./images.ts"

export const Attachments = ({ images, onRemove }: {
  readonly images: ReadonlyArray<Attachment>
  readonly onRemove?: (image: Attachment) => void
}) =>
  images.length === 0 ? null : (
    <ul class="attachments" aria-label="Images">
      {images.map((image) => (
        <li key={image.id}>
          <Thumbnail image={image} />
          {onRemove && <IconButton icon="close" label={`Remove ${image.name}`} onClick={() => onRemove(image)} />}
        </li>
      ))}
    </ul>
  )

const Thumbnail = ({ image }: { readonly image: Attachment }) => {
  const { value } = useLoad(async () => addressOf(await imageOf(image)), [])
  return value === undefined ? <Spinner /> : <img src={value} alt={image.name} title={image.name} />
}

export const AttachButton = ({ draft, isDisabled }: { readonly draft: Draft; readonly isDisabled: boolean }) => {
  const input = useRef<HTMLInputElement>(null)
  const take = (element: HTMLInputElement) => {
    draft.attach([...element.files ?? []])
    // Or the same file could not be picked again.
    element.value = ""
  }
  return (
    <>
      <IconButton icon="image" label="Attach images" disabled={isDisabled} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept="image/png,image/jpeg,image/gif,image/webp"
        multiple
        hidden
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  )
}

/** Takes the files that are dropped anywhere on the conversation around `within`. Tells whether some are held over it. */
export const useDrop = (within: RefObject<HTMLElement | null>, draft: Draft, isDisabled: boolean): boolean => {
  const [isOver, setOver] = useState(false)
  useEffect(() => {
    const ended = new AbortController()
    const listen = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return
      // The browser would leave the page for the file.
      event.preventDefault()
      setOver(event.type === "dragover" && !isDisabled)
      if (event.type === "drop" && !isDisabled) draft.attach([...event.dataTransfer.files])
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      within.current?.closest("main")?.addEventListener(type, listen, { signal: ended.signal })
    }
    return () => ended.abort()
  }, [isDisabled])
  return isOver
}
