export { findBrowser } from "./browser/launch.ts"
export { openBrowser } from "./openBrowser.ts"
