/**
 * Git goes on past a file or a setting that it cannot write, and mostly reports success. So it is asked beforehand
 * what a command would change, and the command is refused if the sandbox would keep some of that from it.
 */
import { type Advice, type Clearance, clip, type GitWork, isLifted, type Protection, Sandbox } from "@mortise/core"
import { Effect } from "effect"
import * as Path from "node:path"

interface Place {
  readonly root: string
  /** Where the call starts, from the root. */
  readonly workdir: string
  readonly clearance: Clearance
  readonly advice: Advice
}

const TIMEOUT_MS = 120_000

/** Why the work would be left half done, and what to do instead. */
export const gitObstacle = Effect.fnUntraced(function*(work: GitWork, { advice, clearance, root, workdir }: Place) {
  const needsSettings = work.settings !== undefined && clearance.git !== "settings"
  if (!work.files && !needsSettings) return undefined
  const sandbox = yield* Sandbox
  const cwd = Path.resolve(root, workdir)

  /** A command that fails, as for a name that is no commit, prints nothing. */
  const ask = Effect.fnUntraced(function*(args: ReadonlyArray<string>) {
    let text = ""
    yield* sandbox.run({
      argv: ["git", "-C", work.folder ?? ".", "-c", "diff.relative=false", "-c", "log.showSignature=false", ...args],
      cwd,
      writable: [],
      timeoutMs: TIMEOUT_MS,
      onOutput: (piece) => void (text += piece),
      onErrorOutput() {}
    })
    return text.trim()
  })
  const [top, config] = (yield* ask(["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-path", "config"]))
    .split("\n")
  if (!top || !config) return undefined

  if (needsSettings && (yield* sandbox.protections(root, [config])).length > 0) {
    const { unless, when } = work.settings === true ? { when: undefined, unless: undefined } : work.settings
    const writes = (!when || (yield* ask(when)) !== "") && (!unless || (yield* ask(unless)) === "")
    if (writes) return `Git would have to change its settings, which are read-only here. ${ALONE}`
  }
  if (!work.files) return undefined
  if (work.files === "unknown" && clearance.files !== "all") {
    return `Git may have to change hooks or settings in the working tree, which are read-only here. ${ALONE}`
  }

  const mayGuess = work.guesses !== undefined && (yield* ask(["for-each-ref", `refs/heads/${work.guesses}`])) === ""
  const guessed = mayGuess ? yield* ask(["for-each-ref", "--format=%(refname)", `refs/remotes/*/${work.guesses}`]) : ""
  const ofRemotes = guessed.split("\n").filter(Boolean)
    .map((tip) => ["diff", "--name-only", "--no-renames", "-z", "--ignore-submodules", "HEAD", tip, "--"])
  const listings = work.files === "unknown" ? [["ls-files", "-z", "--full-name", ":/"]] : [...work.files, ...ofRemotes]
  const names = (yield* Effect.forEach(listings, ask)).flatMap((text) => text.split("\0"))
    .map((record) => record.replace(/^\n*([\d-]+\t[\d-]+\t)?/, "")).filter(Boolean)
  const found = yield* sandbox.protections(root, [...new Set(names)].map((name) => Path.join(top, name)))
  const fixed = found.filter(({ liftedBy }) => liftedBy === undefined)
  if (fixed.length > 0) {
    const verb = work.files === "unknown" ? "may" : "would"
    return `Git ${verb} have to change ${some(fixed, root)}, which the sandbox keeps read-only. ` +
      (advice.stayInSandbox ?? "Call again with unsandboxed: true, which asks the user.")
  }
  const closed = found.filter((protection) => !isLifted(protection, clearance))
  return closed.length > 0
    ? `Git would have to change ${some(closed, root)}, which is read-only here. ${ALONE}`
    : undefined
})

const ALONE = "Run that git command in a bash call of its own, with no other program."

const some = (found: ReadonlyArray<Protection>, root: string) =>
  clip(found.slice(0, 3).map(({ path }) => Path.relative(root, path)).join(", "), 300) +
  (found.length > 3 ? ` and ${found.length - 3} more` : "")
