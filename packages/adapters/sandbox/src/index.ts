export { layerNoSandbox, type NoSandboxOptions } from "./noSandbox.ts"
