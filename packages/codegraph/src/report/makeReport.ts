/** Puts what a reviewer wants to know of some changes into one answer. */
import { versionReader } from "../diagnostics/versionReader.ts"
import type { Backend } from "../facts/syntax/Parser.ts"
import type { WithSurvey } from "../impact/withSurvey.ts"
import type { Source } from "../index/sources/Source.ts"
import type { Languages } from "../languages/Languages.ts"
import { unreadKindOf } from "../languages/unread.ts"
import { asidesAmong } from "../model/asides.ts"
import type { DiffImpact, FileChange, Problem } from "../model/changes.ts"
import { count } from "../model/count.ts"
import { listFiles } from "../model/gaps.ts"
import type { ChangedFile, Report } from "../model/report.ts"
import type { Session } from "../query/Session.ts"
import { makeExposure } from "./exposure.ts"
import { isSample } from "./samples.ts"
import { type Compared, compareFile, signatureChanges } from "./signatures.ts"

export interface Reviewed {
  readonly backend: Backend
  readonly languages: Languages
  readonly session: Session
  readonly source: Source
  readonly withSurvey: WithSurvey
  readonly review: (changes: ReadonlyArray<FileChange>) => Promise<ReadonlyArray<Problem>>
  readonly diffImpact: (
    changes: ReadonlyArray<FileChange>,
    options: { readonly limit: number | undefined }
  ) => Promise<DiffImpact>
}

const MAX_NAMED = 3
/** Tests that the project's usual runner leaves out are still no part of its product. */
const TEST_FOLDER = /(^|\/)(tests?[_-]\w+|\w+[_-]tests|e2e|cypress)\//i
const PROSE_OR_PICTURE =
  /\.(md|rst|adoc|png|jpe?g|gif|webp|svg|ico)$|(^|\/)(LICEN[CS]E|CHANGELOG|AUTHORS|NOTICE)[^/]*$/i

const NOTHING = {
  broken: [],
  signatures: [],
  untested: [],
  dependents: [],
  tests: [],
  nearTests: [],
  whyMoreTests: [],
  allTests: 0,
  unchecked: []
}

export const makeReport = async (
  graph: Reviewed,
  changes: ReadonlyArray<FileChange>,
  impactLimit?: number
): Promise<Report> => {
  const { languages, session } = graph
  const files = await Promise.all(changes.map((change) => changedFile(graph.source, change)))
  if (files.length === 0) return { files, ...NOTHING }

  const { broken, doubts } = await problemsOf(graph, changes)
  const impact = await graph.diffImpact(changes, { limit: impactLimit })
  const { asideOf, indexed } = await session.run(({ records }) => {
    const paths = [...records.values()].filter(({ path, unit }) => unit !== "" && !languages.isPrelude(path))
      .map(({ path }) => path)
    return { asideOf: asidesAmong(paths), indexed: new Set(paths) }
  })
  const isProduct = (path: string) => !asideOf(path) && languages.of(path) !== undefined && !isTestCode(languages, path)

  const { changes: signatures, movedIntact } = signatureChanges(
    await compareFiles(graph, changes.filter(({ path }) => isProduct(path)))
  )
  const own = impact.changed.filter(({ symbol }) => isProduct(symbol.file) && !movedIntact.has(symbol.id))
  const symbolsThat = (...kinds: Array<string>) =>
    own.filter(({ change }) => kinds.includes(change)).map(({ symbol }) => symbol)
  const { dependents, untested } = await graph.withSurvey(changes.map(({ path }) => path), (view, survey, evidence) => {
    const exposure = makeExposure(view, survey, evidence)
    const touched = new Set(impact.changed.map(({ symbol }) => symbol.id))
    const reshaped = new Set(signatures.filter(({ change }) => change === "changed").map(({ symbol }) => symbol.id))
    return {
      untested: exposure.untested(symbolsThat("added", "modified")),
      dependents: exposure.dependents(symbolsThat("modified"), touched, reshaped).filter(({ symbol }) =>
        !broken.some(({ file, line }) => file === symbol.file && symbol.startLine <= line && line <= symbol.endLine)
      )
    }
  })

  const unread = files.filter(({ change, path }) => !indexed.has(path) && !(change === "deleted" && languages.of(path)))
  const { notSource, unindexed } = describeUnread(languages, unread.map(({ path }) => path))
  return {
    files,
    broken,
    signatures,
    untested,
    dependents,
    tests: impact.tests.map(({ symbol }) => symbol.file),
    nearTests: impact.tests.filter(({ confidence }) => confidence !== "guess").map(({ symbol }) => symbol.file),
    whyMoreTests: impact.doubts,
    allTests: impact.allTests,
    unchecked: [
      ...unindexed,
      ...doubts,
      ...notSource
    ],
    ...impactLimit !== undefined && { impact }
  }
}

const changedFile = async (source: Source, { before, path }: FileChange): Promise<ChangedFile> => {
  if (before === undefined) return { path, change: "added" }
  return { path, change: await source.read(path) ? "modified" : "deleted" }
}

/**
 * One file that does not parse keeps a review from being sure of anything. Other code does not depend on tests and samples,
 * so where there is doubt, the rest is reviewed again without them.
 */
const problemsOf = async ({ languages, review, source }: Reviewed, changes: ReadonlyArray<FileChange>) => {
  const first = await review(changes)
  const samples: Array<string> = []
  for (const { file } of first.filter(({ kind }) => kind === "syntax")) {
    const isNew = changes.some(({ before, path }) => path === file && before === undefined)
    const content = await source.read(file) ?? new Uint8Array()
    if (isSample(file, { content, isNew, language: languages.of(file)?.name ?? "" })) samples.push(file)
  }
  const rest = changes.filter(({ path }) => !samples.includes(path) && !isTestCode(languages, path))
  const isInDoubt = samples.length > 0 || first.some(({ kind }) => kind === "unchecked")
  const second = isInDoubt && rest.length < changes.length ? await review(rest) : []
  const broken = [...first, ...second].filter(({ file, kind }) => kind !== "unchecked" && !samples.includes(file))
  const doubts = (samples.length > 0 ? second : first).filter(({ kind }) => kind === "unchecked")
  return {
    broken: [...new Map(broken.map((problem) => [JSON.stringify(problem), problem])).values()],
    doubts: [
      ...new Set(doubts.map(({ message }) => message)),
      ...samples.length > 0
        ? [`Samples or templates that do not parse, perhaps on purpose: ${listFiles(samples, MAX_NAMED)}.`]
        : []
    ]
  }
}

const isTestCode = (languages: Languages, path: string) =>
  TEST_FOLDER.test(path) || languages.of(path)?.semantics.isTest(path) === true

const compareFiles = async ({ backend, languages, source }: Reviewed, changes: ReadonlyArray<FileChange>) => {
  const versions = versionReader(backend)
  const all: Array<Compared> = []
  for (const change of changes) {
    const language = languages.of(change.path)
    const compared = language && await compareFile(versions, language, change, await source.read(change.path))
    if (compared) all.push(compared)
  }
  return all
}

const describeUnread = (languages: Languages, paths: ReadonlyArray<string>) => {
  const kindOf = (path: string) => {
    if (languages.of(path)) return "source"
    if (PROSE_OR_PICTURE.test(path)) return "prose"
    return unreadKindOf(path) ? "code" : "other"
  }
  const some = (...kinds: Array<string>) => kinds.flatMap((kind) => paths.filter((path) => kindOf(path) === kind))
  const [source, others] = [some("source"), some("code", "other", "prose")]
  const say = (what: string, these: ReadonlyArray<string>) =>
    these.length === 0 ? [] : [`${what}: ${listFiles(these, MAX_NAMED)}.`]
  return {
    unindexed: say("Source that is ignored, generated, linked or too large", source),
    notSource: say(`${count(others.length, "changed file")} that the graph does not read`, others)
  }
}
