/** How a mask is spelt. */

export const MASK = /\[masked:[\w.-]{1,60}(?:#\d+)?\]/g

/** `count` tells apart the secrets of one name. */
export const maskOf = (name: string, count: number): string =>
  `[masked:${name.replace(/[^\w.-]/g, "_").slice(0, 60) || "secret"}${count === 1 ? "" : `#${count}`}]`

export const masksIn = (text: string): ReadonlyArray<string> => text.match(MASK) ?? []
