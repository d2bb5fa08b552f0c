export { gitTools } from "./gitTools.ts"
export { changedSince } from "./read/changedSince.ts"
export { createWorktree, removeWorktree } from "./write/worktrees.ts"
