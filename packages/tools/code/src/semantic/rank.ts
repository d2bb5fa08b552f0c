/** Scores for chunks, as arrays in the chunks' order. */
import { HEADING_WEIGHT, queryTerms } from "@mortise/tools-memory"
import type { Chunk } from "./chunks.ts"

/** The share of meaning in a fused score. `bench/search` chooses it. */
export const MEANING_WEIGHT = 0.5
const [K1, B] = [1.2, 0.75]

/** BM25. Zero for a chunk that has none of the query's words. */
export const keywordScores = (chunks: ReadonlyArray<Chunk>, query: string): Array<number> => {
  const usualLength = chunks.reduce((sum, { body }) => sum + body.length, 0) / chunks.length
  const scores = chunks.map(() => 0)
  for (const { isPrefix, term } of queryTerms(query)) {
    const needle = isPrefix ? ` ${term}` : ` ${term} `
    const counts = chunks.map(({ body, heading }) => HEADING_WEIGHT * count(heading, needle) + count(body, needle))
    const having = counts.filter(Boolean).length
    const rarity = Math.log(1 + (chunks.length - having + 0.5) / (having + 0.5))
    chunks.forEach(({ body }, index) => {
      const times = counts[index] ?? 0
      scores[index] = (scores[index] ?? 0) + rarity * times / (times + K1 * (1 - B + B * body.length / usualLength))
    })
  }
  return scores
}

const count = (text: string, needle: string) => {
  let found = 0
  for (let at = text.indexOf(needle); at !== -1; at = text.indexOf(needle, at + 1)) found++
  return found
}

/** The cosine, since both have length 1. */
export const similarity = (a: Float32Array, b: Float32Array): number => {
  let sum = 0
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0)
  return sum
}

/**
 * Models differ in how their similarities are spread, so those are scaled from the mean (0) to the best (1).
 * A chunk that has no vector yet is judged by its keywords alone.
 */
export const fuse = (
  keywords: ReadonlyArray<number>,
  similarities: ReadonlyArray<number | undefined>,
  weight = MEANING_WEIGHT
): Array<number> => {
  const known = similarities.filter((value) => value !== undefined)
  const mean = known.reduce((sum, value) => sum + value, 0) / known.length
  const [spread, best] = [largest(known) - mean, largest(keywords) || 1]
  return keywords.map((score, index) => {
    const value = similarities[index]
    const meaning = value === undefined ? score / best : spread > 1e-6 ? (value - mean) / spread : 1
    // A keyword match is never dropped for being unlike the query.
    return Math.max(weight * meaning + (1 - weight) * score / best, score / best * 1e-6)
  })
}

const largest = (values: ReadonlyArray<number>) => values.reduce((a, b) => Math.max(a, b), -Infinity)

/** The best chunk of each symbol that scores at all, best first. */
export const top = (chunks: ReadonlyArray<Chunk>, scores: ReadonlyArray<number>, limit: number): Array<Chunk> => {
  const found = new Map<string, Chunk>()
  for (const { chunk, score } of ranked(chunks, scores)) {
    if (score <= 0 || found.size === limit) break
    const id = chunk.symbol?.id ?? chunk.file
    if (!found.has(id)) found.set(id, chunk)
  }
  return [...found.values()]
}

export const ranked = (chunks: ReadonlyArray<Chunk>, scores: ReadonlyArray<number>) =>
  chunks.map((chunk, index) => ({ chunk, score: scores[index] ?? 0 })).sort((a, b) => b.score - a.score)
