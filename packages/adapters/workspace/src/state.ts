/** For the other adapters that keep files in the state folder, or write the project's. */
export type { FilePath } from "./attributes.ts"
export { describeError, inHome } from "./fsErrors.ts"
export { lockFiles } from "./lock.ts"
export { isAlive, ownName } from "./owner.ts"
export { replaceFile, resumeReplace } from "./replaceFile.ts"
