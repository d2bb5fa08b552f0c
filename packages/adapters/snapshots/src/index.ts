export { layerSnapshots } from "./layerSnapshots.ts"
