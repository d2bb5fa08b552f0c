/** What an undo, a redo or a recovery is going to do, and what it is going to leave. */
import type { Change } from "../files.ts"
import type { RepositoryChange } from "../git/RepositoryChange.ts"

/** A change that is to be made, with the record that it comes from. */
export type Step<A> = A & { readonly call: string; readonly isObserved?: boolean | undefined }

/** What the user has asked for. */
export interface Wishes {
  isKept(path: string): boolean
  isForced(path: string): boolean
}

export const NO_WISHES: Wishes = { isKept: () => false, isForced: () => false }

export class Plan {
  /** By path. Each `before` is what the path holds now. */
  readonly changes = new Map<string, Change>()
  readonly repositories: Array<RepositoryChange> = []
  readonly merged = new Set<string>()
  readonly unsure = new Set<string>()
  readonly conflicts = new Map<string, string>()
  readonly kept: Array<{ readonly path: string; readonly reason: string }> = []
  /** The steps that were not made, and can be tried again. */
  readonly left: Array<{ readonly call: string; readonly path: string }> = []

  /** Names `path` as a conflict, for the first reason that it is given. */
  leave(path: string, reason: string, steps: ReadonlyArray<{ readonly call: string; readonly path: string }>) {
    if (!this.conflicts.has(path)) this.conflicts.set(path, reason)
    for (const step of steps) this.left.push({ call: step.call, path: step.path })
  }

  keep(path: string, reason: string) {
    if (!this.kept.some((each) => each.path === path && each.reason === reason)) this.kept.push({ path, reason })
  }
}
