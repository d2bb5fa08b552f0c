export { type ChatOptions, layerProvider } from "./layerProvider.ts"
export { describeModels, listModels, type OfferedModel } from "./listModels.ts"
export {
  configuredEndpoints,
  type Endpoint,
  ModelSetupError,
  type ModelSpec,
  PROVIDER_KEYS,
  resolveEndpoint
} from "./providers.ts"
