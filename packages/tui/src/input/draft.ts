/** The text being edited, as an immutable row of atoms: the things that the cursor steps over. */
import { clean, graphemes, width } from "../render/text.ts"

/** A grapheme, or a chip that stands for a whole paste. */
export interface Atom {
  /** What is sent. */
  readonly text: string
  readonly shown: string
  readonly cells: number
  readonly isChip: boolean
}

export interface Draft {
  readonly atoms: ReadonlyArray<Atom>
  /** How many atoms lie before the cursor. */
  readonly cursor: number
}

export const EMPTY: Draft = { atoms: [], cursor: 0 }

/** A paste past either of these becomes a chip. */
const PASTE = { lines: 10, chars: 1000 }
/** Any text past this becomes a chip, which bounds the work of a keystroke. */
const MAX_INLINE_CHARS = 50_000
/** The segmenter takes quadratic time, so it gets text in pieces. */
const PIECE = /.{1,256}/gsu

const atom = (text: string): Atom => {
  const safe = clean(text)
  const cells = safe === "\n" ? 1 : width(safe)
  // What has no width would be sent unseen, and would leave the cursor nowhere to stand.
  return cells === 0 ? { text, shown: "\ufffd", cells: 1, isChip: false } : { text, shown: safe, cells, isChip: false }
}

const countLines = (text: string): number => text.split("\n").length - Number(text.endsWith("\n"))

const chip = (text: string): Atom => {
  const lines = countLines(text)
  const [count, unit] = lines > 1 ? [lines, "lines"] : [text.length, "characters"]
  const shown = `[pasted ${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${unit}]`
  return { text, shown, cells: shown.length, isChip: true }
}

export const atomsOf = (text: string): Array<Atom> => {
  if (text.length > MAX_INLINE_CHARS) return [chip(text)]
  const found: Array<string> = []
  // The last grapheme of one piece may go on in the next.
  for (const [piece] of text.matchAll(PIECE)) found.push(...graphemes((found.pop() ?? "") + piece))
  const known = new Map([...new Set(found)].map((grapheme) => [grapheme, atom(grapheme)]))
  return found.flatMap((grapheme) => known.get(grapheme) ?? [])
}

export const pastedAtoms = (text: string): Array<Atom> =>
  text.length > PASTE.chars || countLines(text) > PASTE.lines ? [chip(text)] : atomsOf(text)

export const draftOf = (text: string): Draft => splice(EMPTY, 0, 0, atomsOf(text))

export const textOf = (atoms: ReadonlyArray<Atom>): string => atoms.map(({ text }) => text).join("")

/** Leaves the cursor after what was put in. */
export const splice = ({ atoms }: Draft, from: number, to: number, added: ReadonlyArray<Atom> = []): Draft => ({
  atoms: atoms.slice(0, from).concat(added, atoms.slice(to)),
  cursor: from + added.length
})

/** An accent or a part of an emoji that is typed on its own joins the grapheme before it. */
export const type = (draft: Draft, text: string): Draft => {
  const last = draft.atoms[draft.cursor - 1]
  const joined = last && !last.isChip ? last.text : ""
  return splice(draft, draft.cursor - Number(joined !== ""), draft.cursor, atomsOf(joined + text))
}

export const isNewline = ({ shown }: Atom): boolean => shown === "\n"
export const isSpace = ({ isChip, shown }: Atom): boolean => !isChip && shown.trim() === ""
const isWord = ({ isChip, shown }: Atom) => !isChip && /^[\p{L}\p{N}_\p{Extended_Pictographic}]/u.test(shown)

/** Where a key would take the cursor. */
export type Motion = (draft: Draft) => number

const skip = (atoms: ReadonlyArray<Atom>, from: number, step: 1 | -1, test: (atom: Atom) => boolean): number => {
  const next = (at: number) => atoms[step === 1 ? at : at - 1]
  let at = from
  for (let atom = next(at); atom && test(atom); atom = next(at)) at += step
  return at
}

/** A chip is a word of its own. */
const byWord = (step: 1 | -1, isPart: (atom: Atom) => boolean): Motion => ({ atoms, cursor }) => {
  const edge = skip(atoms, cursor, step, (atom) => !atom.isChip && !isPart(atom))
  if (atoms[step === 1 ? edge : edge - 1]?.isChip) return edge + step
  return skip(atoms, edge, step, (atom) => !atom.isChip && isPart(atom))
}

export const left: Motion = ({ cursor }) => Math.max(0, cursor - 1)
export const right: Motion = ({ atoms, cursor }) => Math.min(atoms.length, cursor + 1)
export const wordLeft = byWord(-1, isWord)
export const wordRight = byWord(1, isWord)
export const spaceLeft = byWord(-1, (atom) => !isSpace(atom))
export const lineStart: Motion = ({ atoms, cursor }) => skip(atoms, cursor, -1, (atom) => !isNewline(atom))
export const lineEnd: Motion = ({ atoms, cursor }) => skip(atoms, cursor, 1, (atom) => !isNewline(atom))
