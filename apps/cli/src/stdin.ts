/** Standard input, in whatever encoding the sender's shell chose. */
import * as NodeStream from "@effect/platform-node/NodeStream"
import { formatSize, TextFormat } from "@mortise/core"
import { Effect, Stream } from "effect"
import * as Fs from "node:fs"
import { UsageError } from "./exit.ts"
import { printProgress } from "./output/terminal.ts"

const MAX_PROMPT_BYTES = 10 * 1024 * 1024
const MAX_LINE_LENGTH = 64 * 1024 * 1024
const PATIENCE_MS = 3000

const chunks = NodeStream.fromReadable<Uint8Array, UsageError>({
  evaluate: () => process.stdin,
  onError: (error) => new UsageError({ message: `Standard input cannot be read: ${String(error)}` })
})

/** All that was piped in, or nothing if the input is a terminal. */
export const readPipedInput: Effect.Effect<string, UsageError> = Effect.gen(function*() {
  // After a plain `stat` of a pipe, Node's next `require` resolves no links, and a linked package misses its own.
  const input = Fs.fstatSync(0, { bigint: true })
  if (!input.isFIFO() && !input.isFile() && !input.isSocket()) return ""
  const parts: Array<Uint8Array> = []
  let size = 0
  const read = Stream.runForEach(chunks, (chunk) => {
    parts.push(chunk)
    return (size += chunk.length) <= MAX_PROMPT_BYTES
      ? Effect.void
      : Effect.fail(
        new UsageError({
          message: `The piped input is over ${
            formatSize(MAX_PROMPT_BYTES)
          }. Put it in a file, and name that in the prompt.`
        })
      )
  })
  // A shell's pipe may be slow, and is waited for. A silent socket is a parent program that never meant to write.
  const lookUp = Effect.andThen(Effect.sleep(PATIENCE_MS), () => {
    const givesUp = size === 0 && input.isSocket()
    printProgress(
      givesUp ? "Nothing came on standard input; going on without it.\n" : "Waiting for standard input to end…\n"
    )
    return givesUp ? Effect.void : Effect.never
  })
  yield* Effect.raceFirst(read, lookUp)
  const piped = TextFormat.decode(Buffer.concat(parts))
  return piped
    ? piped.text.replaceAll("\r\n", "\n")
    : yield* new UsageError({ message: "The piped input is not text." })
})

/** The lines that hold something, as they arrive. */
export const inputLines: Stream.Stream<string, UsageError> = Stream.suspend(() => {
  let decode: ReturnType<typeof TextFormat.decoder> | undefined
  let open = ""
  const split = (chunk?: Uint8Array) => {
    if (!decode) {
      const format = (chunk && TextFormat.detect(chunk)) ?? TextFormat.utf8
      decode = TextFormat.decoder(format.charset.startsWith("utf") ? format : TextFormat.utf8)
    }
    const lines = `${decode(chunk)}${chunk ? "" : "\n"}`.split(/[\r\n]/)
    lines[0] = open + (lines[0] ?? "")
    open = lines.pop() ?? ""
    return open.length > MAX_LINE_LENGTH
      ? Stream.fail(
        new UsageError({ message: `A line of standard input is longer than ${formatSize(MAX_LINE_LENGTH)}.` })
      )
      : Stream.fromArray(lines.filter((line) => line.trim() !== ""))
  }
  return Stream.concat(Stream.flatMap(chunks, split), Stream.suspend(split))
})
