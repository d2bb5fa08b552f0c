import { makeTempFolder } from "@mortise/testing"
import { Effect } from "effect"
import * as Fs from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { endpointEmbedder, openLocalEmbedder } from "../src/embedders.ts"

/** Gives the answers in turn, and the last one from then on. */
const serve = async (...answers) => {
  const paths = []
  const server = createServer((request, response) => {
    const [status, body] = answers[paths.push(request.url) - 1] ?? answers.at(-1)
    response.writeHead(status, { location: "/elsewhere" }).end(typeof body === "string" ? body : JSON.stringify(body))
  })
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))
  onTestFinished(() => server.close().closeAllConnections())
  return { paths, url: `http://127.0.0.1:${server.address().port}` }
}

const outcome = (embedding) =>
  Effect.runPromise(Effect.match(Effect.scoped(embedding), {
    onFailure: ({ message }) => message,
    onSuccess: (vectors) => vectors.map((vector) => Array.from(vector, (value) => value.toFixed(1))).join(" ")
  }))

const ask = (options) => outcome(endpointEmbedder({ model: "m", keyVariable: "KEY", ...options }).embed(["a", "b"]))
const good = [200, { data: [{ index: 1, embedding: [0, 2] }, { index: 0, embedding: [3, 4] }] }]

it.each([
  [[good], /^0.6,0.8 0.0,1.0$/, 1],
  [[[429, ""], good], /^0.6,0.8/, 2],
  [[[401, { error: { message: "sk-secret is wrong" } }]], /401 \(\[key\] is wrong\). Check KEY/, 1],
  [[[307, ""]], /307.*embeddings.baseUrl/, 1],
  [[[200, "<html>"]], /a vector for each text/, 1],
  [[[200, { data: [{ embedding: [1] }] }]], /a vector for each text/, 1],
  [[[200, { data: [{ embedding: [1] }, { embedding: [1, 2] }] }]], /a vector for each text/, 1]
])("an endpoint that answers %j", async (answers, expected, requests) => {
  const { paths, url } = await serve(...answers)
  expect(await ask({ baseUrl: `${url}/v1/embeddings/`, apiKey: "sk-secret\n" })).toMatch(expected)
  expect(paths).toEqual(Array(requests).fill("/v1/embeddings"))
})

it.each([
  [{ baseUrl: undefined }, /Set embeddings.baseUrl/],
  [{ model: undefined }, /Set embeddings.model/],
  [{ apiKey: "a\nb" }, /KEY holds a line break/]
])("sends nothing with %j", async (options, expected) => {
  const { paths, url } = await serve(good)
  expect(await ask({ baseUrl: url, ...options })).toMatch(expected)
  expect(paths).toEqual([])
})

/** Stands in for the runtime: a token is a character, and its state is its code and a constant. */
const RUNTIME = {
  "onnx/node_modules/@huggingface/tokenizers/index.js":
    "exports.Tokenizer = class { encode(text) { return { ids: [...Buffer.from(text)] } } }",
  "onnx/node_modules/onnxruntime-node/index.js": `
    exports.Tensor = class { constructor(type, data) { this.data = data } }
    const run = async ({ input_ids }) =>
      ({ last_hidden_state: { data: [...input_ids.data].flatMap((id) => [Number(id) - 48, 4]) } })
    exports.InferenceSession = { create: async () => ({ inputNames: ["input_ids"], run }) }`
}
const MODEL = { "model/tokenizer.json": "{}", "model/onnx/model.onnx": "" }

it.each([
  ["averages the first 256 tokens", { ...RUNTIME, ...MODEL }, "model", /^0.6,0.8 0.0,1.0$/, 0],
  ["names what a folder lacks", RUNTIME, "model", /lacks tokenizer.json or model.onnx/, 0],
  ["downloads nothing without a runtime", {}, undefined, /npm install --ignore-scripts --prefix \S+onnx/, 0],
  ["keeps no download that is not the model", RUNTIME, undefined, /checksum is wrong.*embeddings.folder/, 1]
])("the local model %s", async (_, files, folder, expected, requests) => {
  const temp = makeTempFolder(files)
  onTestFinished(() => temp.remove())
  const { paths, url } = await serve([200, "something else"])
  const opened = openLocalEmbedder({ home: temp.root, folder: folder && join(temp.root, folder), hub: url })
  const texts = ["15", "0".repeat(256) + "9".repeat(256)]
  expect(await outcome(Effect.flatMap(opened, ({ embed }) => embed(texts)))).toMatch(expected)
  expect(paths).toHaveLength(requests)
  expect(Fs.existsSync(join(temp.root, "models"))).toBe(false)
})

it("cuts off an answer that is too large", async () => {
  const { paths, url } = await serve([200, " ".repeat(33 * 1024 * 1024)])
  expect([await ask({ baseUrl: url }), paths.length]).toEqual([expect.stringMatching(/answer is over 32(\.0)? MiB/), 1])
})
