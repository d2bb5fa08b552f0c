/** From an editor's content blocks to a prompt. */
import type { ContentBlock } from "@agentclientprotocol/sdk"
import { byteLength, formatSize, type Image, Limits, type Prompt } from "@mortise/core"
import { formatMention } from "@mortise/core/display"
import { withMentions } from "@mortise/frontend"
import { Effect } from "effect"
import * as Path from "node:path"
import { fileURLToPath } from "node:url"
import { refusal } from "./errors.ts"

const MAX_TEXT_BYTES = 1024 * 1024
const IMAGE_TYPES = /^image\/(png|jpeg|gif|webp)$/

const refuse = (message: string) => Effect.fail(refusal("badRequest", message))

export const promptOf = Effect.fnUntraced(function*(
  blocks: ReadonlyArray<ContentBlock>,
  cwd: string,
  warn: (message: string) => void
) {
  let text = ""
  const [linked, attached, images]: [Array<string>, Array<string>, Array<Image>] = [[], [], []]
  const add = (words: string) =>
    void (text += /\S$/.test(text.slice(-1)) && /^[\p{L}\d@]/u.test(words) ? ` ${words}` : words)

  for (const block of blocks) {
    if (block.type === "audio") return yield* refuse("Mortise takes no audio. Send text or an image.")
    if (block.type === "text") add(block.text)
    else if (block.type === "image") images.push({ mediaType: block.mimeType, base64: block.data })
    else {
      const { name, path } = placeOf(block.type === "resource" ? block.resource.uri : block.uri, cwd)
      add(name)
      if (block.type === "resource_link") linked.push(...path === undefined ? [] : [formatMention(path)])
      else if ("text" in block.resource) attached.push(`${name}, as the editor has it:\n${block.resource.text}`)
      else if (IMAGE_TYPES.test(block.resource.mimeType ?? "")) {
        images.push({ mediaType: block.resource.mimeType ?? "", base64: block.resource.blob })
      } else warn(`${name} is not attached: it is neither text nor an image.`)
    }
  }

  const { maxImageBytes } = yield* Limits
  if (text.trim() === "" && images.length === 0) return yield* refuse("The prompt is empty.")
  if (byteLength(text + attached.join("")) > MAX_TEXT_BYTES) {
    return yield* refuse(
      `The prompt is over ${formatSize(MAX_TEXT_BYTES)}. Name large files instead of attaching them.`
    )
  }
  if (
    images.some(({ base64, mediaType }) =>
      !IMAGE_TYPES.test(mediaType) || Buffer.byteLength(base64, "base64") > maxImageBytes
    )
  ) {
    return yield* refuse(`An image must be PNG, JPEG, GIF or WebP, and at most ${formatSize(maxImageBytes)}.`)
  }
  // A linked file is read as a mention in the terminal is: by an ordinary call, under policy.
  const read: Prompt = yield* withMentions(linked.join(" "), warn)
  attached.push(...read.attached ? [read.attached] : [])
  images.push(...read.images ?? [])
  return {
    text: text.trim() || "(An image, with no words.)",
    ...(attached.length > 0 && { attached: attached.join("\n\n").toWellFormed() }),
    ...(images.length > 0 && { images })
  } satisfies Prompt
})

/** `path` is given for a local file, relative if it is in the project. A fragment may name lines. */
const placeOf = (uri: string, cwd: string): { readonly name: string; readonly path?: string } => {
  try {
    const file = fileURLToPath(uri)
    const relative = Path.relative(cwd, file) || "."
    const path = relative.split(Path.sep)[0] === ".." ? file : relative
    return { path, name: formatMention(path) + new URL(uri).hash }
  } catch {
    return { name: uri }
  }
}
