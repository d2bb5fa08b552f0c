export { announced } from "./announced.ts"
export { layerSnapshots } from "./layerSnapshots.ts"
export { openRecording, type Recording } from "./Recording.ts"
