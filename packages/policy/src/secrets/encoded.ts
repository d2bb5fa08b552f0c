/** Secrets in base64 or hex. The text is decoded, since the encoding of a secret depends on what comes before it. */
import type { Find } from "./Find.ts"

const CODES = [
  { encoding: "base64", run: /[\w+/-]{10,}(?:\r?\n[\w+/-]+){0,2000}/g, characters: 4, bytes: 3 },
  { encoding: "hex", run: /[\da-f](?:\s{0,3}[\da-f]){11,20000}/gi, characters: 2, bytes: 1 }
] as const

/** In base64 of any text, capitals come thick. In names and paths they do not. */
const CAPITALS = /[A-Z].{0,3}[A-Z].{0,4}[A-Z\d]/

export const findEncoded = (text: string, findPlain: (text: string) => ReadonlyArray<Find>): Array<Find> =>
  CODES.flatMap(({ bytes, characters, encoding, run }) =>
    Array.from(text.matchAll(run)).flatMap(({ 0: spaced, index }) => {
      if (encoding === "base64" && !CAPITALS.test(spaced)) return []
      const code = spaced.replace(/\s/g, "")
      const finds: Array<Find> = []
      let places: ReadonlyArray<number> | undefined
      const placeOf = (offset: number) => {
        places ??= Array.from(spaced.matchAll(/\S/g), (match) => index + match.index)
        return places[Math.min(offset, code.length - 1)] ?? index
      }
      // The run may begin with a word that is no part of the code.
      for (let skipped = 0; skipped < characters; skipped++) {
        const plain = Buffer.from(code.slice(skipped), encoding).toString("latin1")
        for (const { end, name, original, start } of findPlain(plain)) {
          finds.push({
            start: placeOf(skipped + Math.floor(start / bytes) * characters),
            end: placeOf(skipped + Math.ceil(end / bytes) * characters - 1) + 1,
            name,
            original: original ?? plain.slice(start, end)
          })
        }
      }
      return finds
    })
  )
