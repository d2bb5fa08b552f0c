// oxlint-disable-next-line no-control-regex
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** Replaces control characters, and those that reverse the direction of text, with visible ones. */
export const harmless = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(
    CONTROL,
    (char) => (char < " " ? String.fromCharCode(0x2400 + char.charCodeAt(0)) : "\ufffd")
  )
