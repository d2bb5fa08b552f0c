export { gitTools } from "./gitTools.ts"
export { createWorktree, removeWorktree } from "./write/worktrees.ts"
