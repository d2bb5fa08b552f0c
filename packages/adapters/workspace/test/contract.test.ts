import { describe, it } from "@effect/vitest"
import { workspaceContract } from "@mortise/testing"
import { Effect } from "effect"
import { LAYERS } from "./fixture.ts"

describe.each(Object.keys(LAYERS))("the %s workspace", (kind) => {
  it.effect.each(workspaceContract)("$name", ({ check, files }) => Effect.provide(check, LAYERS[kind](files)))
})
