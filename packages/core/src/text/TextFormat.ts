/** What the packages above core use of `@mortise/text`, so that they need not depend on it themselves. */
export {
  decode,
  decodeNormalized,
  decoder,
  detect,
  encode,
  splitLines,
  type TextFormat,
  utf8,
  WINDOW_BYTES,
  withoutLineEnd
} from "@mortise/text"
