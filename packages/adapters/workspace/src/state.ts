/** For the other adapters that keep files in the state folder. */
export { describeError, inHome } from "./fsErrors.ts"
export { isAlive, ownName } from "./owner.ts"
