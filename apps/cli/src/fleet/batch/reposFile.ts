/** The list of a batch's repositories, as people save it. */
import { formatSize, TextFormat } from "@mortise/core"
import { readRepository } from "@mortise/fleet"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { UsageError } from "../../exit.ts"
import { readPipedInput } from "../../stdin.ts"

const MAX_BYTES = 10 * 1024 * 1024
const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "does not exist",
  EISDIR: "is a folder",
  EACCES: "may not be read"
}

export const isStandardInput = (file: string): boolean => file === "-" || file === "/dev/stdin"

/** A relative path in it is looked for in `cwd`, and then beside the file. */
export const readReposFile = Effect.fnUntraced(function*(file: string, cwd: string) {
  // A URL in the file's place may hold a credential.
  const name = isStandardInput(file) ? "standard input" : file.replace(/\/\/.*@/s, "//")
  const refuse = (why: string) =>
    new UsageError({ message: `The list of repositories, ${name}, ${why}. It needs a git URL or a path on each line.` })
  const read = Effect.gen(function*() {
    const bytes = yield* Effect.tryPromise({
      try: async () => Buffer.concat(await Fs.createReadStream(file, { end: MAX_BYTES }).toArray()),
      catch: (error) => {
        const { code = "no reason given" } = error as NodeJS.ErrnoException
        return refuse(REASONS[code] ?? `cannot be read (${code})`)
      }
    })
    if (bytes.length > MAX_BYTES) return yield* refuse(`is over ${formatSize(MAX_BYTES)}`)
    return TextFormat.decode(bytes)?.text ?? (yield* refuse("is not text"))
  })
  const lines = (yield* isStandardInput(file) ? readPipedInput : read).split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^((["']).*?\2)?(.*?)(^|\s)#.*/s, "$1$3").trim())
    .filter((line) => line !== "")
  if (lines.length === 0) return yield* refuse("names none")
  return lines.map((line) => readRepository(line, [cwd, Path.dirname(Path.resolve(file))]))
})
