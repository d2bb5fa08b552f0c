/** Prints the transcript's blocks with the right space between them, and keeps what ctrl+o unfolds. */
import { clean } from "./render/text.ts"
import type { Ui } from "./Ui.ts"

export type Output = ReturnType<typeof makeOutput>

const MAX_FOLDED = 20

export const makeOutput = (ui: Ui) => {
  const { canvas, print } = ui.screen
  /** The latest last. */
  const folded: Array<() => Iterable<string>> = []
  let isInList = false

  const fold = (show: () => Iterable<string>) => {
    folded.push(show)
    if (folded.length > MAX_FOLDED) folded.shift()
  }

  const say: Ui["say"] = (...args) => {
    ui.say(...args)
    isInList = false
  }

  return {
    canvas,
    print,
    say,
    fold,
    foldText: (text: string) => fold(() => ["", ...clean(text).trimEnd().split("\n").map(canvas().theme.dim)]),
    unfold: () => print(folded.pop()?.() ?? []),

    /** It stands apart from what came before. */
    block(lines: ReadonlyArray<string>) {
      print(["", ...lines])
      isInList = false
    },

    /** Entries, such as calls, follow one another closely. One that `isAttached` follows anything closely. */
    entry(lines: ReadonlyArray<string>, { isAttached = false } = {}) {
      print(isInList || isAttached ? lines : ["", ...lines])
      isInList = true
    }
  }
}
