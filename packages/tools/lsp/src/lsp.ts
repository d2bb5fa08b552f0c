import { Host, onFirstUse, type Part, Setting } from "@mortise/core"
import { feedbackSetting, whenFeedbackIsOn } from "@mortise/tools-code"
import { Effect, Layer } from "effect"
import { makeLspFeedback } from "./feedback.ts"
import { LanguageServers, type ServerPool } from "./LanguageServers.ts"
import { lspTools } from "./lspTool.ts"
import { LspSettings } from "./settings.ts"

const settings = { lsp: LspSettings, ...feedbackSetting }

/** The `lsp` tool, and the errors that a running server sees a change cause. Servers run in the sandbox, over the disk. */
export const lsp = () =>
  ({
    name: "lsp",
    settings,
    layer: layerLanguageServers,
    tools: Host.useSync(({ isOnDisk, sandbox }) => (sandbox && isOnDisk ? lspTools : [])),
    stages: { review: whenFeedbackIsOn(makeLspFeedback) }
  }) satisfies Part

const layerLanguageServers = Layer.effect(
  LanguageServers,
  Effect.gen(function*() {
    const { lsp: given = {} } = yield* Setting.read(settings)
    let pool: ServerPool | undefined
    const open = yield* onFirstUse(Effect.gen(function*() {
      const { makeServerPool } = yield* Effect.promise(() => import("./node/pool.ts"))
      pool = yield* makeServerPool(given)
      return pool
    }))
    return { open, opened: () => pool, feedbackMs: given.feedbackMs ?? 3000 }
  })
)
