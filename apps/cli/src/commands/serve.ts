/** `mortise serve`: the HTTP API and the web page, until a signal ends it. */
import { plural } from "@mortise/core"
import { Context, Effect, Layer } from "effect"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import { UsageError } from "../exit.ts"
import { database, optional, text } from "../flags.ts"
import { nextSignal } from "../nextSignal.ts"
import { showWarning } from "../output/progress.ts"
import { printProgress, printResult } from "../output/terminal.ts"
import { root } from "./root.ts"
import { settings } from "./settings.ts"

const TOKEN = "MORTISE_SERVER_TOKEN"

const list = (name: string, metavar: string, description: string) =>
  text(name, metavar).pipe(
    Flag.withDescription(description),
    Flag.atLeast(0),
    Flag.map((given) => given.join().split(/[\s,]+/).filter(Boolean))
  )

const flags = {
  port: optional(
    Flag.Int("port").pipe(
      Flag.withMetavar("N"),
      Flag.filter((port) => port >= 0 && port <= 65_535, () => "a port from 0 to 65535")
    ),
    "0 takes any free one (default: 4747, or any if that is taken)"
  ),
  host: optional(text("host", "ADDRESS"), "The address to listen on (default: 127.0.0.1)"),
  allowHost: list("allow-host", "NAME,…", "Other names that clients reach the server by"),
  database,
  allowRepository: list("allow-repository", "PREFIX,…", "With a database: where members' repositories may lie"),
  resumeRuns: Flag.Boolean("resume-runs").pipe(
    Flag.withDescription("Go on with the runs that the last stop or a crash cut off"),
    Flag.withDefault(false)
  )
}
export type ServeFlags = Command.Command.Config.Infer<typeof flags>

export const serve = Command.make(
  "serve",
  flags,
  Effect.fnUntraced(
    function*(given) {
      if (given.database !== undefined || process.env["MORTISE_DATABASE"]?.trim()) {
        const { serveFleet } = yield* Effect.promise(() => import("../fleet/serveFleet.ts"))
        return yield* serveFleet({ ...yield* root, ...given })
      }
      const { allowHost: allowedHosts, allowRepository, host, port, resumeRuns } = given
      if (allowRepository.length > 0) return yield* new UsageError({ message: "--allow-repository needs --database." })
      const token = process.env[TOKEN]?.trim() || undefined
      // No program that this one starts may inherit it.
      delete process.env[TOKEN]
      const { layerServer, Server } = yield* Effect.promise(() => import("@mortise/server"))
      const built = Layer.build(layerServer({ agent: yield* settings, host, port, token, allowedHosts }))
      const server = Context.get(yield* Effect.mapError(built, ({ message }) => new UsageError({ message })), Server)

      const stopped = nextSignal()
      // A token that the user keeps does not belong in a service's log.
      printResult(`${server.url}/${token === undefined ? `#token=${server.token}` : ""}\n`)
      printProgress(
        token === undefined
          ? `Token: ${server.token}\nOpen the address in a browser, or send "Authorization: Bearer TOKEN".\n`
          : `The token is that in ${TOKEN}. In a browser, add #token=TOKEN to the address.\n`
      )
      for (const message of server.warnings) showWarning({ type: "warning", message })
      if (resumeRuns) {
        const ids = yield* Effect.mapError(server.resumeRuns, ({ message }) => new UsageError({ message }))
        printProgress(`Resumed ${plural(ids.length, "run")}.\n`)
      }
      yield* Effect.promise(() => stopped)
    },
    Effect.scoped
  )
).pipe(Command.withDescription("Serve the HTTP API and the web page for this folder, or for a fleet"))
