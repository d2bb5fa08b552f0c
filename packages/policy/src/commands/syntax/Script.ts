/** A shell script as plain data, reduced to what decides which programs start, where, and with which arguments. */

export type Statement =
  | Command
  | { readonly kind: "pipeline"; readonly stages: ReadonlyArray<Statement> }
  | { readonly kind: "chain"; readonly links: ReadonlyArray<{ readonly operator: string; readonly body: Statement }> }
  | { readonly kind: BlockKind; readonly body: ReadonlyArray<Statement> }
  | { readonly kind: "for"; readonly name: string; readonly values: ReadonlyArray<Word>; readonly body: Statement }
  | { readonly kind: "function"; readonly name: string; readonly body: Statement }
  | { readonly kind: "redirected"; readonly body: Statement; readonly redirects: ReadonlyArray<Redirect> }
  /** Words that are expanded but start nothing, such as the patterns of a `case`. */
  | { readonly kind: "words"; readonly words: ReadonlyArray<Word> }

/** A `group` runs once, a `branch` at most once and a `loop` any number of times. The others get a shell of their own. */
export type BlockKind = "group" | "branch" | "loop" | "subshell" | "background"

export interface Command {
  readonly kind: "command"
  readonly assignments: ReadonlyArray<Word>
  readonly words: ReadonlyArray<Word>
  readonly redirects: ReadonlyArray<Redirect>
}

export interface Redirect {
  /** Without its descriptor. A heredoc is given as `<<<` with its body. */
  readonly operator: string
  target: Word
}

export type Word = ReadonlyArray<Piece>

export interface Piece {
  /** `output` is `$(...)` and `pipe` is `<(...)`. A `derived` value is worked out from a variable, as in `${a%.ts}`. */
  readonly kind: "text" | "variable" | "derived" | "arithmetic" | "output" | "pipe"
  /** Text without its quotes, or an expansion as written. */
  readonly text: string
  readonly quoted: boolean
  readonly name?: string
  /** What runs when it is expanded. */
  readonly body?: Statement
}

/** A position in a script's text, shared by the readers of words and of statements. */
export interface Scanner {
  readonly text: string
  at: number
  end: number
  /** Records that bash may read the text otherwise. Reading goes on, to find any blocked command beside the fault. */
  doubt(reason: string): void
  /** Reads statements up to and including the `)` that closes a substitution or a subshell. */
  parenthesized(): Statement
  /** Reads a text that is not a slice of this one, such as backticks without their escapes. */
  within<A>(text: string, read: (scanner: Scanner) => A): A
  /** Reads statements up to `end`. */
  statements(): Statement
  /** Counts a level of nesting while `read` runs. */
  deeper<A>(read: () => A): A
}

export const UNPARSED = "it could not be parsed"

/** Thrown when a command is too large or too deep to follow. What was found until then still counts. */
export class TooComplex extends Error {}

export const written = (word: Word): string => word.map((piece) => piece.text).join("")

/** Consumes what a sticky pattern matches at the scanner's position. */
export const take = (scanner: Scanner, pattern: RegExp): string | undefined => {
  pattern.lastIndex = scanner.at
  const match = pattern.exec(scanner.text)?.[0].slice(0, Math.max(0, scanner.end - scanner.at))
  if (!match) return undefined
  scanner.at += match.length
  return match
}
