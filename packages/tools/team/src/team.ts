import type { Part } from "@mortise/core"
import type { Layer } from "effect"
import type { TeamStore } from "./TeamStore.ts"
import { teamTools } from "./teamTools.ts"

/** The tools that read stand-up notes into a store, and answer from them. */
export const team = <R>(store: Layer.Layer<TeamStore, never, R>) =>
  ({ name: "team", layer: store, tools: teamTools }) satisfies Part
