/** Whether sessions could work on this machine, so that a worker does not take them only to fail them. */
import { describeNoPrice } from "@mortise/agent"
import { readEffort, Sandbox, SettingsError } from "@mortise/core"
import { layerTools, openModel } from "@mortise/sdk"
import { Effect, Result } from "effect"
import * as Fs from "node:fs"
import * as Os from "node:os"
import * as Path from "node:path"
import type { SessionSettings } from "../sessions/rows.ts"
import { agentOptions } from "./agentOptions.ts"
import type { WorkerOptions } from "./Worker.ts"

type Machine = Omit<WorkerOptions, "slots">

const trialOptions = Effect.fnUntraced(
  function*(machine: Machine, settings: SessionSettings, batch: string | null = null) {
    const root = yield* Effect.acquireRelease(
      Effect.sync(() => Fs.realpathSync(Fs.mkdtempSync(Path.join(Os.tmpdir(), "mortise-trial-")))),
      (folder) => Effect.sync(() => Fs.rmSync(folder, { recursive: true, force: true }))
    )
    return yield* agentOptions(machine, { batch, settings }, root)
  }
)

export const checkSandbox = Effect.fnUntraced(function*(machine: Machine) {
  const { cwd, env, home, openPaths, sandbox } = yield* trialOptions(machine, {})
  // Under "on", the failure would advise to turn it off, which a worker cannot.
  const tools = layerTools({ cwd, env, home, openPaths, sandbox: { ...sandbox, mode: "auto" } })
  const { confined, detail } = yield* Effect.provide(Sandbox.use(({ status }) => status), tools)
  if (!confined) return yield* new SettingsError({ message: `A worker runs commands only in the sandbox. ${detail}` })
}, Effect.scoped)

/** What a session gets here unless it chooses. */
export const defaultsOf = Effect.fnUntraced(function*(machine: Machine) {
  const { defaultEffort, effort = defaultEffort, model, profile } = yield* trialOptions(machine, {})
  return {
    model: typeof model === "string" ? model : null,
    effort: Result.getOrElse(readEffort(effort ?? "auto"), () => "auto" as const),
    profile,
    batchProfile: (yield* trialOptions(machine, {}, "any")).profile
  }
}, Effect.scoped)

/** False if no model is named. Fails if it has no key, or no price under a cost limit. */
export const checkModel = Effect.fnUntraced(function*(machine: Machine, settings: SessionSettings, budget?: number) {
  const options = yield* trialOptions(machine, settings)
  if (options.model === undefined) return false
  const { model } = yield* openModel(options, { model: options.model })
  const limit = budget ?? options.maxCost
  if (limit === undefined || (yield* model.prices ?? Effect.undefined)) return true
  return yield* new SettingsError({ message: describeNoPrice(model, limit) })
}, Effect.scoped)
