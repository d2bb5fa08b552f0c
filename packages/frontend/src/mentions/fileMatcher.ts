/**
 * Finds files and folders from a few typed letters. Scoring every path costs seconds and hundreds of megabytes in a large
 * project, so a plain scan sorts the matches into tiers, and only the shortest paths of each are scored.
 */
import fuzzysort from "fuzzysort"

const SCORED_PER_TIER = 300

interface Entry {
  readonly path: string
  readonly folded: string
  /** Where the last part of `folded` begins. */
  readonly nameStart: number
  readonly letterBits: number
}

/** Without letter case and accents. */
const fold = (text: string): string =>
  (/^[ -~]*$/.test(text) ? text : text.normalize("NFD").replace(/[\u0300-\u036f]/g, "")).toLowerCase()

const nameStartOf = (path: string) => path.lastIndexOf("/", path.length - 2) + 1

/** One bit for each letter that occurs, which rules out most paths without reading them. */
const letterBitsOf = (text: string): number => {
  let bits = 0
  for (let at = 0; at < text.length; at++) bits |= 1 << (text.charCodeAt(at) % 30)
  return bits
}

const hasInOrder = (text: string, letters: ReadonlyArray<string>, from: number): boolean => {
  let at = from
  for (const letter of letters) if ((at = text.indexOf(letter, at) + 1) === 0) return false
  return true
}

/** Shortest first. */
const entriesOf = (paths: ReadonlyArray<string>): Array<Entry> => {
  const folders = new Set<string>()
  const byLength: Array<Array<string>> = []
  const add = (path: string) => {
    ;(byLength[path.length] ??= []).push(path)
    const parent = path.slice(0, path.length > 1 ? nameStartOf(path) : 0)
    if (parent === "" || folders.has(parent)) return
    folders.add(parent)
    add(parent)
  }
  for (const path of paths) add(path)
  // Made in the order of the scan, the entries lie in that order in memory.
  return byLength.flat().map((path) => {
    const folded = fold(path)
    return { path, folded, nameStart: nameStartOf(folded), letterBits: letterBitsOf(folded) }
  })
}

/** `paths` are files, with `/` between their parts. Their folders are offered too, ending in `/`. */
export const makeFileMatcher = (paths: ReadonlyArray<string>): (query: string, limit: number) => Array<string> => {
  const entries = entriesOf(paths)
  /** Typing on can only narrow the matches, so the next scan begins with those of the last whole one. */
  let last = { wanted: "", matches: entries }
  return (typed, limit) => {
    const query = typed.replace(/^\.\//, "")
    const wanted = fold(query)
    if (wanted === "") {
      const top = entries.filter(({ nameStart }) => nameStart === 0).map(({ path }) => path)
      const isHidden = (path: string) => Number(path.startsWith("."))
      return top.sort((a, b) => isHidden(a) - isHidden(b) || (a < b ? -1 : 1)).slice(0, limit)
    }

    const [letters, isPath, room] = [wanted.split(""), wanted.includes("/"), Math.max(limit, SCORED_PER_TIER)]
    /** The name begins with the query, holds it, or holds its letters; or only the whole path does. */
    const tierOf = ({ folded, nameStart }: Entry) => {
      const from = isPath ? 0 : nameStart
      if (!isPath && !hasInOrder(folded, letters, from)) return 3
      return folded.startsWith(wanted, from) ? 0 : folded.includes(wanted, from) ? 1 : 2
    }
    const [best = [], ...others] = Array.from({ length: 4 }, (): Array<Entry> => [])
    const tiers = [best, ...others]
    const matches: Array<Entry> = []
    const bits = letterBitsOf(wanted)
    for (const entry of wanted.startsWith(last.wanted) ? last.matches : entries) {
      if ((entry.letterBits & bits) !== bits || !hasInOrder(entry.folded, letters, 0)) continue
      matches.push(entry)
      const tier = tiers[tierOf(entry)]
      if (tier && tier.length < room) tier.push(entry)
      if (best.length === room) break
    }
    if (best.length < room) last = { wanted, matches }

    const found: Array<string> = []
    for (const [index, tier] of tiers.entries()) {
      if (found.length >= limit) break
      const scored = tier.map(({ path }) => {
        const target = fuzzysort.prepare(isPath || index === 3 ? path : path.slice(nameStartOf(path)))
        return { path, score: fuzzysort.single(query, target)?.score ?? 0 }
      })
      found.push(...scored.sort((a, b) => b.score - a.score).slice(0, limit - found.length).map(({ path }) => path))
    }
    return found
  }
}
