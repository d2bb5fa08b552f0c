/** From a command to its parts, each with an intent, and the gravest of those. */
import { clip, type GitWork, InfrastructureError } from "@mortise/core"
import { Effect } from "effect"
import { loadParser } from "../grammar.ts"
import { isKnown } from "./Argument.ts"
import { type Classification, type CommandPart, INTENTS } from "./Classification.ts"
import { type Concern, concernFinder, type Place } from "./concerns.ts"
import { joinPaths } from "./programs/blocked.ts"
import { unknown } from "./programs/Verdict.ts"
import type { Finding } from "./run.ts"
import { NeedsGrammar } from "./syntax/parse.ts"
import { walk } from "./walk.ts"

/** Linux passes no longer argument to `bash -c`. */
const MAX_LENGTH = 128 * 1024

export const classify = (command: string, place?: Place): Effect.Effect<Classification, InfrastructureError> =>
  Effect.gen(function*() {
    const findings = yield* find(command)
    const concernOf = place && concernFinder(place)
    // A loop's body is followed once for each value, and mostly gives the same parts each time.
    const distinct = new Map<string, CommandPart>()
    for (const finding of findings) {
      const part = toPart(finding, concernOf && (yield* concernOf(finding)))
      distinct.set(JSON.stringify(part), part)
    }
    const parts = withFetches([...distinct.values()])
    const { intent, reason } = parts.reduce<Pick<CommandPart, "intent" | "reason">>(
      (a, b) => (INTENTS.indexOf(b.intent) > INTENTS.indexOf(a.intent) ? b : a),
      parts[0] ?? { intent: "read", reason: "it starts no program" }
    )
    return { intent, reason: intent === "read" && parts.length > 1 ? "every part only reads" : reason, parts }
  })

/** What a fetch will bring cannot be looked at beforehand. */
const withFetches = (parts: ReadonlyArray<CommandPart>): ReadonlyArray<CommandPart> => {
  const fetch = parts.findIndex(({ words, writesGit }) => writesGit && words.includes("fetch"))
  return parts.map((part, index) =>
    fetch >= 0 && index > fetch && part.writesGit?.files
      ? { ...part, writesGit: { ...part.writesGit, files: "unknown" } }
      : part
  )
}

const find = (command: string): Effect.Effect<Array<Finding>, InfrastructureError> => {
  if (command.length > MAX_LENGTH) {
    // The hole keeps a word that is cut short, such as `/tmp`, from being judged as `/`.
    const tooLong = { verdict: unknown("it is too long to check"), words: [], routes: [] }
    return Effect.map(find(`${command.slice(0, MAX_LENGTH - 4)}\${_}`), (findings) => [tooLong, ...findings])
  }
  try {
    return Effect.succeed(walk(command, undefined))
  } catch (error) {
    if (!(error instanceof NeedsGrammar)) throw error
  }
  return Effect.tryPromise({
    try: loadParser,
    catch: (cause) =>
      new InfrastructureError({
        message: `The shell grammar could not be loaded (${String(cause)}). Reinstall Mortise.`
      })
  }).pipe(Effect.map((parser) => walk(command, parser)))
}

const toPart = (finding: Finding, concern?: Concern): CommandPart => {
  const { verdict: { intent, isPlain, prefixLength, purpose, reason, writesGit }, words } = finding
  return {
    intent,
    reason: clip(reason.replaceAll("\0", "…"), 300),
    words,
    ...(prefixLength ? { prefix: words.slice(0, prefixLength) } : {}),
    ...(purpose ? { purpose } : {}),
    ...(isPlain ? { isPlain } : {}),
    ...(writesGit ? { writesGit: located(writesGit, finding) } : {}),
    ...concern
  }
}

/** Where its folder cannot be known, neither can the files that it changes. */
const located = (work: GitWork, { routes, verdict }: Finding): GitWork => {
  const steps = [...routes.at(-1) ?? [], ...verdict.folders ?? []]
  if (steps.every(isKnown)) return { ...work, folder: joinPaths([".", ...steps.map(({ text }) => text)]) }
  return { files: work.files && "unknown", settings: work.settings && true }
}
