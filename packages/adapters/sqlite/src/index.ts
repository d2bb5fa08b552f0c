export { layerMemoryStore } from "./layerMemoryStore.ts"
