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
}

/** Without letter case and accents. */
const fold = (text: string): string =>
  (/^[ -~]*$/.test(text) ? text : text.normalize("NFD").replace(/[\u0300-\u036f]/g, "")).toLowerCase()

const nameStartOf = (path: string) => path.lastIndexOf("/", path.length - 2) + 1

const hasInOrder = (text: string, letters: ReadonlyArray<string>, from: number): boolean => {
  let at = from
  for (const letter of letters) if ((at = text.indexOf(letter, at) + 1) === 0) return false
  return true
}

/** Shortest first. */
const entriesOf = (paths: ReadonlyArray<string>): Array<Entry> => {
  const folders = new Set<string>()
  const byLength: Array<Array<Entry>> = []
  const add = (path: string) => {
    const folded = fold(path)
    ;(byLength[path.length] ??= []).push({ path, folded, nameStart: nameStartOf(folded) })
    const parent = path.slice(0, path.length > 1 ? nameStartOf(path) : 0)
    if (parent === "" || folders.has(parent)) return
    folders.add(parent)
    add(parent)
  }
  for (const path of paths) add(path)
  return byLength.flat()
}

/** `paths` are files, with `/` between their parts. Their folders are offered too, ending in `/`. */
export const makeFileMatcher = (paths: ReadonlyArray<string>): (query: string, limit: number) => Array<string> => {
  const entries = entriesOf(paths)
  return (typed, limit) => {
    const query = typed.replace(/^\.\//, "")
    const wanted = fold(query)
    if (wanted === "") {
      const top = entries.filter(({ nameStart }) => nameStart === 0).map(({ path }) => path)
      const isHidden = (path: string) => Number(path.startsWith("."))
      return top.sort((a, b) => isHidden(a) - isHidden(b) || (a < b ? -1 : 1)).slice(0, limit)
    }

    const [letters, isPath, room] = [wanted.split(""), wanted.includes("/"), Math.max(limit, SCORED_PER_TIER)]
    const tierOf = ({ folded, nameStart }: Entry) => {
      const from = isPath ? 0 : nameStart
      if (!hasInOrder(folded, letters, from)) return from > 0 && hasInOrder(folded, letters, 0) ? 3 : undefined
      return folded.startsWith(wanted, from) ? 0 : folded.includes(wanted, from) ? 1 : 2
    }
    const [best = [], ...others] = Array.from({ length: 4 }, (): Array<Entry> => [])
    const tiers = [best, ...others]
    for (const entry of entries) {
      const index = tierOf(entry)
      const tier = index === undefined ? undefined : tiers[index]
      if (tier && tier.length < room) tier.push(entry)
      if (best.length === room) break
    }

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
