/** The diffs of calls. A long one is cut short, and shown whole if its call needs approval. */
import { type FileDiff, plural } from "@mortise/core"
import type { CallItem, TaskItem } from "@mortise/core/display"
import type { Output } from "./Output.ts"
import { diffCard } from "./render/diffCard.ts"
import type { Highlighter } from "./render/highlight.ts"
import { splitDiff } from "./render/splitDiff.ts"
import { truncate } from "./render/text.ts"
import { taskTitle } from "./Tasks.ts"

/** A diff whose call has yet to be decided. */
interface Undecided {
  readonly files: ReadonlyArray<FileDiff>
  readonly task: TaskItem | undefined
  /** The part that has not been printed. */
  rest: ReadonlyArray<FileDiff>
}

const MAX_DIFF_LINES = 2000

const keyOf = (id: string, task = "") => `${task} ${id}`

export const makeDiffs = (output: Output, highlighter: () => Highlighter | undefined) => {
  const undecided = new Map<string, Undecided>()
  let lastPrinted: Undecided | undefined

  const card = (files: ReadonlyArray<FileDiff>) => diffCard(files, output.canvas(), highlighter())

  const printHeading = (task: TaskItem | undefined) => {
    const { columns, theme } = output.canvas()
    output.block(task ? [theme.dim(truncate(`◇ ${taskTitle(task)}`, columns - 1))] : [])
  }

  return {
    show(call: CallItem, files: ReadonlyArray<FileDiff>, task: TaskItem | undefined) {
      const { head, rest } = splitDiff(files, MAX_DIFF_LINES)
      lastPrinted = { files, task, rest }
      undecided.set(keyOf(call.id, task?.task), lastPrinted)
      printHeading(task)
      output.print(card(head))
    },

    /** Nobody is asked to approve what they have not been shown. If another diff has come since, it starts again. */
    showWhole: (id: string, task?: string) => {
      const diff = undecided.get(keyOf(id, task))
      if (diff && diff !== lastPrinted) {
        printHeading(diff.task)
        output.print(card(diff.files))
      } else if (diff && diff.rest.length > 0) output.print(card(diff.rest))
      if (diff) diff.rest = []
      lastPrinted = diff
    },

    /** Nobody will be asked about it now, so what was not printed is left to ctrl+o. */
    settle(call: CallItem, task: TaskItem | undefined) {
      const key = keyOf(call.id, task?.task)
      const rest = undecided.get(key)?.rest ?? []
      undecided.delete(key)
      if (rest.length === 0) return
      const count = rest.flatMap(({ hunks }) => hunks).reduce((sum, hunk) => sum + hunk.lines.length, 0)
      output.print([output.canvas().theme.warn(`… ${plural(count, "more line")} of this change (ctrl+o)`)])
      output.fold(() => card(rest))
    }
  }
}
