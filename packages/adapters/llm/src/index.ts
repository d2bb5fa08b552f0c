export { type ChatOptions, layerChat } from "./chat/chatModel.ts"
export { listModels } from "./listModels.ts"
export { type Endpoint, ModelSetupError, type ModelSpec, PROVIDER_KEYS, resolveEndpoint } from "./providers.ts"
