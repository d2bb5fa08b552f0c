/** `mortise` with no subcommand: the interactive agent in a terminal, and one task anywhere else. */
import { Effect } from "effect"
import { distance } from "fastest-levenshtein"
import manifest from "../../package.json" with { type: "json" }
import { UsageError } from "../exit.ts"
import type { OutputFormat } from "../output/formats.ts"
import { print } from "./print.ts"
import { load, type SettingFlags, settingsOf } from "./settings.ts"

interface Flags extends Required<SettingFlags> {
  readonly words: ReadonlyArray<string>
  readonly prompt: string | undefined
  readonly output: OutputFormat
  readonly continue: boolean
  readonly resume: string | undefined
  readonly from: string | undefined
  readonly stallTimeout: number | undefined
}

export const agent = (subcommands: ReadonlyArray<string>) =>
  Effect.fnUntraced(function*({ from, output, prompt, stallTimeout, words, ...flags }: Flags) {
    const [first = ""] = words
    // A mistyped subcommand must not become a task.
    const meant = /^[a-z-]{4,20}$/.test(first) && words.length <= 2
      ? subcommands.find((name) => distance(name, first) <= (name.length > 5 ? 2 : 1))
      : undefined
    const resume = flags.continue || flags.resume
    const mistake = flags.continue && flags.resume !== undefined
      ? "Give --continue or --resume, not both."
      : from !== undefined && resume === undefined
      ? "--from needs --resume or --continue."
      : prompt && words.length > 0
      ? `Unexpected "${first}" after -p. Put a prompt of several words in quotes.`
      : meant !== undefined
      ? `Unknown subcommand "${first}". Did you mean ${meant}? If it is a task, put it in quotes with more words.`
      : undefined
    if (mistake) return yield* new UsageError({ message: mistake })

    const session = { resume, from, stallTimeoutMs: stallTimeout && stallTimeout * 1000 }
    const task = prompt || words.join(" ")
    const isAttended = prompt === undefined && output === "text" && process.stdin.isTTY && process.stdout.isTTY &&
      process.env["TERM"] !== "dumb"
    if (!isAttended) return yield* print({ ...yield* settingsOf(flags), ...session }, task, output)
    const { interactive } = yield* Effect.promise(() => import("@mortise/tui"))
    yield* interactive({ settings: load(flags), session, prompt: task, version: manifest.version })
  })
