/**
 * The journal record of a change under way, and how to settle one.
 * Settling looks at the files rather than at a count of finished steps, so the same code serves after a failure
 * and after a crash, and can itself be cut off and run again.
 */
import { Effect, Result, Schema } from "effect"
import { type ExtendedWorkspace, Workspace, type WorkspaceError } from "../workspace/Workspace.ts"
import { fingerprint } from "./fingerprint.ts"

const Step = Schema.Union([
  /** `temp` holds the new bytes until it is renamed to `path`. `backup` holds the old ones, if there were any. */
  Schema.Struct({
    type: Schema.Literal("write"),
    path: Schema.String,
    temp: Schema.String,
    backup: Schema.optionalKey(Schema.String),
    fingerprint: Schema.String
  }),
  /** A deletion is a move to a hidden name, which is removed once the whole change stands. */
  Schema.Struct({ type: Schema.Literals(["move", "delete"]), path: Schema.String, to: Schema.String }),
  Schema.Struct({ type: Schema.Literal("mkdir"), path: Schema.String })
])
export type Step = typeof Step.Type

export const JOURNAL_VERSION = 1

const Transaction = Schema.Struct({
  version: Schema.Literal(JOURNAL_VERSION),
  /** Set once every step is made. From then on the change is kept. */
  committed: Schema.Boolean,
  steps: Schema.Array(Step)
})
export type Transaction = typeof Transaction.Type

export const parseTransaction = (record: string): Transaction | undefined =>
  Result.getOrUndefined(Schema.decodeUnknownResult(Schema.fromJsonString(Transaction))(record))

/** Finishes a committed change or rolls back any other. Returns a sentence for each file that it had to leave alone. */
export const settle = Effect.fnUntraced(function*({ committed, steps }: Transaction) {
  // A step that cannot be settled must not keep the others from it.
  const outcomes = yield* Effect.forEach(
    steps.toReversed(),
    (step) => Effect.result(committed ? finish(step) : rollBack(step))
  )
  return (yield* Effect.fromResult(Result.all(outcomes))).filter((conflict) => conflict !== undefined)
})

/** Keeps other processes off the paths of these steps until the scope closes. */
export const lockSteps = (steps: ReadonlyArray<Step>) =>
  lock(steps.flatMap((step) => (step.type === "move" ? [step.path, step.to] : [step.path])))

export const lock = (paths: ReadonlyArray<string>) =>
  Workspace.use((workspace: ExtendedWorkspace) => workspace.lock?.(paths) ?? Effect.void)

/** Renames a staged file into place. A file that is there keeps its links and attributes. */
export const putInPlace = (staged: string, path: string) =>
  Workspace.use((workspace: ExtendedWorkspace) => workspace.replace?.(staged, path) ?? workspace.rename(staged, path))

type Settling = Effect.fn.Return<string | undefined, WorkspaceError, Workspace>

const discard = Effect.fnUntraced(function*(path: string | undefined): Settling {
  const workspace = yield* Workspace
  if (path !== undefined && (yield* workspace.stat(path))) yield* workspace.remove(path, { recursive: true })
  return undefined
})

const finish = (step: Step) =>
  discard(step.type === "write" ? step.backup : step.type === "delete" ? step.to : undefined)

const rollBack = Effect.fnUntraced(function*(step: Step): Settling {
  const workspace: ExtendedWorkspace = yield* Workspace
  if (step.type === "write") {
    const isLinked = yield* workspace.resumeReplace?.(step.path) ?? Effect.succeed(true)
    const conflict = yield* rollBackWrite(step)
    if (conflict !== undefined || isLinked) return conflict
    return `A hard link to ${step.path} was edited meanwhile. Each keeps its content, and they are no longer linked.`
  }
  const now = yield* workspace.stat(step.path)
  if (step.type === "mkdir") {
    if (now?.type === "directory" && (yield* workspace.list(step.path)).length === 0) yield* workspace.remove(step.path)
    return
  }
  if (!(yield* workspace.stat(step.to))) return
  if (now) return `${step.path} was made anew meanwhile; the earlier one is at ${step.to}.`
  yield* workspace.rename(step.to, step.path)
})

const rollBackWrite = Effect.fnUntraced(function*(step: Extract<Step, { type: "write" }>): Settling {
  const workspace = yield* Workspace
  // The backup is made after the temp file and removed before it. So a backup alone is whole, and the rename happened.
  if (yield* workspace.stat(step.temp)) {
    yield* discard(step.backup)
    return yield* discard(step.temp)
  }
  const now = yield* workspace.stat(step.path)
  const isOurs = now?.type === "file" && fingerprint(yield* workspace.read(step.path)) === step.fingerprint
  if (step.backup === undefined) return isOurs ? yield* discard(step.path) : undefined
  if (!(yield* workspace.stat(step.backup))) return
  if (!isOurs) {
    return `${step.path} was edited meanwhile and is left as it is; its earlier content is at ${step.backup}.`
  }
  yield* putInPlace(step.backup, step.path)
})
