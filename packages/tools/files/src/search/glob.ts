import { Limits, plural, Tool } from "@mortise/core"
import { Effect, Schema } from "effect"
import { optionalText } from "../input.ts"
import { fitLines, FRAME_BYTES } from "../listing.ts"
import { findFiles } from "./files.ts"

export const glob = Tool.make({
  name: "glob",
  kind: "search",
  tier: "core",
  readOnly: true,
  description:
    "Find files by a name pattern such as **/*.test.{ts,js}. * stays within a folder and ** goes to any depth. Skips ignored files.",
  input: Schema.Struct({ pattern: Schema.NonEmptyString, path: optionalText("Folder to start from") }),
  paths: ({ path }) => [path],
  run: Effect.fnUntraced(function*({ path = ".", pattern }) {
    const files = yield* findFiles(pattern, path)
    if (files.length > 0) {
      return fitLines(
        files,
        (yield* Limits).maxResultBytes - FRAME_BYTES,
        (left) => `[${left} more of ${files.length} files. Narrow the pattern or the path to see them.]`
      )
    }
    const deeper = pattern.includes("/") ? 0 : (yield* findFiles(`**/${pattern}`, path)).length
    return `No files match.${
      deeper > 0 ? ` With **/ in front, the pattern finds ${plural(deeper, "file")} in subfolders.` : ""
    }`
  })
})
