/** The colours of code, as SGR parameters. They are exact, since a background needs text that is known to read on it. */
import type { Theme } from "./theme.ts"

export type Syntax = keyof typeof SYNTAX

/** Truecolour and 256-colour index on a dark terminal, then the same on a light one. */
type Shade = readonly [number, number, number, number]

const SYNTAX = {
  plain: { shade: [0xe2e6ea, 254, 0x20242a, 234], basic: "" },
  keyword: { shade: [0xff9d94, 217, 0xa81426, 124], basic: "35" },
  string: { shade: [0xa8d4ff, 153, 0x0c3a78, 18], basic: "32" },
  comment: { shade: [0xaab3bd, 250, 0x505862, 239], basic: "2" },
  constant: { shade: [0x82c4ff, 117, 0x0a4fb0, 25], basic: "36" },
  name: { shade: [0xd8b4ff, 183, 0x6530b8, 55], basic: "34" },
  type: { shade: [0xffb877, 222, 0x853c00, 88], basic: "36" },
  tag: { shade: [0x8ce69a, 157, 0x0f5f28, 22], basic: "32" },
  removed: { shade: [0xff9d94, 217, 0xa81426, 124], basic: "31" }
} as const

const BACKGROUNDS = {
  added: { line: [0x12301e, 22, 0xe0fae6, 194], word: [0x174d2b, 28, 0xa8ecb8, 157] },
  removed: { line: [0x3c181c, 52, 0xffeae8, 224], word: [0x782830, 88, 0xffc4c2, 217] }
} as const

const parameters = ({ colors, isLight }: Theme, shade: Shade) => {
  const [rgb, index] = isLight ? [shade[2], shade[3]] : shade
  return colors > 256 ? `2;${rgb >> 16};${rgb >> 8 & 255};${rgb & 255}` : `5;${index}`
}

export const hasBackgrounds = (theme: Theme): boolean => theme.colors >= 256

export const foreground = (theme: Theme, syntax: Syntax | undefined): string =>
  syntax === undefined || theme.colors === 0
    ? ""
    : hasBackgrounds(theme)
    ? `38;${parameters(theme, SYNTAX[syntax].shade)}`
    : SYNTAX[syntax].basic

export const background = (theme: Theme, change: "added" | "removed", part: "line" | "word"): string =>
  `48;${parameters(theme, BACKGROUNDS[change][part])}`

/** It ends with a full reset, so it does not nest. */
export const styled = (style: string, text: string): string =>
  style === "" || text === "" ? text : `\x1b[${style}m${text}\x1b[0m`
