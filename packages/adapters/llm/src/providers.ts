/** From "provider/name" and the environment to an endpoint. It sends nothing. */
import { nearest } from "@mortise/core"
import { Data, Redacted, Result } from "effect"

interface Provider {
  readonly baseUrl?: string
  readonly keyVariable?: string
  readonly needsKey?: true
}

const PROVIDERS = new Map<string, Provider>([
  ["openai-compatible", { keyVariable: "MORTISE_API_KEY" }],
  ["deepseek", { baseUrl: "https://api.deepseek.com", keyVariable: "DEEPSEEK_API_KEY", needsKey: true }],
  ["openrouter", { baseUrl: "https://openrouter.ai/api/v1", keyVariable: "OPENROUTER_API_KEY", needsKey: true }],
  ["ollama", { baseUrl: "http://localhost:11434/v1" }]
])

/** Providers whose own protocols have no adapter, and the variables in which their keys are usually kept. */
const OTHER_PROTOCOLS = new Map([
  ["openai", "OPENAI_API_KEY"],
  ["anthropic", "ANTHROPIC_API_KEY"],
  ["google", "GEMINI_API_KEY"]
])

/** Every variable that may hold a provider's key. Commands do not get them. */
export const PROVIDER_KEYS: ReadonlyArray<string> = [
  ...[...PROVIDERS.values()].flatMap(({ keyVariable }) => keyVariable ?? []),
  ...OTHER_PROTOCOLS.values()
]

export interface ModelSpec {
  /** "PROVIDER/NAME". The name may hold more slashes. */
  readonly model: string
  readonly baseUrl?: string | undefined
  /** Taken from the provider's variable unless given. */
  readonly apiKey?: string | undefined
}

export interface Endpoint {
  readonly provider: string
  readonly model: string
  readonly baseUrl: URL
  readonly apiKey: Redacted.Redacted | undefined
  /** Named in the message when the key is refused. */
  readonly keyVariable: string | undefined
}

export class ModelSetupError extends Data.TaggedError("ModelSetupError")<{ readonly message: string }> {}

export const resolveEndpoint = (
  spec: ModelSpec,
  env: Readonly<Record<string, string | undefined>>
): Result.Result<Endpoint, ModelSetupError> => {
  const refuse = (message: string) => Result.fail(new ModelSetupError({ message }))
  const names = [...PROVIDERS.keys()]
  const [, written, model] = /^([^/]+)\/(.+)$/.exec(spec.model.trim()) ?? []
  if (written === undefined || model === undefined) {
    return refuse(`The model "${spec.model}" is not of the form PROVIDER/NAME. The providers are ${names.join(", ")}.`)
  }
  const name = written.toLowerCase()
  const provider = PROVIDERS.get(name)
  if (OTHER_PROTOCOLS.has(name)) {
    return refuse(
      `Mortise has no adapter for ${name}'s own protocol. Use openai-compatible/${model}, with the base URL of its ` +
        `Chat Completions endpoint and the key from ${OTHER_PROTOCOLS.get(name)} in MORTISE_API_KEY.`
    )
  }
  if (!provider) {
    return refuse(
      `Unknown provider "${written}". Did you mean ${nearest(name, names, 1).join()}? The providers are ${
        names.join(", ")
      }.`
    )
  }

  const address = spec.baseUrl?.trim() || provider.baseUrl
  if (address === undefined) return refuse(`${name} needs a base URL, such as --base-url http://localhost:8080/v1.`)
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    return refuse(`The base URL "${address}" is not an http:// or https:// URL, such as http://localhost:8080/v1.`)
  }
  const baseUrl = new URL(address)
  baseUrl.pathname = baseUrl.pathname.replace(/(\/chat\/completions)?\/*$/, "")

  const { keyVariable, needsKey } = provider
  const key = (spec.apiKey ?? (keyVariable && env[keyVariable]))?.trim()
  if (!key && needsKey) return refuse(`${name} needs an API key. Set ${keyVariable}.`)
  if (key && /[^ -~]/.test(key)) {
    return refuse(
      `The API key (${keyVariable ?? "apiKey"}) holds a line break or a character outside ASCII. Copy it again.`
    )
  }
  return Result.succeed({ provider: name, model, baseUrl, apiKey: key ? Redacted.make(key) : undefined, keyVariable })
}
