/** A store that keeps nothing on disk, and ends with its layer. */
import { Effect, Layer } from "effect"
import { type Memory, MemoryStore } from "./MemoryStore.ts"
import { contentKey, planSave } from "./planSave.ts"
import { HEADING_WEIGHT, indexTerms, queryTerms } from "./terms.ts"

type Entry = { readonly memory: Memory } & ReturnType<typeof indexTerms>

export const layerVolatileMemory: Layer.Layer<MemoryStore> = Layer.sync(MemoryStore, () => {
  const entries = new Map<string, Entry>()
  let added = 0
  const latestFirst = () => [...entries.values()].reverse()
  const memories = () => latestFirst().map(({ memory }) => memory)
  const take = (id: string) => {
    const memory = entries.get(id)?.memory
    entries.delete(id)
    return memory
  }

  return MemoryStore.of({
    save: (draft) =>
      Effect.sync(() => {
        const saved = planSave(draft, {
          byId: (id) => entries.get(id)?.memory,
          byKey: (key) => memories().find(({ content }) => contentKey(content) === key),
          newId: () => `m${++added}`
        })
        if (saved && saved.outcome !== "known") {
          take(saved.memory.id)
          entries.set(saved.memory.id, { memory: saved.memory, ...indexTerms(saved.memory) })
        }
        return saved
      }),
    remove: (id) => Effect.sync(() => take(id)),
    search: (query, limit) => Effect.sync(() => rank(latestFirst(), query).slice(0, limit)),
    latest: (scope, limit) =>
      Effect.sync(() => {
        const all = memories().filter((memory) => memory.scope === scope)
        return { memories: all.slice(0, limit), total: all.length }
      })
  })
})

/** BM25, with the constants that SQLite's FTS5 uses. */
const rank = (entries: ReadonlyArray<Entry>, query: string): Array<Memory> => {
  const terms = queryTerms(query)
  if (terms.length === 0) {
    return entries.map(({ memory }) => memory).filter(({ content }) => content.includes(contentKey(query)))
  }
  const scored = entries.map((entry) => ({ ...entry, length: entry.heading.length + entry.body.length, score: 0 }))
  const meanLength = scored.reduce((sum, { length }) => sum + length, 0) / scored.length
  for (const { isPrefix, term } of terms) {
    const count = (words: ReadonlyArray<string>) =>
      words.filter((word) => isPrefix ? word.startsWith(term) : word === term).length
    const hits = scored.map((entry) => ({ entry, times: HEADING_WEIGHT * count(entry.heading) + count(entry.body) }))
      .filter(({ times }) => times > 0)
    const rarity = Math.max(1e-6, Math.log((scored.length - hits.length + 0.5) / (hits.length + 0.5)))
    for (const { entry, times } of hits) {
      entry.score += rarity * times / (times + 1.2 * (0.25 + 0.75 * entry.length / meanLength))
    }
  }
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score).map(({ memory }) => memory)
}
