import type { EventOf } from "@mortise/core"

/** What the model is told of a revert. */
export const revertNotice = ({ removed, restored, takenBack }: EventOf<"revert">): string => {
  const state = takenBack ? "has this session's changes again" : "is as it was before this session changed it"
  return [
    takenBack ? "The user took back a revert." : "The user reverted a change of yours. Do not redo it unless asked.",
    ...restored.map((path) => `${path} ${state}. Read it again before you edit it.`),
    ...removed.map((path) => `${path} is removed.`)
  ].join("\n")
}
