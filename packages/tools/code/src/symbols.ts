import { ToolFailure } from "@mortise/core"
import { Symbols } from "@mortise/tools-files"
import { Effect, Layer } from "effect"

/** The parser loads on first use. */
export const outlineFile = (path: string, bytes: Uint8Array) =>
  Effect.tryPromise({
    try: async () => (await import("@mortise/codegraph")).outlineOf(path, bytes),
    catch: (error) => new ToolFailure({ message: error instanceof Error ? error.message : String(error) })
  })

/** Gives `read_file` and `file_info` a file's symbols. It parses that file alone, and never waits for an index. */
export const layerSymbols: Layer.Layer<never> = Layer.succeed(
  Symbols,
  (path, bytes) =>
    Effect.map(
      // A file can be read without its symbols.
      Effect.orElseSucceed(outlineFile(path, bytes), () => undefined),
      (symbols) => symbols?.map((symbol) => ({ ...symbol, label: symbol.id.slice(path.length + 1) }))
    )
)
