import { orUndefined, type TrackedCall } from "@mortise/core"
import { toBytes } from "../files.ts"
import { LIMITS } from "../limits.ts"
import { foresee } from "../named.ts"
import { announce } from "./activity.ts"

/** Changes whose outcome cannot be foreseen are announced as a command is. */
export const announceCall = (
  home: string,
  folder: string,
  { changes, command, session }: Omit<TrackedCall, "position">
) => {
  const root = toBytes(folder.endsWith("/") ? folder : `${folder}/`)
  const intended = changes && orUndefined(() => foresee(root, changes, LIMITS.memoryBytes).intended)
  return announce(home, { session, root, command, changes: intended })
}
