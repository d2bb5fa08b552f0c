import type { FileDiff } from "@mortise/core"

/** The first `count` lines of a change, and the rest with its line numbers intact. */
export const splitDiff = (files: ReadonlyArray<FileDiff>, count: number) => {
  const [head, rest]: [Array<FileDiff>, Array<FileDiff>] = [[], []]
  let room = count
  for (const file of files) {
    const [before, after]: [Array<FileDiff["hunks"][number]>, Array<FileDiff["hunks"][number]>] = [[], []]
    const begins = room > 0
    for (const hunk of file.hunks) {
      const lines = hunk.lines.slice(0, Math.max(0, room))
      const passed = (skipped: string) => lines.filter(({ type }) => type !== skipped).length
      if (lines.length > 0) before.push({ ...hunk, lines })
      if (lines.length < hunk.lines.length) {
        after.push({
          oldStart: hunk.oldStart + passed("added"),
          newStart: hunk.newStart + passed("removed"),
          lines: hunk.lines.slice(lines.length)
        })
      }
      room -= hunk.lines.length
    }
    if (file.hunks.length === 0) room--
    if (begins) head.push({ ...file, hunks: before })
    if (!begins || after.length > 0) rest.push({ ...file, hunks: after })
  }
  return { head, rest }
}
