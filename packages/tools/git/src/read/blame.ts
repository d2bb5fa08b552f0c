import { clip, Tool, Workspace, WorkspaceError } from "@mortise/core"
import { Effect, Schema } from "effect"
import { byLine, refuse, short, shown, showPath } from "../output.ts"
import { openRepository } from "../repository.ts"
import { filtersOf } from "./filtered.ts"

const Line = Schema.optionalKey(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)))

export const gitBlame = Tool.make({
  name: "git_blame",
  readOnly: true,
  description: "Show the commit, author and date that last changed each line of a file.",
  input: Schema.Struct({ path: Schema.NonEmptyString, start_line: Line, end_line: Line }),
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*({ end_line, path: given, start_line }) {
    // Git would swap the two.
    if (end_line !== undefined && end_line < (start_line ?? 1)) return yield* refuse("end_line is before start_line.")
    const workspace = yield* Workspace
    const path = yield* workspace.resolve(given)
    const type = (yield* workspace.stat(path))?.type
    if (type === "directory" || type === "other") {
      return yield* new WorkspaceError({ reason: type === "other" ? "NotRegular" : "IsDirectory", path })
    }
    const repository = yield* openRepository()
    if (repository.head === undefined) return yield* refuse("There are no commits yet, so no line has an author.")

    // Without its filter, no line of the working file need match a stored one.
    const filter = (yield* filtersOf(repository, [path])).get(path)
    const stored = type === undefined ? "it is deleted now" : filter && `its filter "${filter}" was not run`
    const output = yield* repository.read([
      ..."blame --line-porcelain --no-textconv --no-ignore-revs-file --encoding=UTF-8".split(" "),
      ...(start_line ?? end_line ? [`-L${start_line ?? 1},${end_line ?? ""}`] : []),
      ...(stored ? [repository.head] : []),
      "--",
      `./${path}`
    ], {
      mayCut: true,
      transform: annotate(showPath(path)),
      hint: "Blame needs a file that git tracks, and a start_line within it."
    })
    if (output.text.includes("\0")) return yield* refuse(`${path} is binary or UTF-16, so git sees no lines in it.`)
    return (shown(output) || `${path} is empty.\n`) + (stored ? `[This is the file as HEAD stores it: ${stored}.]` : "")
  })
})

const annotate = (path: string) => {
  const fields = new Map<string, string>()
  let start: Array<string> | undefined
  return byLine((line) => {
    if (!line.startsWith("\t")) {
      const [key = "", ...words] = line.split(" ")
      if (start === undefined) start = [key, ...words]
      else fields.set(key, words.join(" "))
      return ""
    }
    const [id = "", , number] = start ?? []
    start = undefined
    const origin = /^0+$/.test(id)
      ? "(not committed)"
      : `${fields.get("author")} ${dayOf(Number(fields.get("author-time")), Number(fields.get("author-tz")))}`
    return `${path}:${number} ${short(id)} ${origin} ${clip(line.slice(1).replace(/^\uFEFF|\r$/g, ""), 2000)}\n`
  })
}

/** The day where the author was, as the log gives it. `zone` is written HHMM. */
const dayOf = (seconds: number, zone: number) => {
  const date = new Date((seconds + Math.trunc(zone / 100) * 3600 + (zone % 100) * 60) * 1000)
  return Number.isNaN(date.getTime()) ? "(no date)" : date.toISOString().slice(0, 10)
}
