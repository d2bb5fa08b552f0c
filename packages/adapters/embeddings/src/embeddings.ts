import { openVectorStore } from "@mortise/adapters-sqlite"
import { Host, type Part, Setting, Workspace } from "@mortise/core"
import { layerSemanticSearch } from "@mortise/tools-code"
import { Effect, Layer, Schema } from "effect"
import { homedir } from "node:os"
import * as Path from "node:path"

const { key } = Setting

/** The only key that an embeddings endpoint gets. A chat provider's may belong to someone else's server. */
const KEY_VARIABLE = "MORTISE_EMBEDDINGS_API_KEY"

const EmbeddingsSettings = Schema.Struct({
  provider: key(
    Schema.Literals(["endpoint", "local", "none"]),
    "For explore and semantic_search. The other keys imply it."
  ),
  baseUrl: key(Schema.NonEmptyString, `An OpenAI-compatible endpoint. Its key is ${KEY_VARIABLE}.`),
  model: key(Schema.NonEmptyString, "The endpoint's name for its model."),
  folder: key(Schema.NonEmptyString, "Holds the local model. Without it, all-MiniLM-L6-v2 is downloaded once.")
})
type EmbeddingsSettings = typeof EmbeddingsSettings.Type

const settings = { embeddings: EmbeddingsSettings }

/** Has `explore` and `semantic_search` rank by meaning too. List it after `code()`. */
export const embeddings = () => ({ name: "embeddings", settings, layer: layerEmbeddings }) satisfies Part

const layerEmbeddings = Layer.unwrap(Effect.gen(function*() {
  const { embeddings: given = {} } = yield* Setting.read(settings)
  if (providerOf(given) === "none") return Layer.empty
  return layerSemanticSearch({ embeddings: open(given, yield* Host, (yield* Workspace).root) })
}))

const providerOf = ({ baseUrl, folder, model, provider }: EmbeddingsSettings) => {
  if (provider !== undefined) return provider
  if (baseUrl !== undefined || model !== undefined) return "endpoint"
  return folder === undefined ? "none" : "local"
}

const open = Effect.fnUntraced(function*(given: EmbeddingsSettings, host: Host, root: string) {
  const { env = {}, isOnDisk, projectId, stateFolder } = host
  const { baseUrl, folder, model } = given
  const fetch = (yield* host.proxy ?? Effect.undefined)?.fetch
  const { endpointEmbedder, openLocalEmbedder } = yield* Effect.promise(() => import("./embedders.ts"))
  const embedder = providerOf(given) === "endpoint"
    ? endpointEmbedder({ baseUrl, model, apiKey: env[KEY_VARIABLE], keyVariable: KEY_VARIABLE, fetch })
    : yield* openLocalEmbedder({
      home: host.downloadFolder ?? stateFolder ?? Path.join(homedir(), ".cache", "mortise"),
      folder: folder && Path.resolve(isOnDisk ? root : ".", folder.replace(/^~(?=\/)/, () => env["HOME"] ?? homedir())),
      hub: env["HF_ENDPOINT"] || undefined,
      fetch
    })
  if (!isOnDisk || stateFolder === undefined) return { embedder }
  return { embedder, store: yield* openVectorStore({ home: stateFolder, project: projectId, model: embedder.key }) }
})
