export { decode, decodeNormalized, decoder } from "./decode.ts"
export { detect, type TextFormat, utf8, WINDOW_BYTES } from "./detect.ts"
export { encode } from "./encode.ts"
export { splitLines, withoutLineEnd } from "./lines.ts"
