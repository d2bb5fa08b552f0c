export { type Commands, type Library, type LibraryOptions, loadCommands, loadLibrary } from "./loadLibrary.ts"
export type { UserCommand } from "./toCommand.ts"
