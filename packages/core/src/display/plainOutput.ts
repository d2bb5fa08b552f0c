import { lastFrames } from "@mortise/text/frames"

/** A program's output as a terminal would leave it: without colour and cursor codes, and a redrawn line as last drawn. */
export const plainOutput = (text: string): string =>
  // oxlint-disable-next-line no-control-regex
  /[\r\b\x1b]/.test(text) ? lastFrames(text).replaceAll("\r", "") : text
