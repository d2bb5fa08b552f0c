import { Context } from "effect"
import type { SessionLog } from "../session/SessionLog.ts"

/** Where an agent stands among those of its session. */
export interface Lineage {
  /** 0 for the agent that the user talks to, 1 for its sub-agents, and so on. */
  readonly depth: number
  /** For a sub-agent, the log of the agent that the user talks to. */
  readonly lead?: SessionLog["Service"] | undefined
  /** It has a workspace apart from the session's, so undo leaves its changes alone. */
  readonly worksApart: boolean
}

export const Lineage = Context.Reference<Lineage>("@mortise/core/Lineage", {
  defaultValue: () => ({ depth: 0, worksApart: false })
})
