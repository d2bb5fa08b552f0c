/** What a change to a symbol can reach, nearest first. */
import type { Languages } from "../languages/Languages.ts"
import type { GraphSymbol, Impact, Reached } from "../model/answers.ts"
import { type Confidence, CONFIDENCES, GUESS, LIKELY } from "../model/confidence.ts"
import { compare } from "../model/paths.ts"
import { edgesTo, type Reader } from "../query/calls.ts"
import type { Found } from "../query/Found.ts"
import { byKeys, inFile } from "../query/symbols.ts"
import { usersOf } from "../query/users.ts"

/** The walk stops once it has reached this many symbols. */
const MAX_REACHED = 10_000

interface Step {
  readonly through: string
  readonly reason: Reached["reason"]
  readonly level: number
}

export const impactOf = (
  reader: Reader,
  languages: Languages,
  start: Found,
  options: { readonly depth: number; readonly weakest: Confidence; readonly limit: number }
): Impact => {
  const { dispatch, sql } = reader
  // A change to a class or a file is a change to all that it holds.
  const holdsOthers = start.symbol.kind !== "function" && start.symbol.kind !== "method"
  const inside = holdsOthers
    ? inFile(sql, start.symbol.file).filter(({ label }) => start.label === "" || label.startsWith(`${start.label}.`))
    : []
  let frontier = [start, ...inside].map((found) => ({ found, level: 0 }))
  const seen = new Set(frontier.map(({ found }) => found.key))
  const reached: Array<Reached> = []
  const followed: Array<GraphSymbol> = []

  for (let depth = 1; depth <= options.depth && frontier.length > 0 && seen.size < MAX_REACHED; depth++) {
    const steps = new Map<number, Step>()
    for (const { found, level } of frontier) {
      followed.push(found.symbol)
      const add = (key: number, reason: Reached["reason"], own: number) => {
        const step = { through: found.symbol.id, reason, level: Math.max(level, own) }
        if (!seen.has(key) && step.level < (steps.get(key)?.level ?? Infinity)) steps.set(key, step)
      }
      for (const [caller, , , , confidence, dispatched] of edgesTo(reader, found, options.weakest, MAX_REACHED).items) {
        add(caller, dispatched ? "dispatch" : "calls", Math.max(confidence, dispatched))
      }
      // Those must keep to the changed symbol's own contract. What merely calls it has no such hold on its subtypes.
      if (depth === 1) {
        for (const key of dispatch.linked("extends", "source", found.key)) add(key, "extends", 0)
        for (const key of dispatch.overriding(found)) add(key, "implements", 0)
      }
      // A name alone is too weak a sign to follow from every member of a type, or from every symbol on the way.
      const isByName = found === start && found.symbol.kind === "field"
      const weakest = Math.min(CONFIDENCES.indexOf(options.weakest), isByName ? GUESS : LIKELY)
      for (const [user, own] of usersOf(sql, languages, found, weakest)) add(user, "references", own)
      if (seen.size + steps.size >= MAX_REACHED) break
    }

    const next = [...byKeys(sql, steps.keys()).values()].flatMap((found) => {
      const step = steps.get(found.key)
      return step ? [{ found, ...step }] : []
    })
    next.sort((a, b) =>
      a.level - b.level || Number(a.found.symbol.test) - Number(b.found.symbol.test) ||
      compare(a.found.symbol.id, b.found.symbol.id)
    )
    for (const { found, level, reason, through } of next) {
      seen.add(found.key)
      reached.push({ symbol: found.symbol, depth, through, reason, confidence: CONFIDENCES[level] ?? "guess" })
    }
    frontier = next
  }
  return {
    symbol: start.symbol,
    items: reached.slice(0, options.limit),
    total: reached.length,
    complete: seen.size < MAX_REACHED,
    ...reader.unindexed.users(followed)
  }
}
