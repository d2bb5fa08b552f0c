/** Runs one git command through the sandbox. */
import { Advice, type CallError, clip, type Command, describeBlock, describeExit, Sandbox } from "@mortise/core"
import { Deferred, Effect, Exit } from "effect"
import { MAX_CHARS, refuse, type Transform } from "./output.ts"

export interface RunOptions {
  readonly transform?: Transform
  /** Output past the limit is left off. Otherwise it is a failure, since a part of a list would mislead. */
  readonly mayCut?: boolean
  /** An exit code other than 0 that is an answer, such as 1 for "none found". */
  readonly answer?: number
  /** Added to the message of a failure, or of one whose errors match `hintIf`. */
  readonly hint?: string
  readonly hintIf?: RegExp
}

export interface Output {
  readonly text: string
  readonly errors: string
  readonly code: number
  readonly cut: boolean
}

export type Git = (args: ReadonlyArray<string>, options?: RunOptions) => Effect.Effect<Output, CallError, Sandbox>

/** A hook's verdict comes last, so this much of the end of standard error is kept. */
const MAX_ERROR_CHARS = 20_000

/** `base.argv` comes before each command's own arguments. */
export const makeGit = (base: Omit<Command, "onOutput">): Git =>
  Effect.fnUntraced(function*(args, { answer = 0, hint = "", hintIf = /^/, mayCut = false, transform } = {}) {
    let text = ""
    let errors = ""
    const full = Deferred.makeUnsafe<undefined>()
    const run = (yield* Sandbox).run({
      ...base,
      argv: [...base.argv, ...args],
      onOutput: (piece) => {
        if (text.length <= MAX_CHARS) text += transform ? transform.push(piece) : piece
        if (text.length > MAX_CHARS) Deferred.doneUnsafe(full, Exit.succeed(undefined))
      },
      onErrorOutput: (piece) => void (errors = (errors + piece).slice(-MAX_ERROR_CHARS))
    })
    // Only a command that writes nothing can be stopped at any point.
    const exit = yield* base.writable.length === 0 ? Effect.raceFirst(run, Deferred.await(full)) : run
    const cut = text.length > MAX_CHARS

    if (exit && (exit.type !== "exited" || (exit.code !== 0 && exit.code !== answer))) {
      if (exit.type === "exited" && exit.code === 127) {
        return yield* refuse("git is not installed, or not on PATH. The git tools need git 2.31 or later.")
      }
      const said = base.writable.length === 0 ? [errors, explain(errors)] : [clip(text, 10_000), errors]
      const advice = hintIf.test(errors) ? hint : ""
      // Only a commit's hooks are likely to want a secret, and only that tool can ask for one.
      const told = args[0] === "commit" ? exit : { ...exit, withheld: undefined }
      const block = base.writable.length > 0 ? describeBlock(told, yield* Advice) : ""
      const ending = exit.type === "exited" ? block : describeExit(told, yield* Advice)
      return yield* refuse(
        ["git failed:", ...said, advice, ending].map((part) => part.trim()).filter(Boolean).join("\n")
      )
    }
    if (cut && !mayCut) {
      return yield* refuse(
        `git listed more than ${MAX_CHARS} characters. Name fewer paths, or add generated folders to .gitignore.`
      )
    }
    const code = exit?.type === "exited" ? exit.code : 0
    if (exit?.notice) errors += describeBlock({ notice: exit.notice })
    return { text: cut ? text.slice(0, MAX_CHARS) : text + (transform?.end() ?? ""), errors, code, cut }
  })

const explain = (errors: string) =>
  /not a git repository/.test(errors)
    ? "The workspace is not in a git repository. `git init` would make one."
    : /promisor|lazy fetch/.test(errors)
    ? "This partial clone lacks the content, and reading tools never fetch. Run the git command with bash to get it."
    : ""

/** Splits arguments into lists that fit on any system's command line. */
export const batches = (args: ReadonlyArray<string>): Array<Array<string>> => {
  const all: Array<Array<string>> = []
  let room = 0
  for (const arg of args) {
    if ((room -= arg.length + 16) < 0) {
      all.push([])
      room = 50_000
    }
    all.at(-1)?.push(arg)
  }
  return all
}
