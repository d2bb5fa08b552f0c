/** Plays changes to one repository forward in memory, as far as each still fits what has happened to it since. */
import { plural } from "@mortise/core"
import { toText } from "../files.ts"
import { commitOf, type GitState, isSetting, parseIndex } from "../git/GitState.ts"
import {
  describeRef,
  type NamedSwap,
  type RepositoryChange,
  shortId,
  stashId,
  type Swap
} from "../git/RepositoryChange.ts"

export interface Standing {
  head: string
  readonly refs: Map<string, string>
  readonly index: Map<string, string>
  readonly files: Map<string, string>
  stash: ReadonlyArray<string>
}

export interface Circumstances {
  readonly now: GitState
  /** Commits that a push has sent. A branch that gained one stays. */
  readonly pushed: ReadonlySet<string>
  /** A commit that cannot go back on its branch gets a new one. */
  readonly isRecovery: boolean
  /** Staged content is put back even beside another commit. */
  readonly isForced: boolean
}

export interface Outcome<Step> {
  readonly standing: Standing
  readonly pushedRefs: ReadonlyArray<string>
  /** The steps that could not be made whole, with why. A step that only a push holds back has no reason. */
  readonly unmade: ReadonlyArray<
    { readonly step: Step; readonly reasons: ReadonlyArray<string>; readonly headStays: boolean }
  >
}

export const standingOf = ({ files, head, index, refs, stash }: GitState): Standing => ({
  head,
  refs: new Map(refs),
  index: parseIndex(index),
  files: new Map(files),
  stash
})

export const playSteps = <Step extends RepositoryChange>(
  steps: ReadonlyArray<Step>,
  circumstances: Circumstances
): Outcome<Step> => {
  // HEAD can leave a pushed branch behind, as after a new branch, a commit and a push. It cannot go back along one.
  const leaving = play(steps, circumstances, true)
  return leaving.pushedRefs.includes(leaving.standing.head) ? play(steps, circumstances, false) : leaving
}

const play = <Step extends RepositoryChange>(
  steps: ReadonlyArray<Step>,
  { isForced, isRecovery, now, pushed }: Circumstances,
  passesPushed: boolean
): Outcome<Step> => {
  const standing = standingOf(now)
  /** Where each pushed branch stays. */
  const pinned = new Map<string, string | undefined>()
  const unmade: Array<Outcome<Step>["unmade"][number]> = []

  const sent = new Set<string>()

  for (const step of steps) {
    const { commit, head } = step
    for (const name of step.sent ?? []) sent.add(name)
    for (const name of step.pushed ?? []) sent.add(name.replace(/^refs\/remotes\/[^/]+/, "refs/heads"))
    const reasons: Array<string> = []
    const isAt = (side: keyof Swap) => standing.head === head[side] && commitOf(standing) === commit[side]
    const isAtStep = isAt("before") || isAt("after")

    const whyItStays = ({ before, name }: NamedSwap) => {
      if (standing.refs.get(name) !== before) return "has moved on since"
      if (now.elsewhere.has(name)) return "is checked out in another worktree"
      return name === standing.head && !isAtStep ? "is checked out now" : undefined
    }
    const due = step.refs.filter(({ after, name }) => standing.refs.get(name) !== after)
    const stuck = new Set<string>()
    for (const swap of due) {
      const { name } = swap
      if (!pinned.has(name) && (sent.has(name) || step.gained?.[name]?.some((id) => pushed.has(id)))) {
        pinned.set(name, standing.refs.get(name))
      }
      const why = whyItStays(swap)
      if (why || (pinned.has(name) && !passesPushed)) stuck.add(name)
      if (why && !pinned.has(name)) reasons.push(`${describeRef(name)} ${why}`)
    }

    // HEAD, its branch, the index and a merge under way make sense only together.
    const operation = step.files.filter(({ name }) => !isSetting(name))
    const isSwitch = head.before !== head.after
    const movesHead = isSwitch || commit.before !== commit.after || step.index.length + operation.length > 0
    const target = due.some(({ name }) => name === head.after)
      ? commit.after
      : commitOf({ ...standing, head: head.after })
    const headStays = movesHead &&
      (!isAtStep || stuck.has(head.before) || stuck.has(head.after) || target !== commit.after ||
        (isSwitch && now.elsewhere.has(head.after)))
    if (headStays) {
      stuck.add(head.before).add(head.after)
      if (reasons.length === 0 && !pinned.has(standing.head)) reasons.push("HEAD has moved on since")
    } else if (movesHead) standing.head = head.after

    for (const { after, name } of due) {
      if (!stuck.has(name)) put(standing.refs, name, after)
      else if (isRecovery && after) standing.refs.set(recoveredName(name, after), after)
    }
    if (isRecovery && headStays && !head.after.startsWith("refs/")) {
      standing.refs.set(recoveredName("HEAD", head.after), head.after)
    }
    if (isForced) { for (const { after, name } of step.index) put(standing.index, name, after) }
    else if (!headStays) {
      const staged = swapAll(standing.index, step.index)
      if (staged.length > 0) reasons.push(`${plural(staged.length, "file has", "files have")} been staged since`)
    }
    // A branch that stays needs its upstream.
    const keepsConfig = stuck.size + pinned.size + sent.size > 0 || (step.pushed ?? []).length > 0
    const files = step.files.filter(({ name }) => isSetting(name) ? name !== "config" || !keepsConfig : !headStays)
    for (const { name } of swapAll(standing.files, files)) reasons.push(`${toText(name)} has changed since`)
    if (step.stash) standing.stash = swapStash(standing.stash, step.stash)

    if (reasons.length > 0 || headStays) unmade.push({ step, reasons, headStays })
  }
  for (const [name, id] of pinned) put(standing.refs, name, id)
  return { standing, pushedRefs: [...pinned.keys()], unmade }
}

const recoveredName = (ref: string, id: string) =>
  `refs/heads/recovered/${ref.replace(/^refs\/(heads\/)?/, "")}-${shortId(id)}`

const put = (map: Map<string, string>, name: string, value: string | undefined) =>
  value === undefined ? map.delete(name) : map.set(name, value)

/** Gives those that could not be made, since their value is neither the one before nor the one after. */
const swapAll = (map: Map<string, string>, swaps: ReadonlyArray<NamedSwap>): Array<NamedSwap> => {
  for (const { after, before, name } of swaps) if (map.get(name) === before) put(map, name, after)
  return swaps.filter(({ after, name }) => map.get(name) !== after)
}

/** Drops and adds what the swap does, and leaves the other entries in their order. */
const swapStash = (
  entries: ReadonlyArray<string>,
  { after, before }: Swap<ReadonlyArray<string>>
): Array<string> => {
  const has = (list: ReadonlyArray<string>, entry: string) => list.some((each) => stashId(each) === stashId(entry))
  const result = entries.filter((entry) => has(after, entry) || !has(before, entry))
  for (const [place, entry] of after.entries()) {
    if (!has(before, entry) && !has(result, entry)) result.splice(place, 0, entry)
  }
  return result
}
