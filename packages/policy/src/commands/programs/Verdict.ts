/** What is known about one run of a program, from its arguments alone. */
import type { GitWork } from "@mortise/core"
import type { Argument } from "../Argument.ts"
import type { CommandPart, Intent } from "../Classification.ts"

export interface Verdict {
  readonly intent: Intent
  readonly reason: string
  /** The arguments that name files. */
  readonly files?: ReadonlyArray<Argument>
  /** It shows the names or sizes of those files, and nothing of what is in them. */
  readonly namesOnly?: boolean
  /** Folders that it moves to, in order, before it opens them. */
  readonly folders?: ReadonlyArray<Argument>
  /** How many opening words an approval may be remembered by. Absent for none. */
  readonly prefixLength?: number | undefined
  readonly purpose?: CommandPart["purpose"] | undefined
  readonly isPlain?: boolean
  readonly writesGit?: GitWork | undefined
  /** A concern that needs no look at the workspace. */
  readonly concern?: string | undefined
  /** The secret variables that this concern is about, where it is not about all. */
  readonly variables?: ReadonlyArray<string>
}

export type Rule = (name: string, args: ReadonlyArray<Argument>) => Verdict

export const reads = (name: string, files: ReadonlyArray<Argument> = [], namesOnly = false): Verdict => ({
  intent: "read",
  reason: `${name} only reads`,
  files,
  namesOnly,
  prefixLength: 1
})
export const unknown = (reason: string): Verdict => ({ intent: "unknown", reason })
export const destructive = (reason: string): Verdict => ({ intent: "destructive", reason })
export const blocked = (reason: string): Verdict => ({ intent: "blocked", reason })

export const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/))

/** A table whose keys are lists of names. Unlike an object, it has no entry for `constructor`. */
export const table = <A>(rows: Readonly<Record<string, A>>): ReadonlyMap<string, A> =>
  new Map(Object.entries(rows).flatMap(([keys, value]) => keys.split(/\s+/).map((key) => [key, value] as const)))
