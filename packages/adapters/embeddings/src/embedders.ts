export { endpointEmbedder } from "./endpoint.ts"
export { openLocalEmbedder } from "./local.ts"
