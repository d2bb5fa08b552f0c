import type { Environment } from "@mortise/core"
import type { Settings } from "@mortise/sdk"
import { Context } from "effect"
import type { Lookout } from "./Lookout.ts"

export interface WorkerOptions {
  /** How many sessions it holds at once. */
  readonly slots: number
  /** Whose sessions it takes. The team's unless given. */
  readonly pool?: string | undefined
  /** Its state folder, which has the user's settings and keys, and the working copies. */
  readonly home: string
  readonly env: Environment
  /** The agent's flags. */
  readonly overrides?: Settings | undefined
  readonly stallTimeoutMs?: number | undefined
  readonly times?: Partial<Times> | undefined
  /** Receives a line when it takes a session, and when it parts with one. */
  readonly report?: ((message: string) => void) | undefined
}

export interface Times {
  /** How long it keeps a session that has nothing to do, in case more comes. */
  readonly idleMs: number
  /** How long it keeps one that waits for an answer. */
  readonly waitingMs: number
  /** How long a call may go on once the worker is told to stop. */
  readonly drainMs: number
}

export const TIMES: Times = { idleMs: 60_000, waitingMs: 20_000, drainMs: 20_000 }

/** What the holds of one worker share. */
export class Worker extends Context.Service<
  Worker,
  Omit<WorkerOptions, "times"> & {
    readonly name: string
    readonly times: Times
    readonly lookout: Lookout
    /** Whether every slot is taken, so that sessions may be waiting for one. */
    readonly isFull: () => boolean
  }
>()("@mortise/fleet/Worker") {}
