import { Symbols } from "@mortise/tools-files"
import { Effect, Layer } from "effect"

/** The parser loads on first use. */
export const outlineFile = (path: string, bytes: Uint8Array) =>
  Effect.promise(async () => (await import("@mortise/codegraph")).outlineOf(path, bytes))

/** Gives `read_file` and `file_info` a file's symbols. It parses that file alone, and never waits for an index. */
export const layerSymbols: Layer.Layer<never> = Layer.succeed(
  Symbols,
  (path, bytes) =>
    Effect.map(
      outlineFile(path, bytes),
      (symbols) => symbols?.map((symbol) => ({ ...symbol, label: symbol.id.slice(path.length + 1) }))
    )
)
