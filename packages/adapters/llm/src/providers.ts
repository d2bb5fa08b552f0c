/** From "provider/name" and the environment to an endpoint. It sends nothing. */
import { nearest } from "@mortise/core"
import { Data, Redacted, Result } from "effect"

type Environment = Readonly<Record<string, string | undefined>>

interface Provider {
  readonly label: string
  readonly protocol: Endpoint["protocol"]
  readonly baseUrl?: string
  readonly keyVariable?: string
  /** Added to a base URL that has no version, as the provider's own clients take it without one. */
  readonly version?: string
}

const KNOWN = new Map<string, Provider>([
  ["anthropic", {
    label: "Anthropic",
    protocol: "anthropic",
    baseUrl: "https://api.anthropic.com",
    version: "v1",
    keyVariable: "ANTHROPIC_API_KEY"
  }],
  ["openai", {
    label: "OpenAI",
    protocol: "responses",
    baseUrl: "https://api.openai.com/v1",
    keyVariable: "OPENAI_API_KEY"
  }],
  ["google", {
    label: "Google Gemini",
    protocol: "gemini",
    baseUrl: "https://generativelanguage.googleapis.com",
    version: "v1beta",
    keyVariable: "GEMINI_API_KEY"
  }],
  ["deepseek", {
    label: "DeepSeek",
    protocol: "chat",
    baseUrl: "https://api.deepseek.com",
    keyVariable: "DEEPSEEK_API_KEY"
  }],
  ["openrouter", {
    label: "OpenRouter",
    protocol: "chat",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariable: "OPENROUTER_API_KEY"
  }],
  ["ollama", { label: "Ollama", protocol: "chat", baseUrl: "http://localhost:11434/v1" }],
  ["openai-compatible", { label: "Another OpenAI-compatible server", protocol: "chat", keyVariable: "MORTISE_API_KEY" }]
])

const isHosted = ({ baseUrl, keyVariable }: Provider) => baseUrl !== undefined && keyVariable !== undefined

export interface ProviderInfo {
  readonly name: string
  readonly label: string
  /** Absent if it takes no key. */
  readonly keyVariable?: string
  readonly needsKey: boolean
  readonly needsUrl: boolean
}

export const PROVIDERS: ReadonlyArray<ProviderInfo> = [...KNOWN].map(([name, provider]) => ({
  name,
  label: provider.label,
  ...(provider.keyVariable && { keyVariable: provider.keyVariable }),
  needsKey: isHosted(provider),
  needsUrl: provider.baseUrl === undefined
}))

const ANYWHERE = "*"
const savedFor = (keyVariable: string) => `${keyVariable}_SAVED_FOR`

/** The variables that supply a saved key. With an `address`, which is an endpoint's, no other endpoint gets the key. */
export const savedKeyVariables = (keyVariable: string, key: string, address = ANYWHERE): Environment => ({
  [keyVariable]: key,
  [savedFor(keyVariable)]: address
})

/** Every variable that may hold a provider's key, or its address. Commands do not get them. */
export const PROVIDER_KEYS: ReadonlyArray<string> = PROVIDERS.flatMap(({ keyVariable }) =>
  keyVariable ? [keyVariable, savedFor(keyVariable)] : []
)

export interface ModelSpec {
  /** "PROVIDER/NAME". The name may hold more slashes. */
  readonly model: string
  readonly baseUrl?: string | undefined
  /** Taken from the provider's variable unless given. */
  readonly apiKey?: string | undefined
}

export interface Endpoint {
  readonly provider: string
  readonly protocol: "chat" | "responses" | "anthropic" | "gemini"
  /** A service that needs a key and has a price list. */
  readonly isHosted: boolean
  readonly model: string
  readonly baseUrl: URL
  readonly apiKey: Redacted.Redacted | undefined
  /** Where the key is from, or belongs. Named in the message when the key is refused. */
  readonly keyVariable: string | undefined
}

export class ModelSetupError extends Data.TaggedError("ModelSetupError")<{ readonly message: string }> {}

export const resolveEndpoint = (
  spec: ModelSpec,
  env: Environment
): Result.Result<Endpoint, ModelSetupError> => {
  const refuse = (message: string) => Result.fail(new ModelSetupError({ message }))
  const names = [...KNOWN.keys()]
  const [, written, model] = /^([^/]+)\/(.+)$/.exec(spec.model.trim()) ?? []
  if (written === undefined || model === undefined) {
    return refuse(`The model "${spec.model}" is not of the form PROVIDER/NAME. The providers are ${names.join(", ")}.`)
  }
  const name = written.toLowerCase()
  const provider = KNOWN.get(name)
  if (!provider) {
    const meant = MAKERS.get(name) ?? nearest(name, names, 1).join()
    return refuse(
      `Unknown provider "${written}". Did you mean ${meant}? The providers are ${names.join(", ")}.`
    )
  }

  const address = spec.baseUrl?.trim() || provider.baseUrl
  if (address === undefined) return refuse(`${name} needs a base URL, such as --base-url http://localhost:8080/v1.`)
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    return refuse(`The base URL "${address}" is not an http:// or https:// URL, such as http://localhost:8080/v1.`)
  }
  const baseUrl = new URL(address)
  const { keyVariable, protocol, version } = provider
  const path = baseUrl.pathname.replace(/(\/(chat\/completions|responses|messages))?\/*$/, "")
  baseUrl.pathname = version === undefined || /\/v\d\w*(\/|$)/.test(path) ? path : `${path}/${version}`

  const saved = spec.apiKey === undefined && keyVariable ? env[savedFor(keyVariable)] : undefined
  const isForOther = saved !== undefined && saved !== ANYWHERE && saved !== baseUrl.href
  const key = isForOther ? undefined : (spec.apiKey ?? (keyVariable && env[keyVariable]))?.trim()
  if (!key && isHosted(provider)) return refuse(`${name} needs an API key. Set ${keyVariable}.`)
  if (key && /[^ -~]/.test(key)) {
    return refuse(
      `The API key (${keyVariable ?? "apiKey"}) holds a line break or a character outside ASCII. Copy it again.`
    )
  }
  return Result.succeed({
    provider: name,
    protocol,
    isHosted: isHosted(provider),
    model: protocol === "gemini" ? model.replace(/^models\//, "") : model,
    baseUrl,
    apiKey: key ? Redacted.make(key) : undefined,
    keyVariable: key && saved ? "credentials.json" : keyVariable
  })
}

/** The provider that `spec` names, and each service with a key in the environment. A local server is never assumed. */
export const configuredEndpoints = (
  spec: Omit<ModelSpec, "model"> & { readonly model?: string | undefined },
  env: Environment
): ReadonlyArray<{ readonly provider: string; readonly endpoint: Result.Result<Endpoint, ModelSetupError> }> => {
  const named = spec.model?.split("/")[0]?.trim().toLowerCase() || (spec.baseUrl ? "openai-compatible" : undefined)
  const keyed = [...KNOWN].filter(([, each]) => isHosted(each) && env[each.keyVariable ?? ""]?.trim())
  return [...new Set([...(named === undefined ? [] : [named]), ...keyed.map(([name]) => name)])].map((provider) => ({
    provider,
    endpoint: resolveEndpoint({ ...(provider === named && spec), model: `${provider}/any` }, env)
  }))
}

/** People often name the family of models in place of its provider. */
const MAKERS = new Map([["gemini", "google"], ["claude", "anthropic"]])
