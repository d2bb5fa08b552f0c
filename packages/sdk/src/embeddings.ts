/** Gives `semantic_search` the embeddings that the options name. */
import { openVectorStore } from "@mortise/adapters-sqlite"
import { homeOf, projectKey, proxyClients, rootOf } from "@mortise/config"
import { layerSemanticSearch } from "@mortise/tools-code"
import { Effect, type Layer } from "effect"
import { homedir } from "node:os"
import * as Path from "node:path"
import type { ToolsOptions } from "./options.ts"

/** The only key that an embeddings endpoint gets. A chat provider's may belong to someone else's server. */
export const EMBEDDINGS_KEY = "MORTISE_EMBEDDINGS_API_KEY"

export const layerEmbeddings = (options: ToolsOptions): Layer.Layer<never> => {
  const { embeddings = {}, env = process.env } = options
  const { baseUrl, folder, model } = embeddings
  const provider = embeddings.provider ?? (baseUrl ?? model ? "endpoint" : folder ? "local" : "none")
  if (provider === "none") return layerSemanticSearch()
  return layerSemanticSearch({
    embeddings: Effect.gen(function*() {
      const { endpointEmbedder, openLocalEmbedder } = yield* Effect.promise(() =>
        import("@mortise/adapters-embeddings")
      )
      const [home, fetch] = [homeOf(options), (yield* proxyClients)?.fetch]
      const embedder = provider === "endpoint"
        ? endpointEmbedder({ baseUrl, model, apiKey: env[EMBEDDINGS_KEY], keyVariable: EMBEDDINGS_KEY, fetch })
        : yield* openLocalEmbedder({
          home,
          folder: folder && Path.resolve(rootOf(options), folder.replace(/^~(?=\/)/, () => env["HOME"] ?? homedir())),
          hub: env["HF_ENDPOINT"] || undefined,
          fetch
        })
      if (options.workspace) return { embedder }
      return { embedder, store: yield* openVectorStore({ home, project: projectKey(options), model: embedder.key }) }
    })
  })
}
