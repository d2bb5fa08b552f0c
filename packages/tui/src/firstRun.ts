/** What is asked before the first prompt, and only if it must be: trust in the folder's settings, and a provider. */
import type { LoadedSettings } from "@mortise/config"
import { checkProvider, type OfferedModel, PROVIDERS, saveSetup } from "@mortise/sdk"
import { Effect, Result } from "effect"
import { askText } from "./dialogs.ts"
import { formatTokens } from "./Status.ts"
import type { Ui } from "./Ui.ts"

/** Gives undefined if the user wants to leave. */
export const askForTrust = async (
  ui: Ui,
  { needTrust, trust }: LoadedSettings
): Promise<boolean | undefined> => {
  ui.say(
    `This folder has settings or extensions of its own, in .mortise or .mcp.json, which could loosen the policy, name a server or start programs: ${
      needTrust.join(", ")
    }.`
  )
  const trusted = await ui.pick("Do you trust them?", [
    { key: "n", label: "No, ignore them", value: false },
    { key: "y", label: "Yes, trust this folder", value: true }
  ])
  if (trusted) await Effect.runPromise(trust())
  return trusted
}

/** Nothing is saved until the provider has accepted the key. Gives undefined if the user backs out. */
export const setUpProvider = async (
  ui: Ui
): Promise<{ readonly model: string; readonly baseUrl?: string } | undefined> => {
  for (;;) {
    const provider = await ui.pick(
      "Choose a provider",
      PROVIDERS.map((known, index) => ({
        key: `${index + 1}`,
        label: known.label,
        detail: isSet(known.keyVariable) ? `${known.keyVariable} is set` : undefined,
        value: known
      }))
    )
    if (!provider) return undefined
    const baseUrl = provider.needsUrl
      ? await ui.ask(askText("Its address", { hint: "http://localhost:8080/v1" }))
      : undefined
    if (provider.needsUrl && !baseUrl) continue

    const asksKey = provider.keyVariable !== undefined && !isSet(provider.keyVariable)
    const hint = provider.needsKey ? "stored where only you can read it" : "enter alone if it needs none"
    const apiKey = asksKey ? await ui.ask(askText("API key", { hint, mask: true })) : ""
    if (apiKey === undefined) continue

    const access = { ...(baseUrl && { baseUrl }), ...(apiKey && { apiKey }) }
    ui.say("Checking…", "dim")
    const checked = await Effect.runPromise(Effect.result(checkProvider({ provider: provider.name, ...access })))
    if (Result.isFailure(checked)) {
      ui.say(checked.failure.message, "bad")
      continue
    }
    const listed = await ui.pick("Choose a model", [
      ...checked.success.map(modelChoice),
      { label: "Another name…", value: "" }
    ])
    const typed = listed === "" ? await ui.ask(askText("The model's name")) : undefined
    const model = typed ? `${provider.name}/${typed}` : listed
    if (!model) continue
    await Effect.runPromise(saveSetup({}, { model, ...access }))
    ui.say(`Saved ${model} as your model.`, "good")
    return { model, ...(baseUrl && { baseUrl }) }
  }
}

const isSet = (variable: string | undefined) => variable !== undefined && Boolean(process.env[variable]?.trim())

export const modelChoice = ({ contextWindow, id }: OfferedModel) => ({
  label: id,
  detail: contextWindow ? formatTokens(contextWindow) : undefined,
  value: id
})
