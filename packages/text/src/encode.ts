/**
 * Edited text as bytes. An encoder alone would change bytes that nobody touched: a stray byte is read as U+FFFD, and
 * Shift-JIS and Big5 have two codes for some characters. So such a character is written as the file had it.
 */
import { decodeAs } from "./decode.ts"
import type { TextFormat } from "./detect.ts"
import { encoderOf } from "./libraries.ts"

const BOM = "\ufeff"
const MAX_CHARACTER_BYTES = 4

interface Refusal {
  /** A clause whose subject is the file. */
  readonly problem: string
}

/** The bytes of `text`, which is the file `original` after an edit, or why it has none. */
export const encode = (
  text: string,
  { bom, charset }: TextFormat,
  original: Uint8Array = new Uint8Array()
): Uint8Array | Refusal => {
  const after = bom ? BOM + text : text
  const before = decodeAs(original, charset)
  const toBytes = tolerant(encoderOf(charset))
  const irregular = isSame(toBytes(before), original) ? new Map() : irregularCharacters(original, before, charset)
  const kept = irregular && carryOver(irregular, before, after)
  if (!kept) {
    return {
      problem: `has bytes that ${charset} does not write back as they are, and this change cannot keep them apart`
    }
  }
  const bytes = assemble(after, kept, toBytes)
  // An encoder may also write a look-alike, as Shift-JIS does for "¥".
  if (bytes && decodeAs(bytes, charset) === after) return bytes
  const isUnfit = (character: string) =>
    !irregular.has(character) && decodeAs(toBytes(character) ?? new Uint8Array(), charset) !== character
  const unfit = [...new Set(after)].find(isUnfit)
  return {
    problem: unfit === undefined
      ? `has bytes that are not valid ${charset}, and this change would join them into another character`
      : `is encoded in ${charset}, which cannot hold "${unfit}"`
  }
}

type Encoder = (text: string) => Uint8Array | undefined

const tolerant = (strict: (text: string) => Uint8Array): Encoder => (text) => {
  try {
    return strict(text)
  } catch {
    return undefined
  }
}

const isSame = (a: Uint8Array | undefined, b: Uint8Array) => a !== undefined && Buffer.compare(a, b) === 0

/** One place of a character in a text, with the bytes that stand for it there. */
interface Occurrence {
  readonly character: string
  readonly offset: number
  readonly bytes: Uint8Array
}

/** Every occurrence of each character that the file somewhere spells otherwise than the encoder does. */
const irregularCharacters = (file: Uint8Array, text: string, charset: string) => {
  const toBytes = tolerant(encoderOf(charset))
  const usual = new Map<string, Uint8Array | undefined>()
  const unusual = new Map<number, Uint8Array>()
  const characters = new Map<string, Array<Occurrence>>()
  let offset = 0
  let position = 0
  for (const character of text) {
    if (!usual.has(character)) usual.set(character, toBytes(character))
    let bytes = usual.get(character)
    if (!bytes?.every((byte, index) => file[position + index] === byte)) {
      bytes = spellingAt(file, position, character, charset)
      if (!bytes) return undefined
      unusual.set(offset, bytes)
      characters.set(character, [])
    }
    offset += character.length
    position += bytes.length
  }
  for (const [character, occurrences] of characters) {
    for (const at of offsetsOf(text, character)) {
      occurrences.push({ character, offset: at, bytes: unusual.get(at) ?? usual.get(character) ?? new Uint8Array() })
    }
  }
  return position === file.length ? characters : undefined
}

const spellingAt = (file: Uint8Array, position: number, character: string, charset: string) => {
  for (let length = MAX_CHARACTER_BYTES; length > 0; length--) {
    const bytes = file.subarray(position, position + length)
    if (decodeAs(bytes, charset) === character) return bytes
  }
  return undefined
}

const offsetsOf = (text: string, character: string): Array<number> => {
  const offsets: Array<number> = []
  for (let at = text.indexOf(character); at !== -1; at = text.indexOf(character, at + 1)) offsets.push(at)
  return offsets
}

/**
 * The bytes for each of those characters in the edited text, in order. Where one character had several spellings,
 * its occurrences must pair up with the old ones, or nobody can tell which is which.
 */
const carryOver = (irregular: ReadonlyMap<string, ReadonlyArray<Occurrence>>, before: string, after: string) => {
  const kept: Array<Occurrence> = []
  for (const [character, earlier] of irregular) {
    const offsets = offsetsOf(after, character)
    const isUniform = earlier.every(({ bytes }) => isSame(earlier[0]?.bytes, bytes))
    if (!isUniform && offsets.length > 0 && offsets.length !== earlier.length) return undefined
    for (const [index, offset] of offsets.entries()) {
      const old = earlier[isUniform ? 0 : index]
      if (!old || !(isUniform || hasSameNeighbours(before, old.offset, after, offset))) return undefined
      kept.push({ ...old, offset })
    }
  }
  return kept.sort((a, b) => a.offset - b.offset)
}

const NEIGHBOURS = 8

/** On one side at least. The rest of the line counts, or a few characters of it. */
const hasSameNeighbours = (before: string, oldOffset: number, after: string, newOffset: number): boolean => {
  const sides = (text: string, offset: number) => ({
    left: text.slice(Math.max(0, offset - NEIGHBOURS), offset).split(/[\r\n]/).at(-1),
    right: text.slice(offset + 1, offset + 1 + NEIGHBOURS).split(/[\r\n]/)[0]
  })
  const [was, is] = [sides(before, oldOffset), sides(after, newOffset)]
  if (was.left === is.left) return was.left !== "" || was.right === is.right
  return was.right === is.right && was.right !== ""
}

const assemble = (text: string, kept: ReadonlyArray<Occurrence>, toBytes: Encoder): Uint8Array | undefined => {
  const parts: Array<Uint8Array | undefined> = []
  let done = 0
  for (const { bytes, character, offset } of kept) {
    parts.push(toBytes(text.slice(done, offset)), bytes)
    done = offset + character.length
  }
  parts.push(toBytes(text.slice(done)))
  return parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined
}
