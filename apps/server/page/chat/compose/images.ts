/** The images of drafts. They are too large for the tab's own storage, so the browser's database has their content. */
import { imageTypeOf } from "@mortise/core/display"
import type { Prompt } from "../../api.ts"

export type Image = NonNullable<Prompt["images"]>[number]

/** What a draft holds of an image. */
export interface Attachment {
  readonly id: string
  readonly name: string
}

const MiB = 1024 * 1024
const MAX_FILE_BYTES = 20 * MiB
/** A larger one is scaled here, so that several fit in one request. The model would not get more pixels anyway. */
const MAX_UNSCALED_BYTES = MiB
const [MAX_WIDTH, MAX_HEIGHT] = [2000, 8000]
/** For those of a tab that was closed before it sent them. */
const KEPT_MS = 7 * 24 * 3_600_000

const loaded = new Map<string, Promise<Image>>()

/** It begins with the time, so the oldest images come first in the database. `randomUUID` would need HTTPS. */
export const newId = (): string =>
  [Date.now(), ...crypto.getRandomValues(new Uint32Array(4))].map((number) => number.toString(36)).join("-")

/** The content follows. `imageOf` tells when it is there, or why it is not. */
export const attach = (file: File): Attachment => {
  const attachment = { id: newId(), name: file.name || "image" }
  const store = async () => {
    const image = await read(file, attachment.name)
    // Where the browser refuses storage, the image lasts until the page is reloaded.
    await inStore((images) => {
      images.delete(IDBKeyRange.upperBound((Date.now() - KEPT_MS).toString(36)))
      return images.put(image, attachment.id)
    }).catch(() => {})
    return image
  }
  loaded.set(attachment.id, store())
  return attachment
}

export const imageOf = ({ id, name }: Attachment): Promise<Image> => {
  const restore = async () => {
    const image = await inStore<Image | undefined>((images) => images.get(id)).catch(() => undefined)
    if (!image) throw new Error(`${name} is no longer kept. Attach it again.`)
    return image
  }
  const image = loaded.get(id) ?? restore()
  loaded.set(id, image)
  return image
}

export const discard = ({ id }: Attachment): void => {
  const stored = loaded.get(id) ?? Promise.resolve()
  loaded.delete(id)
  stored.then(() => inStore((images) => images.delete(id))).catch(() => {})
}

export const addressOf = ({ base64, mediaType }: { readonly base64: string; readonly mediaType: string }): string =>
  `data:${mediaType};base64,${base64}`

const read = async (file: File, name: string): Promise<Image> => {
  const refusal = (why: string) => new Error(`${name} is not attached: ${why}.`)
  const head = await file.slice(0, 12).arrayBuffer().catch(() => undefined)
  const mediaType = head && imageTypeOf(new Uint8Array(head))
  if (!mediaType) throw refusal("it is no PNG, JPEG, GIF or WebP image")
  if (file.size > MAX_FILE_BYTES) throw refusal(`it is over ${MAX_FILE_BYTES / MiB} MiB`)
  // A provider would refuse it, and with it every later request of the session.
  const bitmap = await createImageBitmap(file).catch(() => undefined)
  if (!bitmap) throw refusal("the image is damaged")
  const scaled = file.size > MAX_UNSCALED_BYTES ? await scale(bitmap) : undefined
  bitmap.close()
  if (scaled && scaled.size < file.size) return { mediaType: "image/jpeg", base64: await toBase64(scaled) }
  return { mediaType, base64: await toBase64(file) }
}

const scale = (bitmap: ImageBitmap) => {
  const factor = Math.min(1, MAX_WIDTH / bitmap.width, MAX_HEIGHT / bitmap.height)
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * factor), Math.ceil(bitmap.height * factor))
  const context = canvas.getContext("2d")
  if (!context) return undefined
  context.fillStyle = "white"
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.imageSmoothingQuality = "high"
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 })
}

const toBase64 = (blob: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader()
    reader.addEventListener("load", () => resolve((reader.result as string).replace(/^.*?;base64,/, "")))
    reader.addEventListener("error", () => reject(new Error("The image cannot be read.")))
    reader.readAsDataURL(blob)
  })

/** Settles once the change is stored. */
const inStore = <A>(use: (images: IDBObjectStore) => IDBRequest<A>) =>
  new Promise<A>((resolve, reject) => {
    const opening = indexedDB.open("mortise")
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("images"))
    opening.addEventListener("error", reject)
    opening.addEventListener("success", () => {
      const transaction = opening.result.transaction("images", "readwrite")
      const request = use(transaction.objectStore("images"))
      transaction.addEventListener("complete", () => resolve(request.result))
      transaction.addEventListener("abort", reject)
      opening.result.close()
    })
  })
