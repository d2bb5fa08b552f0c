/** What a set of changed files reaches, nearest first, and the tests among it. */
import type { Languages } from "../languages/Languages.ts"
import type { Affected, ChangedSymbol, DiffImpact } from "../model/changes.ts"
import { CONFIDENCES } from "../model/confidence.ts"
import { hash53 } from "../model/hash.ts"
import { compare } from "../model/paths.ts"
import type { Reader } from "../query/calls.ts"
import type { Found } from "../query/Found.ts"
import { byKeys } from "../query/symbols.ts"
import { dependentsOf, type Step } from "./dependents.ts"
import { isInTest, suiteOf } from "./testSuite.ts"

/** The walk stops once it has reached this many symbols. */
const MAX_REACHED = 50_000

/** The first steps from removed symbols, by id. Only a view of the earlier state knows them. */
export type Orphans = ReadonlyMap<string, ReadonlyArray<Step>>

export const orphansOf = (reader: Reader, languages: Languages, removed: ReadonlyArray<Found>): Orphans =>
  new Map(removed.map((found) => {
    // Whatever imports a removed name fails to load, though it may never use it.
    const file: Array<Step> = found.label.includes(".") ? [] : [[hash53(found.symbol.file), "holds", 1]]
    return [found.symbol.id, [...dependentsOf(reader, languages, found, true), ...file]]
  }))

interface Visit {
  readonly found: Found
  readonly level: number
  readonly path: Affected["path"]
}

export const reachOf = (
  reader: Reader,
  languages: Languages,
  changed: ReadonlyArray<ChangedSymbol>,
  orphans: Orphans,
  options: { readonly depth: number; readonly weakest: number; readonly limit: number }
): Omit<DiffImpact, "changed" | "unfollowed"> => {
  const { sql } = reader
  const starts = byKeys(sql, changed.map(({ symbol }) => hash53(symbol.id)))
  const seen = new Set(starts.keys())
  const visits = Array.from(starts.values(), (found): Visit => ({ found, level: 0, path: [] }))

  let frontier = [...visits]
  for (let depth = 1; (depth === 1 || frontier.length > 0) && seen.size < MAX_REACHED; depth++) {
    const next = new Map<number, Omit<Visit, "found">>()
    const take = (id: string, steps: ReadonlyArray<Step>, level: number, path: Visit["path"]) => {
      for (const [key, reason, own] of steps) {
        const worst = Math.max(level, own)
        if (own > options.weakest || seen.has(key) || worst >= (next.get(key)?.level ?? Infinity)) continue
        next.set(key, { level: worst, path: [{ reason, id }, ...path] })
      }
    }
    for (const [id, steps] of depth === 1 ? orphans : []) take(id, steps, 0, [])
    for (const { found, level, path } of frontier) {
      take(found.symbol.id, dependentsOf(reader, languages, found, depth === 1), level, path)
    }
    frontier = Array.from(byKeys(sql, next.keys()), ([key, found]) => ({ found, level: 0, path: [], ...next.get(key) }))
    frontier.sort((a, b) =>
      a.level - b.level || Number(a.found.symbol.test) - Number(b.found.symbol.test) ||
      compare(a.found.symbol.id, b.found.symbol.id)
    )
    for (const visit of frontier) {
      seen.add(visit.found.key)
      visits.push(visit)
    }
  }

  const all = visits.map(({ found: { symbol }, level, path }): Affected => ({
    symbol,
    depth: path.length,
    confidence: CONFIDENCES[level] ?? "guess",
    path
  }))
  const suite = suiteOf(sql, languages)
  const allTests = suite.size
  const near = all.filter(({ depth }) => depth > 0 && depth <= options.depth)
  return {
    items: near.slice(0, options.limit),
    total: near.length,
    tests: all.filter(({ symbol }) => isInTest(languages, symbol) && suite.delete(symbol.file)),
    allTests,
    complete: seen.size < MAX_REACHED,
    ...reader.unindexed.users([...changed, ...near].map(({ symbol }) => symbol))
  }
}
