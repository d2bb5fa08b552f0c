import type { Image } from "@mortise/core"
import { imageTypeOf } from "@mortise/core/display"

/** Undefined if these bytes are no image that a model takes. */
export const imageOf = (bytes: Buffer): Image | undefined => {
  const mediaType = imageTypeOf(bytes)
  return mediaType && { mediaType, base64: bytes.toString("base64") }
}
