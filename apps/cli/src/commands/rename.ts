/** `mortise graph rename`. It is a session of its own, with that one turn. */
import { type FileDiff, Model, type ToolResult } from "@mortise/core"
import { renameCaller } from "@mortise/frontend"
import { Agent, layerAgent } from "@mortise/sdk"
import { Effect, Layer } from "effect"
import { ExitStatus, Reported } from "../exit.ts"
import { follow } from "../output/formats.ts"
import { showWarning } from "../output/progress.ts"
import { printJson, printProgress, printResult } from "../output/terminal.ts"
import { settings } from "./settings.ts"

interface Flags {
  readonly symbol: string
  readonly newName: string
  readonly json: boolean
}

export const renameSymbol = Effect.fnUntraced(function*(flags: Flags) {
  const options = yield* settings
  const { after = [], before = [] } = options.hooks ?? {}
  const layer = layerAgent({
    ...options,
    model: Layer.succeed(Model, renameCaller({ ...flags, id: "rename" })),
    // What serves a conversation has no part in this.
    hooks: { before, after },
    mcpServers: undefined,
    fallbackModel: undefined,
    maxCost: undefined,
    maxSteps: undefined,
    feedback: false,
    // Typing the command is the user's approval.
    approve: () => ({ type: "once" })
  })
  let files: ReadonlyArray<FileDiff> = []
  let result: ToolResult = { isError: true, content: "The rename was not run." }
  yield* Effect.gen(function*() {
    yield* follow((event) => {
      if (event.type === "preview") files = event.files
      if (event.type === "tool_result") result = event
      showWarning(event)
    })
    yield* (yield* Agent).run(`Rename ${flags.symbol} to ${flags.newName}`)
  }).pipe(Effect.scoped, Effect.provide(layer))

  const { content, isError } = result
  if (flags.json) printJson({ isError, content, files: isError ? [] : files })
  else if (isError) printProgress(`mortise: ${content}\n`)
  else printResult(`${content}\n`)
  if (isError) return yield* new Reported({ status: ExitStatus.failed })
})
