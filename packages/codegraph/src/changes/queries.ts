/** The two questions about a change. Each looks at the index of the earlier state, and then at that of the present. */
import { decodeNormalized } from "@mortise/text"
import * as Fs from "node:fs"
import type { Languages } from "../languages/Languages.ts"
import { inFile } from "../query/symbols.ts"
import type { openSession, View } from "../session.ts"
import type { Source } from "../sources/Source.ts"
import type { Backend } from "../syntax/Parser.ts"
import { brokenNow, heldBefore } from "./breaks.ts"
import { orphansOf, reachOf } from "./diff.ts"
import { earlier } from "./earlier.ts"
import { mayBeRedeclared, mayGenerate } from "./generated.ts"
import type { DiffImpact, FileChange, Problem } from "./model.ts"
import { fullerFacts, suspectsOf } from "./risk.ts"
import { changedSymbols } from "./symbols.ts"
import { newSyntaxError } from "./syntax.ts"
import { lostMembers, lostNames, lostTypes, reshapedKeys, versionReader } from "./Version.ts"
import { withoutWaived } from "./waived.ts"

/** A timer that is set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1
/** By what share of the wait each stage leaves off its finer checks. An answer that comes too late is lost whole. */
const SHARES = { reread: 0.3, before: 0.55, after: 0.75 }
const UNCHECKED: Problem = {
  kind: "unchecked",
  file: "",
  line: 0,
  message: "There was no time to check everything, so more may be broken."
}
/** An index whose first build was cut off is smaller than this. */
const BUILT_BYTES = 64 * 1024

export const changeQueries = ({ backend, index, languages, session, source }: {
  readonly backend: Backend
  readonly index: string | undefined
  readonly languages: Languages
  readonly session: ReturnType<typeof openSession>
  readonly source: Source
}) => {
  const versions = versionReader(backend)
  let isBusy = false

  /** Both are queued at once, so that no other query sees the earlier state. */
  const compare = async <A, B>(
    changes: ReadonlyArray<FileChange>,
    before: (view: View) => A,
    after: (view: View, found: A) => B
  ): Promise<B | undefined> => {
    let found: [A] | undefined
    const [, result] = await Promise.all([
      session.run((view) => void (found = [before(view)]), true, earlier(source, changes)),
      session.run((view) => found && after(view, found[0]))
    ])
    return result
  }

  const isWarm = () =>
    session.hasRefreshed() ||
    (index !== undefined &&
      [index, `${index}-wal`].some((file) => (Fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > BUILT_BYTES))

  /** Work that outlasts the wait goes on in the background, and no more is started until it ends. */
  const within = <A>(ms: number, work: Promise<A>) =>
    new Promise<A | undefined>((resolve, reject) => {
      isBusy = true
      const timer = setTimeout(resolve, Math.min(ms, MAX_TIMER_MS), undefined)
      work.finally(() => {
        isBusy = false
        clearTimeout(timer)
      }).then(resolve, reject)
    })

  const broken = async (
    changes: ReadonlyArray<FileChange>,
    names: ReadonlySet<string>,
    members: ReadonlySet<string>,
    reshaped: ReadonlyArray<number>,
    gone: ReadonlyArray<number>,
    waitMs: number
  ) => {
    const start = performance.now()
    let isWhole = true
    const lateFor = (stage: keyof typeof SHARES) => () => {
      const isLate = performance.now() > start + waitMs * SHARES[stage]
      if (isLate) isWhole = false
      return isLate
    }
    const paths = new Set(changes.map(({ path }) => path))
    // Whichever state the index is in, it knows nearly the same dependents.
    const suspects = reshaped.length + gone.length === 0
      ? []
      : await session.run((view) => suspectsOf(view, languages, paths, reshaped, gone), false)
    const facts = await fullerFacts({ backend, languages, source }, changes, suspects, members, lateFor("reread"))
    const found = await compare(
      changes,
      (view) => heldBefore(view, languages, { paths, names, facts: facts.before, isLate: lateFor("before") }),
      (view, held) => brokenNow(view, languages, { paths, names, facts: facts.after, isLate: lateFor("after") }, held)
    )
    return { found: await withoutWaived(source, found ?? []), isWhole }
  }

  const review = async (changes: ReadonlyArray<FileChange>, waitMs: number): Promise<Array<Problem>> => {
    const problems: Array<Problem> = []
    const [names, members] = [new Set<string>(), new Set<string>()]
    const reshaped: Array<number> = []
    const gone: Array<number> = []
    let isSound = true
    for (const { before, path } of changes) {
      const language = languages.of(path)
      if (!language) continue
      const content = await source.read(path)
      if (before !== undefined && content && await versions.isContained(language, path, before, content)) continue
      const old = before === undefined ? undefined : await versions.read(language, path, before)
      const now = content && await versions.read(language, path, content)
      if (now && (old || before === undefined)) problems.push(...newSyntaxError(language, path, old, now))
      // What a parser could not read only seems to be gone.
      if (content && (!now || now.tree.errors > (old?.tree.errors ?? 0))) isSound = false
      const lost = lostNames(old, now)
      if (language.semantics.sharedUnit !== undefined && old && now && lost.length > 0) {
        if (mayGenerate(old, now) || lost.some((name) => mayBeRedeclared(old, now, name))) isSound = false
      }
      for (const name of lost) names.add(name)
      for (const name of lostMembers(old, now)) members.add(name)
      reshaped.push(...reshapedKeys(old, now))
      gone.push(...lostTypes(old, now))
    }
    /** An empty list stays so, since silence never vouches for a change. */
    const cutShort = () => (problems.length > 0 ? [...problems, UNCHECKED] : [])
    const isDue = isSound && names.size > 0
    if (isBusy) return isDue ? cutShort() : problems
    if (!isWarm()) {
      // The next query meets the same failure, and has someone to tell.
      within(0, session.run(() => {})).catch(() => {})
      return isDue ? cutShort() : problems
    }
    if (!isDue) return problems
    const answer = await within(waitMs, broken(changes, names, members, reshaped, gone, waitMs))
    for (const problem of answer?.found ?? []) problems.push(problem)
    return answer?.isWhole ? problems : cutShort()
  }

  const diffImpact = async (
    changes: ReadonlyArray<FileChange>,
    options: Parameters<typeof reachOf>[4]
  ): Promise<DiffImpact> => {
    const textOf = (content: FileChange["before"]) => decodeNormalized(Buffer.from(content ?? "")) ?? ""
    const now = await session.run(({ sql }) => changes.map(({ path }) => inFile(sql, path)))
    const texts = await Promise.all(
      changes.map(async ({ path }, at) => (now[at]?.length ? textOf(await source.read(path)) : ""))
    )
    const result = await compare(changes, (view) => {
      const old = changes.map(({ path }) => inFile(view.sql, path))
      const changed = changes.flatMap(({ before }, at) =>
        changedSymbols(
          { text: textOf(before), symbols: (old[at] ?? []).map(({ symbol }) => symbol) },
          { text: texts[at] ?? "", symbols: (now[at] ?? []).map(({ symbol }) => symbol) }
        )
      )
      const gone = new Set(changed.filter(({ change }) => change === "removed").map(({ symbol }) => symbol.id))
      return {
        changed,
        orphans: orphansOf(view, languages, old.flat().filter(({ symbol }) => gone.has(symbol.id))),
        unfollowed: changes.filter((_, at) => !old[at]?.length && !now[at]?.length).map(({ path }) => path)
      }
    }, (view, { changed, orphans, unfollowed }) => ({
      changed,
      ...reachOf(view, languages, changed, orphans, options),
      unfollowed
    }))
    // There is none only if the first look failed, and that has been thrown.
    return result as DiffImpact
  }

  return { review, diffImpact }
}
