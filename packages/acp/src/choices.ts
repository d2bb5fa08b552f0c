/** What an editor's user can choose in a session, as the protocol's config options: the mode, the model and the effort. */
import type { SessionConfigOption, SessionModeState } from "@agentclientprotocol/sdk"
import { providerOf } from "@mortise/config"
import { EFFORTS, nearest, providedModel, readEffort, type SessionLog } from "@mortise/core"
import { EFFORT_HINTS } from "@mortise/core/display"
import { type ActiveProfile, type Agent, type AgentOptions, offeredModels, openModel } from "@mortise/sdk"
import { Effect, Result, type Scope } from "effect"
import { refusal } from "./errors.ts"
import { modeOf, modesFor, profileOf } from "./modes.ts"

export type NamedOptions = AgentOptions & { readonly model: string }

interface Session {
  readonly agent: Agent["Service"]
  readonly log: SessionLog["Service"]
  readonly profile: ActiveProfile["Service"]
  /** What it acquires lasts as long as the session. */
  readonly run: <A, E>(effect: Effect.Effect<A, E, Scope.Scope>) => Promise<A>
}

export const makeChoices = (first: NamedOptions, { agent, log, profile, run }: Session) => {
  let options = first
  let model = first.model
  let listed: ReadonlyArray<string> = []

  const list = async () => {
    // An extension's provider has no list to ask for.
    const own = providedModel(options.parts ?? [], options.model) && { model: undefined, baseUrl: undefined }
    // A command for a key may ask for a password, which the opening of a session is no reason for.
    const isQuiet = (provider: string) =>
      provider === providerOf(options.model) ||
      !Object.entries(options.endpoints ?? {}).some(([name, entry]) =>
        providerOf(name) === provider && entry.keyCommand
      )
    const offers = await run(offeredModels({ ...options, ...own }, isQuiet))
    listed = offers.flatMap(({ models }) => models.map(({ id }) => id))
  }
  // It fails only if the session is closed meanwhile.
  let listing = list().catch(() => {})

  const modelNames = () => {
    const configured = [options.model, options.fallbackModel].filter((name) => typeof name === "string")
    return [...new Set([...configured, ...listed, model])]
  }

  const modes = modesFor(profile.current())
  const mode = () => modeOf(log.state().planning, profile.current())

  const setMode = async (id: string) => {
    if (!modes.some((each) => each.id === id)) {
      throw refusal("badRequest", `There is no mode "${id}". Use ${modes.map((each) => each.id).join(" or ")}.`)
    }
    const chosen = profileOf(id, profile.current())
    if (chosen) await run(profile.set(chosen))
    await run(agent.setPlanning(chosen === undefined))
  }

  const connect = async (name: string) => {
    agent.setModel((await run(openModel(options, { model: name }))).model)
    model = name
  }

  const setModel = async (name: string) => {
    if (!modelNames().includes(name)) await listing
    if (modelNames().includes(name)) return connect(name)
    throw refusal(
      "badRequest",
      `The model "${name}" is not on offer. The nearest is ${nearest(name, modelNames(), 1).join()}.`
    )
  }

  const setEffort = async (name: string) => {
    const effort = readEffort(name)
    if (Result.isFailure(effort)) throw refusal("badRequest", `The effort ${effort.failure}`)
    await run(agent.setEffort(effort.success))
  }

  const setters = new Map([["mode", setMode], ["model", setModel], ["effort", setEffort]])

  return {
    /** Settles once the providers have said what they offer. */
    listed: () => listing,
    modes: (): SessionModeState => ({ currentModeId: mode(), availableModes: modes }),
    /** An editor that shows these leaves out the session's modes, so the mode is among them. */
    all: (): Array<SessionConfigOption> => [
      {
        id: "mode",
        name: "Mode",
        category: "mode",
        type: "select",
        currentValue: mode(),
        options: modes.map(({ id, ...shown }) => ({ value: id, ...shown }))
      },
      {
        id: "model",
        name: "Model",
        category: "model",
        type: "select",
        currentValue: model,
        options: modelNames().map((name) => ({ value: name, name }))
      },
      {
        id: "effort",
        name: "Effort",
        category: "thought_level",
        type: "select",
        currentValue: agent.effort(),
        options: EFFORTS.map((value) => ({ value, name: `Effort: ${value}`, description: EFFORT_HINTS[value] }))
      }
    ],
    async set(id: string, value: string) {
      const set = setters.get(id)
      if (!set) throw refusal("badRequest", `There is no option "${id}". Use ${[...setters.keys()].join(", ")}.`)
      await set(value)
    },
    /** Takes up the key that the user has saved since, and the model too if they chose another then. */
    async renew(next: NamedOptions) {
      const name = next.model === options.model ? model : next.model
      options = next
      await connect(name)
      listing = list().catch(() => {})
    }
  }
}
