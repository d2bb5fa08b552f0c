/** Reads and replaces the small text files that settings and keys are kept in. */
import { replaceFile as replaceKeepingLinks } from "@mortise/adapters-workspace/state"
import { formatSize, SettingsError, TextFormat } from "@mortise/core"
import { Effect } from "effect"
import * as Fs from "node:fs"
import * as Path from "node:path"

const MAX_BYTES = 1024 * 1024

/** Gives undefined if there is no such file. */
export const readText = Effect.fnUntraced(function*(file: string, maxBytes: number = MAX_BYTES) {
  if (!Fs.existsSync(file)) return undefined
  const refuse = (problem: string) => new SettingsError({ message: `${file} cannot be read: ${problem}.` })
  const attempt = <A>(operation: () => A) => Effect.try({ try: operation, catch: (error) => refuse(String(error)) })
  const stats = yield* attempt(() => Fs.statSync(file))
  if (!stats.isFile()) return yield* refuse("it is not a regular file")
  if (stats.size > maxBytes) return yield* refuse(`it is over ${formatSize(maxBytes)}`)
  const bytes: Uint8Array = yield* attempt(() => Fs.readFileSync(file))
  return { bytes, ...(TextFormat.decode(bytes) ?? (yield* refuse("it is not text"))) }
})

/** A file's bytes after a change to its text, in the encoding that it has. */
export const editedBytes = Effect.fnUntraced(function*(file: string, change: (text: string) => string) {
  const stored = yield* readText(file)
  const bytes = TextFormat.encode(change(stored?.text ?? ""), stored?.format ?? TextFormat.utf8, stored?.bytes)
  if (!("problem" in bytes)) return bytes
  return yield* new SettingsError({ message: `${file} ${bytes.problem}. Save it as UTF-8.` })
})

/** All or nothing, and through a link, as to a repository of dotfiles. Without a `mode`, the file keeps its own. */
export const replaceFile = (
  file: string,
  content: string | Uint8Array,
  mode?: number
): Effect.Effect<void, SettingsError> =>
  Effect.try({
    try: () => {
      const stats = Fs.statSync(file, { throwIfNoEntry: false })
      const target = stats ? Fs.realpathSync(file) : file
      const draft = `${target}.${process.pid}.new`
      Fs.mkdirSync(Path.dirname(target), { recursive: true, mode: 0o700 })
      try {
        Fs.writeFileSync(draft, content, { mode: 0o600, flush: true })
        Fs.chmodSync(draft, mode ?? stats?.mode ?? 0o600)
        replaceKeepingLinks(draft, target)
      } finally {
        Fs.rmSync(draft, { force: true })
      }
    },
    catch: (error) => new SettingsError({ message: `${file} cannot be written: ${String(error)}.` })
  })
