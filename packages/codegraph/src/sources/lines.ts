import { decodeSource } from "./decode.ts"
import type { Source } from "./Source.ts"

/** Returns a function that gives a range of a file's lines. It reads each file once, so use it for one query only. */
export const linesReader = (source: Source) => {
  const texts = new Map<string, Promise<string>>()
  const read = async (path: string) => decodeSource((await source.read(path)) ?? new Uint8Array()) ?? ""

  return async (path: string, first: number, last: number): Promise<string> => {
    if (!texts.has(path)) texts.set(path, read(path))
    const text = await texts.get(path) ?? ""
    const skip = (from: number, lines: number) => {
      let at = from
      for (let left = lines; left > 0 && at <= text.length; left--) at = text.indexOf("\n", at) + 1 || text.length + 1
      return at
    }
    const start = skip(0, first - 1)
    return text.slice(start, skip(start, last - first + 1) - 1)
  }
}
