/** Holding git's output in bounded memory, and wording it. */
import { ToolFailure } from "@mortise/core"

/** The most that is kept of one command's output, or of one line of it. */
export const MAX_CHARS = 4_000_000

/** Every id is shown at this length, unless git needs more to tell two apart. */
export const ID_LENGTH = 8

/** Turns git's output into the text to keep, piece by piece. */
export interface Transform {
  readonly push: (text: string) => string
  readonly end: () => string
}

/** `onLine` gets each line without its line feed. */
export const byLine = (onLine: (line: string) => string, onEnd = () => ""): Transform => {
  let partial = ""
  return {
    push: (text) => {
      let kept = ""
      for (const [index, piece] of text.split("\n").entries()) {
        if (index > 0) {
          kept += onLine(partial)
          partial = ""
        }
        if (partial.length <= MAX_CHARS) partial += piece
      }
      return kept
    },
    end: () => (partial === "" ? "" : onLine(partial)) + onEnd()
  }
}

/** The text of a result, which says so if there was more. */
export const shown = ({ cut, text }: { readonly cut: boolean; readonly text: string }): string =>
  cut ? `${text}\n[Stopped after ${MAX_CHARS} characters. Ask for less.]` : text

/** The records of output that was asked for with `-z`. */
export const records = (text: string): Array<string> => text.split("\0").slice(0, -1)

/** Quotes a name that could pass for several lines. */
export const showPath = (path: string): string => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path)

export const someOf = (paths: ReadonlyArray<string>): string =>
  paths.slice(0, 10).map(showPath).join(", ") + (paths.length > 10 ? ` and ${paths.length - 10} more` : "")

export const short = (id: string): string => id.slice(0, ID_LENGTH)

export const refuse = (message: string): ToolFailure => new ToolFailure({ message })
