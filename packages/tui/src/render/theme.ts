/** What each kind of text looks like. Without colour, marks and layout must still say everything. */

export type Paint = (text: string) => string

export interface Theme {
  /** 0 under `NO_COLOR`, and otherwise 16, 256 or 16777216. */
  readonly colors: number
  readonly isLight: boolean
  readonly bold: Paint
  readonly dim: Paint
  readonly italic: Paint
  readonly underline: Paint
  readonly inverse: Paint
  readonly strike: Paint
  readonly accent: Paint
  readonly good: Paint
  readonly bad: Paint
  readonly warn: Paint
}

/** The terminal's own sixteen colours, which its user has chosen to suit its background. */
export const makeTheme = ({ colors, isLight }: Pick<Theme, "colors" | "isLight">): Theme => {
  const style = (on: number, off: number): Paint => (text) => (text === "" ? "" : `\x1b[${on}m${text}\x1b[${off}m`)
  const color = (code: number): Paint => (colors === 0 ? (text) => text : style(code, 39))
  return {
    colors,
    isLight,
    bold: style(1, 22),
    dim: style(2, 22),
    italic: style(3, 23),
    underline: style(4, 24),
    inverse: style(7, 27),
    strike: style(9, 29),
    accent: color(isLight ? 34 : 36),
    good: color(32),
    bad: color(31),
    warn: color(isLight ? 35 : 33)
  }
}

/** What every view is drawn for. */
export interface Canvas {
  readonly theme: Theme
  readonly columns: number
}
