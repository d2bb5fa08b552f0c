/** Turns extension files into parts. One that cannot be loaded is named in a line, and left out. */
import { clip, describeCause, type Part, type Setting } from "@mortise/core"
import { Effect, Exit } from "effect"
import { checkPart } from "./checkPart.ts"
import { importExtension } from "./importExtension.ts"
import { isolate } from "./isolate.ts"

export interface LoadOptions {
  readonly home: string
  /** The settings keys that there are already. */
  readonly taken: ReadonlyArray<string>
}

const TIMEOUT_SECONDS = 30

export const loadExtensions = Effect.fnUntraced(function*(files: ReadonlyArray<string>, { home, taken }: LoadOptions) {
  const parts: Array<Part> = []
  const problems: Array<string> = []
  for (const file of files) {
    const keys = [...taken, ...parts.flatMap(({ settings = {} as Setting.Fields }) => Object.keys(settings))]
    const loaded = yield* Effect.promise(() => importExtension(file, home)).pipe(
      Effect.timeoutOrElse({
        duration: TIMEOUT_SECONDS * 1000,
        orElse: () => Effect.fail(`It took over ${TIMEOUT_SECONDS} s to load.`)
      }),
      Effect.map((exported) => checkPart(exported, file, keys)),
      Effect.exit
    )
    if (Exit.isSuccess(loaded)) parts.push(isolate(loaded.value, file))
    else problems.push(`The extension ${file} is left out: ${clip(describeCause(loaded.cause), 400)}`)
  }
  return { parts, problems }
})
