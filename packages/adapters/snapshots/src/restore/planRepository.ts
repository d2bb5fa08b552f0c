/** Works out where one repository should stand once some changes are made to it. */
import * as Path from "node:path"
import { commitOf, readGitState } from "../git/GitState.ts"
import { isComplete, packUnreachable, pushedAmong, unpack } from "../git/objects.ts"
import { Repository } from "../git/Repository.ts"
import {
  describeRef,
  isEmpty,
  isRemote,
  type RepositoryChange,
  stashSwap,
  swapsBetween
} from "../git/RepositoryChange.ts"
import type { Site } from "../Site.ts"
import type { Plan, Step, Wishes } from "./Plan.ts"
import { playSteps, standingOf } from "./playSteps.ts"

export interface RepositoryOptions {
  readonly wishes: Wishes
  readonly isRecovery: boolean
  /** Where a pack can be written. Without it, nothing is written anywhere. */
  readonly scratch: string | undefined
}

export interface RepositoryPlan {
  /** The steps made the repository, and it has not been used since. */
  readonly isRemoved: boolean
  /** Files that a switch of branch or a clone brought, which stay since that does. */
  readonly heldFiles: ReadonlyArray<{ readonly call: string; readonly path: string }>
}

const UNCHANGED: RepositoryPlan = { isRemoved: false, heldFiles: [] }

export const planRepository = async (
  plan: Plan,
  site: Site,
  path: string,
  all: ReadonlyArray<Step<RepositoryChange>>,
  { isRecovery, scratch, wishes }: RepositoryOptions
): Promise<RepositoryPlan> => {
  if (wishes.isKept(path)) {
    plan.keep(path, "you left it out")
    return UNCHANGED
  }
  const isForced = wishes.isForced(path)
  const repository = Repository.of(site, path)
  const now = repository && await readGitState(repository).catch(() => undefined)
  if (!repository || !now) {
    if (repository || !all.at(-1)?.isNew) plan.leave(path, "git finds no repository there now", all)
    return UNCHANGED
  }

  // What came before the making of this repository happened to another one in its place.
  const birth = all.find(({ isNew }) => isNew)
  const own = birth ? all.slice(0, all.indexOf(birth) + 1) : all
  if (own.length < all.length) plan.leave(path, "another repository is there now", all.slice(own.length))
  for (const step of own) if (step.doubt && !isForced) plan.leave(path, step.doubt, [step])
  const steps = own.filter(({ doubt }) => !doubt || isForced)

  const pushed = await pushedAmong(repository, steps.flatMap(({ gained = {} }) => Object.values(gained).flat()))
  const { pushedRefs, standing, unmade } = playSteps(steps, { now, pushed, isRecovery, isForced })
  const pushes = steps.flatMap((step) => step.pushed ?? [])
  for (const ref of pushedRefs) plan.keep(path, `${describeRef(ref)} was pushed, so it stays`)
  for (const ref of pushes) plan.keep(path, `the push to ${describeRef(ref)} cannot be taken back`)
  if (pushedRefs.length + pushes.length === 0 && steps.some(({ sent }) => sent)) {
    plan.keep(path, "a push cannot be taken back")
  }
  const filesOf = ({ call, index }: Step<RepositoryChange>) =>
    index.map(({ name }) => ({ call, path: Path.relative(site.root, repository.top + name) }))

  if (birth) {
    const isUnused = steps.length === own.length && unmade.length === 0 && standing.stash.length === 0 &&
      standing.index.size === 0 && [...standing.refs.keys()].every(isRemote) && now.elsewhere.size === 0
    if (isUnused) {
      plan.unsure.add(path)
      return { isRemoved: true, heldFiles: [] }
    }
    if (pushedRefs.length === 0) plan.leave(path, "the new repository has been used since", own)
    return { isRemoved: false, heldFiles: birth.commit.before ? filesOf(birth) : [] }
  }

  const failed = unmade.filter(({ reasons }) => reasons.length > 0)
  if (failed.length > 0) {
    plan.leave(path, [...new Set(failed.flatMap(({ reasons }) => reasons))].join("; "), failed.map(({ step }) => step))
  }
  const heldFiles = unmade.flatMap(({ headStays, step }) =>
    headStays && step.head.before !== step.head.after ? filesOf(step) : []
  )
  const current = standingOf(now)
  const change: RepositoryChange = {
    path,
    head: { before: now.head, after: standing.head },
    commit: { before: commitOf(now), after: commitOf(standing) },
    refs: swapsBetween(current.refs, standing.refs),
    index: swapsBetween(current.index, standing.index),
    files: swapsBetween(current.files, standing.files),
    stash: stashSwap(now.stash, standing.stash)
  }
  if (isEmpty(change)) return { isRemoved: false, heldFiles }

  if (scratch !== undefined && !(await isComplete(repository, change))) {
    for (const { pack } of steps) if (pack) await unpack(repository, pack).catch(() => undefined)
    if (!(await isComplete(repository, change))) {
      plan.leave(path, "git no longer has all the commits that it would go back to", steps)
      return { isRemoved: false, heldFiles }
    }
  }
  const pack = scratch === undefined
    ? undefined
    : await packUnreachable(repository, change, standing.refs.values(), scratch)
  plan.repositories.push({ ...change, pack })
  if (steps.some(({ isObserved }) => isObserved)) plan.unsure.add(path)
  return { isRemoved: false, heldFiles }
}
