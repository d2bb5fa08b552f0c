export { layerSessionFiles } from "./sessionFiles.ts"
