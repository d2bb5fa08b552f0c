export { team } from "./team.ts"
export { type Changes, type Item, type Line, type Page, TeamStore } from "./TeamStore.ts"
export { teamTools } from "./teamTools.ts"
