/** Finds known secrets in a text in one pass, however many there are, and also long pieces of them, as a cut line has. */
import { Credentials } from "@mortise/core"
import { RegExp as Patterns } from "effect"
import type { Find } from "./Find.ts"

interface Entry {
  readonly name: string
  /** The secret, or a way of escaping it. */
  readonly form: string
  readonly original: string
}

/** Each form is indexed by pieces of this length. */
const PIECE = 6
/** Shorter parts of secrets also occur in ordinary text, as their makers' prefixes do. */
const MIN_PART = 16
/** Before an ellipsis, less is enough. */
const MIN_CUT = 8
/** Every part of `MIN_PART` characters holds one of the indexed pieces. */
const STRIDE = MIN_PART - PIECE + 1
/** A shorter secret counts only as a word of its own. */
const MIN_INSIDE_WORD = 10
const MAX_LENGTH = 8192
const MAX_PER_PIECE = 2000

const HASH_BITS = 20

export class KnownValues {
  private readonly forms = new Set<string>()
  private readonly pieces = new Map<string, Array<{ readonly entry: Entry; readonly offset: number }>>()
  /** Rules out nearly every place in a text without making a string. */
  private readonly filter = new Uint8Array(1 << HASH_BITS)
  private readonly words = new Map<string, Set<string>>()

  add({ name, reach, value }: Credentials.Credential): void {
    if (reach === "after its name" || value.length < PIECE) {
      this.words.set(name, (this.words.get(name) ?? new Set<string>()).add(value))
      return
    }
    for (const form of formsOf(value.slice(0, MAX_LENGTH))) {
      if (form.length >= PIECE && !this.forms.has(form)) this.index({ name, form, original: value })
    }
  }

  findIn(text: string): Array<Find> {
    return [...this.findValues(text), ...this.findWords(text)]
  }

  private index(entry: Entry) {
    const { form } = entry
    this.forms.add(form)
    for (let offset = 0; offset + PIECE <= form.length; offset += STRIDE) {
      const piece = form.slice(offset, offset + PIECE)
      const places = this.pieces.get(piece) ?? []
      if (places.length < MAX_PER_PIECE) places.push({ entry, offset })
      this.pieces.set(piece, places)
      this.filter[hashAt(form, offset)] = 1
    }
  }

  private findValues(text: string) {
    const finds: Array<Find> = []
    if (this.forms.size === 0) return finds
    for (let at = 0; at + PIECE <= text.length; at++) {
      if (this.filter[hashAt(text, at)] === 0) continue
      let reached = at
      for (const { entry, offset } of this.pieces.get(text.slice(at, at + PIECE)) ?? []) {
        const find = extend(text, at, entry, offset)
        if (!find) continue
        finds.push(find)
        reached = Math.max(reached, find.end - PIECE)
      }
      at = reached
    }
    return finds
  }

  private findWords(text: string) {
    return [...this.words].filter(([name]) => text.includes(name)).flatMap(([name, values]) => {
      const value = [...values].sort((a, b) => b.length - a.length).map(Patterns.escape).join("|")
      const setting = new RegExp(String.raw`(?<!\w)${Patterns.escape(name)}["'\\ :=>]{1,6}(${value})(?![\w(])`, "g")
      return Array.from(text.matchAll(setting), ({ 0: whole, 1: found = "", index }): Find => {
        const end = index + whole.length
        return { start: end - found.length, end, name }
      })
    })
  }
}

const hashAt = (text: string, at: number) => {
  let hash = 0
  for (let index = at; index < at + PIECE; index++) hash = Math.imul(hash + text.charCodeAt(index), 0x9e3779b1)
  return hash >>> (32 - HASH_BITS)
}

/** As JSON, a URL or decoded base64 would spell it, and as a program would that has read it from a quoted string. */
const formsOf = (value: string) => {
  const unescaped = value.replace(/\\(["\\/$])/g, "$1")
  return [value, unescaped].flatMap((form) => [
    form,
    JSON.stringify(form).slice(1, -1),
    encodeURIComponent(form.toWellFormed()),
    Buffer.from(form).toString("latin1")
  ])
}

/** From a piece that matches to as much of the secret as the text has there, if that is enough. */
const extend = (text: string, at: number, { form, name, original }: Entry, offset: number): Find | undefined => {
  let [before, after] = [0, PIECE]
  while (before < offset && text[at - before - 1] === form[offset - before - 1]) before++
  while (offset + after < form.length && text[at + after] === form[offset + after]) after++
  const [start, end] = [at - before, at + after]
  if (end - start < form.length) {
    const part = text.slice(start, end)
    const isCut = part.length >= MIN_CUT && /^[^._-](…|\.\.\.)/.test(text.slice(end - 1, end + 3))
    return isCut || (part.length >= MIN_PART && Credentials.looksRandom(part)) ? { start, end, name } : undefined
  }
  const isInsideWord = /[a-z\d]/i.test((text[start - 1] ?? "") + (text[end] ?? ""))
  return isInsideWord && form.length < MIN_INSIDE_WORD ? undefined : { start, end, name, original }
}
