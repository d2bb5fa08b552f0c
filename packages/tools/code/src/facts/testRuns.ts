/** The tests that have run since a turn's last edit, as far as its log tells. What it does not tell stays unknown. */
import { canonical, type Event, type EventOf, type Facts, hasCommandRun, Paths, Workspace } from "@mortise/core"
import { describeCall, labelOfCall } from "@mortise/core/display"
import { Effect } from "effect"
import { mayChangeData, testsOfCommand } from "./testsOfCommand.ts"

export type Verdict = "passed" | "failed" | "unknown"

/** Any other file may be data, a template or a setting on which a test depends. */
const PROSE = /\.(md|rst|adoc)$/i

export interface TestRun extends Reported {
  /** The same for two runs of the same tests. */
  readonly key: string
  readonly hasFailed: boolean
}

interface Reported {
  readonly title: string
  readonly exitCode: number | undefined
  /** Undefined for a file that it is known not to have run. */
  readonly verdictOf: (file: string) => Verdict | undefined
}

interface Finished {
  readonly call: EventOf<"tool_call">
  readonly result: EventOf<"tool_result">
  /** Source changed while it ran, as with `sed -i … && npm test`, so it may have tested either state. */
  readonly overlapsEdit: boolean
}

export const testRunsIn = Effect.fnUntraced(function*(
  turn: ReadonlyArray<Event>
): Effect.fn.Return<Array<TestRun>, never, Workspace> {
  const runs: Array<TestRun> = []
  for (const finished of callsSinceLastEdit(turn)) {
    const { command } = inputOf(finished.call)
    const hasRun = typeof command === "string" && hasCommandRun(finished.result) && finished.call.until !== true
    // The log does not say which files other than source a command changed.
    if (hasRun && (yield* mayChangeData(command))) runs.splice(0, runs.length, ...runs.map(withPassesInDoubt))
    const run = yield* testRunOf(finished)
    if (run) runs.push(run)
  }
  return runs
})

const withPassesInDoubt = (run: TestRun): TestRun => ({
  ...run,
  verdictOf: (file) => (run.verdictOf(file) === "passed" ? "unknown" : run.verdictOf(file))
})

const inputOf = (call: EventOf<"tool_call">): { readonly command?: unknown; readonly workdir?: unknown } => ({
  ...describeCall(call.name, call.arguments).input as object
})

/** The latest run that failed, and that has not been repeated since. */
export const lastFailure = (runs: ReadonlyArray<TestRun>): TestRun | undefined =>
  runs.findLast((run) => run.hasFailed && runs.findLast(({ key }) => key === run.key) === run)

export const sortTests = (files: ReadonlyArray<string>, runs: ReadonlyArray<TestRun>): NonNullable<Facts["tests"]> => {
  const sorted = { passed: [], failed: [], unknown: [], notRun: [] } as Record<Verdict | "notRun", Array<string>>
  for (const file of files) sorted[outcomeOf(file, runs)].push(file)
  return sorted
}

/** The latest verdict on a file holds. A later run that may have covered it leaves only a failure in doubt. */
const outcomeOf = (file: string, runs: ReadonlyArray<TestRun>): Verdict | "notRun" => {
  let latest: Verdict | undefined
  for (const { exitCode, verdictOf } of runs) {
    const verdict = verdictOf(file)
    if (verdict !== "unknown") latest = verdict ?? latest
    else if (latest === undefined || (latest === "failed" && exitCode === 0)) latest = verdict
  }
  return latest ?? "notRun"
}

/** What these events say of any test file since their last edit. */
export const testOutcomesIn = (
  events: ReadonlyArray<Event>
): Effect.Effect<(file: string) => Verdict | "notRun", never, Workspace> =>
  Effect.map(testRunsIn(events), (runs) => (file) => outcomeOf(file, runs))

const callsSinceLastEdit = (turn: ReadonlyArray<Event>): Array<Finished> => {
  /** By sub-agent, or "" for the agent itself. Calls that can run tests take turns, so the first open one is running. */
  const open = new Map<string, Array<{ readonly call: EventOf<"tool_call">; overlapsEdit: boolean }>>()
  /** The sub-agents that work in a worktree, on other files than these. */
  const apart = new Set<string>()
  /** The calls that are about to write more than prose. Only source has an `edited` event. */
  const writing = new Set<string>()
  let finished: Array<Finished> = []
  for (const outer of turn) {
    const [task, event] = outer.type === "subagent" ? [outer.task, outer.event] : ["", outer]
    if (task !== "" && event.type === "notice" && event.topic === "command") apart.add(task)
    if (event.type === "task" && apart.has(task)) apart.add(event.task)
    if (apart.has(task)) continue
    const calls = open.get(task) ?? []
    if (event.type === "tool_call") open.set(task, [...calls, { call: event, overlapsEdit: false }])
    if (event.type === "preview" && event.files.some(mayBearOnTests)) writing.add(`${task} ${event.id}`)
    if (event.type === "tool_result" && writing.delete(`${task} ${event.id}`) && !event.isError) finished = []
    if (event.type === "edited") {
      finished = []
      for (const [running] of open.values()) if (running) running.overlapsEdit = true
    }
    const ended = event.type === "tool_result" && calls.find(({ call }) => call.id === event.id)
    if (!ended) continue
    open.set(task, calls.filter((each) => each !== ended))
    finished.push({ ...ended, result: event })
  }
  return finished
}

const mayBearOnTests = ({ kind, path, status }: EventOf<"preview">["files"][number]) =>
  !PROSE.test(path) && !Paths.isBeyondRoot(path) && !(kind === "directory" && status === "added")

const testRunOf = Effect.fnUntraced(function*({ call, overlapsEdit, result }: Finished) {
  const run = yield* reportedRun(call, result)
  return run && {
    ...run,
    key: call.name === "bash" ? run.title : JSON.stringify([call.name, canonical(call.arguments)]),
    hasFailed: result.isError ? result.tests?.outcome !== "empty" : Boolean(run.exitCode),
    verdictOf: overlapsEdit ? (file: string) => run.verdictOf(file) && "unknown" : run.verdictOf
  } satisfies TestRun
})

const reportedRun = Effect.fnUntraced(function*(
  call: EventOf<"tool_call">,
  result: EventOf<"tool_result">
): Effect.fn.Return<Reported | undefined, never, Workspace> {
  const { exitCode, tests } = result
  const { kind, tool } = labelOfCall(call)
  if (tests) {
    const verdicts = new Map<string, Verdict>([
      ...tests.partial.map((file) => [file, "unknown"] as const),
      ...tests.passed.map((file) => [file, "passed"] as const),
      ...tests.failed.map((file) => [file, "failed"] as const)
    ])
    // A runner that names no file may have run any.
    const otherwise = verdicts.size === 0 && tests.outcome !== "empty" ? "unknown" : undefined
    return { title: tool, exitCode, verdictOf: (file) => verdicts.get(file) ?? otherwise }
  }
  if (kind !== "execute" || !hasCommandRun(result)) return undefined

  const { command, workdir = "." } = inputOf(call)
  if (typeof command !== "string" || typeof workdir !== "string") return undefined
  const { root } = yield* Workspace
  const verdictOf = yield* testsOfCommand(command, { root, workdir, exitCode, isUntil: call.until === true })
  return verdictOf && { title: command, exitCode, verdictOf }
})
