/** The symbols of a source file. The file tools have no parser: whoever has one provides this. */
import { Limits, nearest, ToolFailure, Workspace } from "@mortise/core"
import { Context, Effect } from "effect"
import type { Source } from "./Source.ts"

export interface FileSymbol {
  /** Its name after those of what holds it, as in "Type.method". A second of one name ends in "~2". */
  readonly label: string
  readonly name: string
  readonly kind: string
  readonly startLine: number
  readonly endLine: number
}

/** Gives undefined for a file that it cannot parse. */
export const Symbols = Context.Reference<
  (path: string, bytes: Uint8Array) => Effect.Effect<ReadonlyArray<FileSymbol> | undefined>
>(
  "@mortise/tools-files/Symbols",
  { defaultValue: () => () => Effect.undefined }
)

export const symbolsOf = Effect.fnUntraced(function*({ head, path, stat }: Source) {
  if (stat.size > (yield* Limits).maxEditBytes) return undefined
  return yield* (yield* Symbols)(path, head.length === stat.size ? head : yield* (yield* Workspace).read(path))
})

/** The lines of the one symbol with this name. */
export const findSymbol = Effect.fnUntraced(function*(source: Source, name: string) {
  const symbols = yield* symbolsOf(source)
  const refuse = (problem: string) => new ToolFailure({ message: `${source.path} ${problem}` })
  if (!symbols) return yield* refuse("cannot be read by symbol. Find the line with grep, and pass it as anchor_line.")
  const wanted = name.trim().replace(/\(\)$/, "").replaceAll("::", ".")
  const fits = (test: (label: string) => boolean) =>
    symbols.filter(({ label }) => label === wanted || test(label.replace(/~\d+/g, "")))
  const whole = fits((label) => label === wanted)
  const found = whole.length > 0 ? whole : fits((label) => label.endsWith(`.${wanted}`))
  const [first] = found
  if (!first) {
    return yield* refuse(
      `has no symbol ${wanted}. The nearest are: ${
        nearest(wanted, symbols.map(({ label }) => label), 5).join(", ") || "none"
      }.`
    )
  }
  // Declarations of one name that stand together, such as a getter and its setter, are read together.
  const isOne = whole.length > 0 &&
    found.every((each, index) => index === 0 || each.startLine <= (found[index - 1]?.endLine ?? 0) + 3)
  if (found.length === 1 || isOne) return { from: first.startLine, to: found.at(-1)?.endLine ?? first.endLine }
  const listed = found.slice(0, 20).map(({ endLine, kind, label, startLine }) =>
    `\n${label} (${kind}, lines ${startLine}-${endLine})`
  )
  return yield* refuse(
    `has ${found.length} symbols named ${wanted}. Give one of these names, or its lines:${listed.join("")}`
  )
})
