import { Dispatcher, ReadTracker, Registry, SessionLog, Tool } from "@mortise/core"
import { layerMemoryWorkspace } from "@mortise/testing"
import { Effect, Layer, Schema } from "effect"

export const tool = (name, run, { readOnly = true, tier = "core", ...rest } = {}) =>
  Tool.make({
    name,
    description: name,
    tier,
    readOnly,
    input: Schema.Struct({ n: Schema.optionalKey(Schema.Int) }),
    run,
    ...rest
  })

/** The call path over a workspace in memory. */
export const callPath = (tools, { files, middleware } = {}) =>
  Dispatcher.layer(middleware).pipe(
    Layer.provideMerge(Registry.layer(tools)),
    Layer.provideMerge([layerMemoryWorkspace(files), SessionLog.layerMemory, ReadTracker.layer])
  )

export const logged = (type) =>
  Effect.map(SessionLog.use((log) => log.read()), (events) => events.filter((event) => !type || event.type === type))
