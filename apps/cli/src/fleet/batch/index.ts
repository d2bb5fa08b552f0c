export { cancel, push, remove, retry } from "./control.ts"
export { diff, show, status } from "./inspect.ts"
export { run } from "./run.ts"
