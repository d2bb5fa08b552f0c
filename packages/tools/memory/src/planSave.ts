/** What saving a draft means, whatever the store. */
import type { Draft, Memory, Saved } from "./MemoryStore.ts"

/** Two memories with one key have the same content. Letter case counts, as it does in code. */
export const contentKey = (content: string): string => storable(content).normalize().replace(/\s+/g, " ")

/** The store then writes `memory` under its id, unless the outcome is "known". */
export const planSave = (
  draft: Draft,
  store: {
    readonly byId: (id: string) => Memory | undefined
    readonly byKey: (key: string) => Memory | undefined
    readonly newId: () => string
  }
): Saved | undefined => {
  const twin = store.byKey(contentKey(draft.content))
  // A project's memory that is saved again for the user moves there.
  const promoted = draft.scope === "user" && twin?.scope === "project" ? twin : undefined
  const old = draft.id === undefined ? promoted : store.byId(draft.id)
  if (draft.id !== undefined && old === undefined) return undefined
  const isUnchanged = old !== undefined && contentKey(old.content) === contentKey(draft.content)
  if (twin && !isUnchanged) return { outcome: "known", memory: twin }
  const memory = {
    id: old?.id ?? store.newId(),
    scope: draft.scope ?? old?.scope ?? "project",
    title: contentKey(draft.title ?? old?.title ?? ""),
    category: contentKey(draft.category ?? old?.category ?? ""),
    content: storable(draft.content)
  }
  return { outcome: old ? "updated" : "added", memory }
}

/** Databases cut text at a NUL, and UTF-8 cannot hold half of a character. */
const storable = (text: string) => text.toWellFormed().replaceAll("\0", " ").replace(/\r\n?/g, "\n").trim()
