export { type DiskWorkspaceOptions, layerDiskWorkspace } from "./diskWorkspace.ts"
