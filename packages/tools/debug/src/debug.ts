import { Host, onFirstUse, type Part, Setting } from "@mortise/core"
import { Effect, Layer } from "effect"
import { Debuggers } from "./Debuggers.ts"
import { debugTools } from "./debugTools.ts"
import { DebugSettings } from "./settings.ts"

const settings = { debug: DebugSettings }

/** The `debug_*` tools. A debugger runs in the sandbox, and its programs are looked for on the disk. */
export const debug = () =>
  ({
    name: "debug",
    settings,
    layer: layerDebuggers,
    tools: Host.useSync(({ isOnDisk, sandbox }) => (sandbox && isOnDisk ? debugTools : []))
  }) satisfies Part

const load = Effect.gen(function*() {
  const { makeDebuggers } = yield* Effect.promise(() => import("./node/debuggers.ts"))
  return yield* makeDebuggers((yield* Setting.read(settings)).debug)
})

const layerDebuggers = Layer.effect(
  Debuggers,
  Effect.map(onFirstUse(load), (loaded) =>
    Debuggers.of({
      start: (launch) => Effect.flatMap(loaded, (debuggers) => debuggers.start(launch)),
      current: Effect.flatMap(loaded, (debuggers) => debuggers.current)
    }))
)
