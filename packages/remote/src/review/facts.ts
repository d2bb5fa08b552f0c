/** What `mortise review` says of a change, for a client: each finding with its place, and no secret in any. */
import type { Affected, FileChange, Report } from "@mortise/codegraph"
import type { CodeGraphService } from "@mortise/codegraph/effect"
import { formatFiles, isSource, STEP_VERBS } from "@mortise/codegraph/text"
import { type FileVersions, Paths, plural, Workspace } from "@mortise/core"
import { maskReport } from "@mortise/frontend"
import { Effect } from "effect"
import { asProblem } from "../refusals.ts"
import type { Finding, ReviewFacts } from "../schemas/review.ts"
import { Setup } from "../Setup.ts"
import { type Change, privacy, versionOf } from "./Change.ts"
import { remember } from "./remember.ts"

const MAX_FILES = 5000
const MAX_ITEMS = 500
const MAX_SIGNATURES_WITH_CALLERS = 50
const MAX_CALLERS = 20

const cut = <A>(items: ReadonlyArray<A>) => ({ items: items.slice(0, MAX_ITEMS), total: items.length })

/** A run of tests may change which ones are affected, so `testRuns` says how many are known of. */
export const factsOf = Effect.fnUntraced(function*({ files }: Change, testRuns: number) {
  const version = versionOf(files)
  const graphs = (yield* Setup).options.project?.graphs
  if (files.length === 0) return notChecked(version, [])
  if (files.length > MAX_FILES) return notChecked(version, [`Anything, since over ${MAX_FILES} files have changed.`])
  if (!graphs || !(yield* graphs.isProject)) {
    return notChecked(version, ["Anything, since a home folder is not indexed."])
  }

  const graph = yield* graphs.current
  return yield* remember(graph, `${version} ${testRuns}`, ask(graph, files))
}, asProblem)

const ask = Effect.fnUntraced(function*(graph: CodeGraphService, files: Change["files"]) {
  const { isSecret, mask } = yield* privacy
  const { changes, omissions } = sortOut(files, isSecret)
  const { impact, ...unmasked } = yield* graph.report(changes, { impactLimit: MAX_ITEMS })
  if (!impact) return notChecked(versionOf(files), omissions)
  const report = yield* maskReport(unmasked, (yield* Workspace).root)
  const { findingsOf } = yield* Effect.promise(() => import("@mortise/codegraph/report"))
  const { broken, dependents, signatures, untested } = findingsOf(report)
  const facts: ReviewFacts = {
    version: versionOf(files),
    isChecked: true,
    broken: cut(broken),
    signatures: cut(yield* withCallers(graph, signatures, report)),
    untested: cut(untested),
    dependents: cut(dependents),
    changed: cut(impact.changed),
    affected: {
      items: impact.items.map(withVerbs),
      total: impact.total,
      complete: impact.complete,
      unindexed: impact.unindexed ?? []
    },
    tests: { items: impact.tests.map(withVerbs), total: impact.tests.length },
    whyMoreTests: report.whyMoreTests.map(mask),
    allTests: report.allTests,
    unchecked: [...omissions, ...report.unchecked.map(mask)]
  }
  return facts
})

const withVerbs = (reached: Affected) => ({
  ...reached,
  path: reached.path.map((step) => ({ ...step, verb: STEP_VERBS[step.reason] }))
})

const notChecked = (version: string, unchecked: ReadonlyArray<string>): ReviewFacts => {
  const none = cut([])
  return {
    version,
    isChecked: false,
    broken: none,
    signatures: none,
    untested: none,
    dependents: none,
    changed: none,
    affected: { ...none, complete: true, unindexed: [] },
    tests: none,
    whyMoreTests: [],
    allTests: 0,
    unchecked
  }
}

/** The files that the graph can be asked about, and a sentence for each kind of the others. */
const sortOut = (files: ReadonlyArray<FileVersions>, isSecret: (path: string) => boolean) => {
  const changes: Array<FileChange> = []
  const secret: Array<string> = []
  const outside: Array<string> = []
  const links: Array<string> = []
  const lost: Array<string> = []
  for (const { after, before, path } of files) {
    if (isSecret(path)) secret.push(path)
    else if (Paths.isBeyondRoot(path)) outside.push(path)
    else if (before?.kind === "link" || after?.kind === "link") links.push(path)
    else if (before && !before.bytes && isSource(path)) lost.push(path)
    else changes.push({ path, before: before && (before.bytes ?? "") })
  }
  const say = (what: string, paths: ReadonlyArray<string>) =>
    paths.length > 0 ? [`${what}: ${formatFiles(paths, 3)}.`] : []
  const omissions = [
    ...secret.length > 0 ? [`${plural(secret.length, "changed file")} with a secret name or place.`] : [],
    ...say("Files outside this folder", outside),
    ...say("Links and submodules", links),
    ...say("Source whose earlier content is not known", lost)
  ]
  return { changes, omissions }
}

const withCallers = (graph: CodeGraphService, signatures: ReadonlyArray<Finding>, report: Report) => {
  const reshaped = report.signatures.filter(({ change }) => change === "changed" || change === "widened")
  const asked = new Set(reshaped.slice(0, MAX_SIGNATURES_WITH_CALLERS).map(({ symbol }) => symbol.id))
  return Effect.forEach(signatures, (finding): Effect.Effect<ReviewFacts["signatures"]["items"][number]> => {
    if (finding.symbol === undefined || !asked.has(finding.symbol)) return Effect.succeed(finding)
    return Effect.match(graph.callers(finding.symbol, { limit: MAX_CALLERS, confidence: "likely", refresh: false }), {
      // An edit has just removed it.
      onFailure: () => finding,
      onSuccess: ({ items, total }) => {
        const callers = items.map(({ caller: { file, id, kind, name }, line }) => ({
          file,
          line,
          symbol: id,
          words: kind === "module" ? [] : [{ code: name }]
        }))
        return { ...finding, callers: { items: callers, total } }
      }
    })
  })
}
