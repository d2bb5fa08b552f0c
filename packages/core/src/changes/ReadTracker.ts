/** What one agent has seen of each file, so that it never replaces content it has not seen. */
import { Context, Layer } from "effect"
import type { ChangeSet } from "./ChangeSet.ts"
import { fingerprint } from "./fingerprint.ts"

/** Paths are resolved ones, under `root`. Each agent needs a tracker of its own. */
export class ReadTracker extends Context.Service<ReadTracker, {
  noteRead(root: string, path: string, fingerprint: string): void
  /** An agent's own writes count as reads, and what it knew of a moved file moves along. */
  noteChanges(root: string, changes: ChangeSet): void
  check(root: string, path: string, bytes: Uint8Array): "current" | "unread" | "changed"
}>()("@mortise/core/ReadTracker") {
  static readonly layer = Layer.sync(ReadTracker, () => {
    const seen = new Map<string, string>()
    return ReadTracker.of({
      noteRead: (root, path, print) => void seen.set(`${root}/${path}`, print),
      noteChanges(root, changes) {
        for (const change of changes) {
          const to = `${root}/${change.path}`
          if (change.type === "write") seen.set(to, fingerprint(change.after))
          if (change.type !== "move") continue
          const from = `${root}/${change.from}`
          for (const [key, print] of Array.from(seen)) {
            if (key === from || key.startsWith(`${from}/`)) seen.set(to + key.slice(from.length), print)
          }
        }
      },
      check(root, path, bytes) {
        const known = seen.get(`${root}/${path}`)
        return known === undefined ? "unread" : known === fingerprint(bytes) ? "current" : "changed"
      }
    })
  })
}
