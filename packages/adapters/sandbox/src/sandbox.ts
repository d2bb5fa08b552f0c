/** The `Sandbox` service: commands run through whichever layer works here, or through none. */
import { Clearance, clip, Sandbox, type SandboxStatus, SessionLog } from "@mortise/core"
import { Data, Effect, Layer, Result, Scope } from "effect"
import type { makeConfinement } from "./confinement.ts"
import { makeHost } from "./host/host.ts"
import type { Chosen } from "./layers/Confiner.ts"
import type { Network } from "./network/Network.ts"
import type { SandboxOptions } from "./options.ts"
import type { ProgramPlace } from "./programs.ts"

/** The sandbox is required, and this host has none. */
export class SandboxUnavailable extends Data.TaggedError("SandboxUnavailable")<{ readonly message: string }> {}

export const layerSandbox = (given: SandboxOptions): Layer.Layer<Sandbox, SandboxUnavailable, SessionLog> =>
  Layer.effect(
    Sandbox,
    Effect.gen(function*() {
      // Each read of `process.env` is a call into the system.
      const options = { ...given, env: { ...given.env } }
      const { mode = "auto" } = options
      const log = yield* SessionLog
      const host = yield* makeHost(options)
      const none = (detail: string): InForce => ({ status: { confined: false, layer: "none", detail } })

      const choose = Effect.gen(function*(): Effect.fn.Return<InForce, never, Scope.Scope> {
        if (mode === "off") return none("The sandbox is off.")
        const { chooseLayer } = yield* Effect.promise(() => import("./choose.ts"))
        const chosen = yield* Effect.result(chooseLayer(options, host))
        if (Result.isFailure(chosen)) return none(chosen.failure.message)
        const { found, name } = chosen.success
        if (Result.isFailure(found)) return none(`${name} cannot be used: ${found.failure}.`)
        const detail = `Writes are confined, credentials are hidden, and ${describeNetwork(options, found.success)}.`
        return { confiner: found.success, status: { confined: true, layer: name, detail } }
      })
      const warn = ({ status }: InForce) =>
        mode === "auto" && !status.confined
          ? log.append({ type: "warning", message: `Commands run without a sandbox. ${status.detail}` })
          : Effect.void
      let known = mode === "off" ? none("The sandbox is off.").status : undefined
      const remember = ({ status }: InForce) => Effect.sync(() => void (known = status))
      const inForce = yield* Effect.cached(
        choose.pipe(Effect.tap(remember), Effect.tap(warn), Scope.provide(yield* Effect.scope), Effect.uninterruptible)
      )

      if (mode === "on") {
        const { confined, detail } = (yield* inForce).status
        if (!confined) {
          return yield* new SandboxUnavailable({
            message: `The sandbox is on, and none is available. ${detail} To go without one, pass --sandbox off.`
          })
        }
      }

      let opened: Network | undefined
      yield* Effect.addFinalizer(() => Effect.sync(() => opened?.close()))
      const openNetwork = Effect.gen(function*() {
        const loopback = (yield* inForce).confiner?.loopback
        if (!loopback) return undefined
        const { makeNetwork } = yield* Effect.promise(() => import("./network/Network.ts"))
        opened = makeNetwork({ options, host, loopback, upstream: yield* options.proxy ?? Effect.undefined })
        return opened
      })
      const network = Effect.uninterruptible(yield* Effect.cached(openNetwork))

      let loaded: ReturnType<typeof makeConfinement> | undefined
      const load = Effect.gen(function*() {
        const { makeConfinement } = yield* Effect.promise(() => import("./confinement.ts"))
        const outside = yield* options.outside ?? Effect.succeed({ settings: [], commands: [] })
        loaded = makeConfinement({
          options,
          host,
          outside,
          network,
          warn: (message) => log.append({ type: "warning", message })
        })
        return loaded
      })
      const confinement = Effect.uninterruptible(yield* Effect.cached(load))
      const current = Effect.uninterruptible(inForce)
      // Before the first confined command there is nobody to vouch to.
      const vouchFor: Sandbox["Service"]["vouchFor"] = (write) => Effect.suspend(() => loaded?.vouchFor(write) ?? write)

      const loadUnconfined = Effect.promise(async () =>
        (await import("./secrets/unconfined.ts")).makeUnconfined(options, host)
      )
      const unconfined = Effect.uninterruptible(yield* Effect.cached(loadUnconfined))

      return Sandbox.of({
        status: Effect.map(current, ({ status }) => status),
        statusSoFar: () => known,
        diagnose: Effect.fnUntraced(function*(evidence) {
          const { confiner } = yield* current
          return confiner && (yield* confinement).diagnose(confiner, evidence)
        }),
        withheld: Effect.fnUntraced(function*(step) {
          const [{ confiner }, clearance] = [yield* current, yield* Clearance]
          if (!confiner) return (yield* unconfined).withheld(step, clearance)
          const { withheld } = yield* confinement
          return yield* Effect.promise(() => withheld(confiner, step, clearance))
        }),
        protections: (root, paths) => Effect.map(confinement, ({ protections }) => protections(root, paths)),
        vouchFor,
        servers: {
          list: Effect.suspend(() => opened?.servers?.list ?? Effect.succeed([])),
          connect: (port) => Effect.suspend(() => opened?.servers?.connect(port) ?? Effect.undefined)
        },
        run: Effect.fnUntraced(function*(command) {
          const { confiner } = yield* current
          if (confiner && !command.unsandboxed) return yield* (yield* confinement).run(confiner, command)
          const clearance = yield* Clearance
          const getsAll = command.unsandboxed === true || options.withholdsSecrets === false
          const running = getsAll ? host.run(command) : (yield* unconfined).run(command, clearance)
          return yield* !command.lasting && clearance.files !== "ordinary" ? vouchFor(running) : running
        })
      })
    })
  )

const describeNetwork = ({ allowedHosts = [], network }: SandboxOptions, { loopback }: Chosen) => {
  if (network) return "the network is on"
  if (!loopback || (network === false && allowedHosts.length === 0)) return "the network is off"
  const listed = allowedHosts.length > 0 ? clip(allowedHosts.join(", "), 200) : ""
  if (network === false) return `the network is a proxy to ${listed}`
  return `the network is a proxy that asks the user about each new host${listed && ` other than ${listed}`}`
}

interface InForce {
  readonly status: SandboxStatus
  readonly confiner?: Chosen
}

/** Gives a test for the absolute paths that a command which only reads would find hidden. */
export const hiddenPaths = (options: SandboxOptions): Effect.Effect<(path: string) => boolean> =>
  Effect.promise(async () => {
    const access = (await import("./rules/rules.ts")).readingAccess(options)
    return (path) => access.to(path) === "hide"
  })

/** The files in the root that this shell text takes its own code from, as far as that shows without running it. */
export const sourcesOf = (script: string, cwd: string, place: ProgramPlace): Effect.Effect<ReadonlyArray<string>> =>
  Effect.promise(async () => (await import("./guards/guards.ts")).sourcesOf(script, cwd, place))
