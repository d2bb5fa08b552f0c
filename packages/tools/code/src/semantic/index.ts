export { type Chunk, chunkFile } from "./chunks.ts"
export type { Embedder, Embeddings, VectorStore } from "./contracts.ts"
export { fuse, keywordScores, MEANING_WEIGHT, similarity, top } from "./rank.ts"
