import { layerMemoryWorkspace, makeTempFolder } from "@mortise/testing"
import { Effect, Layer } from "effect"
import { layerDiskWorkspace } from "../src/index.ts"

export const tempFolder = (files) =>
  Effect.acquireRelease(Effect.sync(() => makeTempFolder(files)), (folder) => Effect.sync(() => folder.remove()))

export const LAYERS = {
  memory: layerMemoryWorkspace,
  disk: (files) => Layer.unwrap(Effect.map(tempFolder(files), layerDiskWorkspace))
}
