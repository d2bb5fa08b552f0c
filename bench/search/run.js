/** Recall of semantic search. Usage: node bench/search/run.js CORPORA_DIR [--only CORPUS] */
import { Effect } from "effect"
import { ok } from "node:assert"
import { execFileSync } from "node:child_process"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { parseArgs } from "node:util"
// @boundaries-ignore It measures a private part of that package.
import { openLocalEmbedder } from "../../packages/adapters/embeddings/dist/local.js"
// @boundaries-ignore So does this.
import { fuse, keywordScores, MEANING_WEIGHT, similarity, top } from "../../packages/tools/code/dist/semantic/rank.js"
import { CACHE, MACHINE } from "../harness.js"
import { loadCorpus } from "./queries.js"

/** The weight is chosen on the first, and the others are held out. */
const CORPORA = ["ts-rxjs", "py-rich", "go-gin"]
const RUNTIME = ["onnxruntime-node@1.31.1", "@huggingface/tokenizers@0.2.0"]
const WEIGHTS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]

const { positionals: [corpora], values } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } })
ok(corpora, `Give the folder that holds ${CORPORA.join(", ")}.`)

const home = join(CACHE, "search")
if (!existsSync(join(home, "onnx/node_modules"))) {
  execFileSync("npm", ["install", "--prefix", join(home, "onnx"), "--ignore-scripts", "--silent", ...RUNTIME])
}

/** @param {Array<string>} texts */
const embed = (texts) =>
  Effect.runPromise(Effect.scoped(Effect.flatMap(openLocalEmbedder({ home }), (embedder) => embedder.embed(texts))))

await embed(["Downloads the model, if that is needed."])
console.log(`${MACHINE}. Recall in the top five, with meaning weighted ${MEANING_WEIGHT}.\n`)
console.log("| Corpus | Chunks | Queries | Keywords | Model | Fused | CPU to embed (s) |\n" + "| --- ".repeat(7) + "|")
let sweep = ""
for (const name of CORPORA.filter((each) => each === (values.only ?? each))) {
  const { chunks, queries } = await loadCorpus(join(corpora, name))
  const before = process.cpuUsage()
  const vectors = await embed(chunks.map(({ text }) => text))
  const { system, user } = process.cpuUsage(before)
  const asked = await embed(queries.map(({ query }) => query))
  const scored = queries.map(({ id, query }, index) => ({
    id,
    keywords: keywordScores(chunks, query),
    meaning: vectors.map((vector) => similarity(asked[index] ?? new Float32Array(), vector))
  }))
  const recall = (/** @type {number} */ weight) =>
    scored.filter(({ id, keywords, meaning }) =>
      top(chunks, weight === 0 ? keywords : weight === 1 ? meaning : fuse(keywords, meaning, weight), 5)
        .some(({ symbol }) => symbol?.id === id)
    ).length / scored.length

  const [keywords, model, fused] = [recall(0), recall(1), recall(MEANING_WEIGHT)]
  const missed = fused < Math.max(keywords, model)
  if (missed) process.exitCode = 1
  const shares = [keywords, model, fused].map((share) => share.toFixed(3)).join(" | ") + (missed ? " (missed)" : "")
  console.log(`| ${name} | ${chunks.length} | ${queries.length} | ${shares} | ${((user + system) / 1e6).toFixed(0)} |`)
  if (name === CORPORA[0]) sweep = WEIGHTS.map((weight) => `${weight}: ${recall(weight).toFixed(3)}`).join(", ")
}
if (sweep) console.log(`\nBy weight on ${CORPORA[0]}: ${sweep}`)
