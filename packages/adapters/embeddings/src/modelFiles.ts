/** The files of all-MiniLM-L6-v2: in a folder that the user names, or fetched once into the state folder. */
import { fingerprint, limitBody } from "@mortise/core"
import { randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import * as Path from "node:path"
import { reasonOf } from "./shared.ts"

const REPOSITORY = "Xenova/all-MiniLM-L6-v2"
const WEIGHTS = "onnx/model_quantized.onnx"
const TOKENIZER = "tokenizer.json"
const SHA256 = {
  [TOKENIZER]: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  [WEIGHTS]: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
}

/** The weights take 22 MiB. */
const MAX_FILE_BYTES = 32 * 1024 * 1024

export const DOWNLOAD_KEY = SHA256[WEIGHTS]

export interface ModelFiles {
  readonly weights: string
  readonly tokenizer: string
}

export const findModel = (folder: string): ModelFiles | undefined => {
  const weights = [WEIGHTS, "model_quantized.onnx", "onnx/model.onnx", "model.onnx"]
    .map((name) => Path.join(folder, name)).find((path) => Fs.existsSync(path))
  const tokenizer = Path.join(folder, TOKENIZER)
  return weights !== undefined && Fs.existsSync(tokenizer) ? { weights, tokenizer } : undefined
}

/** A file gets its name only once it is whole and has the expected content. */
export const downloadModel = async (
  home: string,
  hub: string,
  fetch: typeof globalThis.fetch,
  signal: AbortSignal
): Promise<ModelFiles> => {
  const folder = Path.join(home, "models", "all-MiniLM-L6-v2")
  for (const [name, hash] of Object.entries(SHA256)) {
    const path = Path.join(folder, name)
    if (Fs.existsSync(path) && fingerprint(await Fs.promises.readFile(path)) === hash) continue
    const partial = `${path}.${randomUUID()}`
    try {
      const response = await fetch(`${hub.replace(/\/+$/, "")}/${REPOSITORY}/resolve/main/${name}`, { signal })
      const bytes = new Uint8Array(await limitBody(response, { maxBytes: MAX_FILE_BYTES }).arrayBuffer())
      if (!response.ok) throw new Error(`status ${response.status}`)
      if (fingerprint(bytes) !== hash) throw new Error("its checksum is wrong")
      Fs.mkdirSync(Path.dirname(path), { recursive: true, mode: 0o700 })
      await Fs.promises.writeFile(partial, bytes).then(() => Fs.promises.rename(partial, path))
        .finally(() => Fs.promises.rm(partial, { force: true }))
    } catch (error) {
      // oxlint-disable-next-line preserve-caught-error -- The reason is in the message.
      throw new Error(
        `${name} of ${REPOSITORY} could not be downloaded (${reasonOf(error)}). Set embeddings.folder to a copy of it.`
      )
    }
  }
  return { weights: Path.join(folder, WEIGHTS), tokenizer: Path.join(folder, TOKENIZER) }
}
