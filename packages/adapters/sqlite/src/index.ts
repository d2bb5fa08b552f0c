export { layerMemoryStore } from "./layerMemoryStore.ts"
export { openVectorStore } from "./openVectorStore.ts"
