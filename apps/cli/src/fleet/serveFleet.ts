/** `mortise serve --database`. */
import { Database } from "@mortise/fleet"
import { FleetServer, layerFleetServer } from "@mortise/server/fleet"
import { Context, Effect, Layer } from "effect"
import type { ServeFlags } from "../commands/serve.ts"
import { overridesOf, type SettingFlags } from "../commands/settings.ts"
import { UsageError } from "../exit.ts"
import { nextSignal } from "../nextSignal.ts"
import { showWarning } from "../output/progress.ts"
import { printProgress, printResult } from "../output/terminal.ts"
import { needAddress } from "./flags.ts"

const report = (message: string) => printProgress(`${new Date().toISOString()} ${message}\n`)

export const serveFleet = Effect.fnUntraced(function*(flags: ServeFlags & SettingFlags) {
  const address = yield* needAddress(flags.database)
  if (flags.resumeRuns) {
    return yield* new UsageError({ message: "A fleet's workers resume runs by themselves. Leave out --resume-runs." })
  }
  if (Object.keys(yield* overridesOf(flags)).length > 0 || flags.addDir.length > 0) {
    return yield* new UsageError({
      message: 'A fleet\'s server runs no agent. Give the model and the other flags of the agent to "mortise worker".'
    })
  }
  const { allowHost: allowedHosts, allowRepository: allowedRepositories, host, port } = flags
  const layer = layerFleetServer({ host, port, allowedHosts, allowedRepositories, report }).pipe(
    Layer.provide(Database.layer({ address }))
  )
  const built = Effect.catchTag(Layer.build(layer), "ServerError", ({ message }) => new UsageError({ message }))
  const server = Context.get(yield* built, FleetServer)

  const stopped = nextSignal()
  printResult(`${server.url}/\n`)
  printProgress(`Serving the fleet at ${address.name}. Each user signs in with a token from "mortise users".\n`)
  for (const message of server.warnings) showWarning({ type: "warning", message })
  yield* Effect.promise(() => stopped)
})
