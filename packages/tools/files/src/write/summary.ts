import type { ChangeSet } from "@mortise/core"
import { fitLines } from "../listing.ts"

const MAX_BYTES = 10_000

/** One line for each file that a change set touches. */
export const summarize = (changes: ChangeSet): string => {
  const moved = new Set(changes.map((change) => change.type === "write" && change.from))
  const lines = changes.flatMap((change) => {
    switch (change.type) {
      case "delete":
        return moved.has(change.path)
          ? []
          : `Deleted ${change.path}${
            change.entries.length > 1 ? ` and the ${change.entries.length - 1} entries in it` : ""
          }`
      case "mkdir":
        return `Created ${change.path}/`
      case "move":
      case "write":
        if (change.from !== undefined) return `Moved ${change.from} to ${change.path}`
        return `${change.type === "write" && change.before ? "Edited" : "Created"} ${change.path}`
    }
  })
  return fitLines(lines, MAX_BYTES, (left) => `and ${left} more`) || "No file needed changing."
}
