import type { Store } from "./store/Store.ts"

/** One project, and what recording or restoring it needs. */
export interface Site {
  /** It ends in "/". */
  readonly root: string
  /** The folders besides the root whose changes are recorded. Each ends in "/", and one may hold the root. */
  readonly folders?: ReadonlyArray<string>
  /** If `root` is one of those: the project's own root, which is followed even if git ignores it. */
  readonly project?: string
  /** The state folder. */
  readonly home: string
  readonly store: Store
  /** The git program, if there is one that no command can have replaced. */
  readonly git: string | undefined
  /** Whether a repository is followed only while all of it lies in the root. */
  readonly isConfined?: boolean | undefined
  /** If `root` is a checkout that is followed only for the sake of a project within it: that project's root. */
  readonly around?: string
}
