/** The users of what a change removed or altered that are neither sure to be broken nor seen to be sound. */
import type { Languages } from "../languages/Languages.ts"
import type { Problem } from "../model/changes.ts"
import { EXACT, GUESS, LIKELY } from "../model/confidence.ts"
import { compare } from "../model/paths.ts"
import { wordOf, wordsOf } from "../model/words.ts"
import { edgesTo } from "../query/calls.ts"
import type { Found } from "../query/Found.ts"
import type { View } from "../query/Session.ts"
import { byKeys, inFile, named } from "../query/symbols.ts"
import { wordsFor } from "../query/unindexed.ts"
import { usersOf } from "../query/users.ts"
import type { ApiChange } from "./ApiChange.ts"
import { plainLabel } from "./changedSignatures.ts"
import { unchecked } from "./unchecked.ts"

const MAX_USERS = 10_000

/** One symbol's use of another, before the change. */
export interface Reliance {
  readonly user: Found
  readonly name: string
  /** If not, the symbol is gone, or is no longer exported or bound as it was. */
  readonly isAltered: boolean
  /** The other symbols of that name that it used as well. None of them takes this one's place. */
  readonly namesakes: ReadonlyArray<number>
}

/** Run it on a view of the earlier state. */
export const reliancesBefore = (
  view: View,
  languages: Languages,
  apiChanges: ReadonlyArray<ApiChange>
): Array<Reliance> =>
  apiChanges.flatMap(({ altered, lost, now, old, path }) => {
    const kept = new Set(now?.symbols.map(({ label }) => plainLabel(label)))
    // The members of a type that is gone come back with it.
    const goneLabels = new Set(old.symbols.map(({ label }) => label).filter((label) => !kept.has(plainLabel(label))))
    const alteredLabels = new Set(altered.map(({ label }) => label))
    const lostWords = new Set(lost.map((name) => wordsOf(name).at(-1)))
    return inFile(view.sql, path).flatMap((found) => {
      const { label, symbol } = found
      if (label.includes(".") && goneLabels.has(label.slice(0, label.lastIndexOf(".")))) return []
      const isGone = goneLabels.has(label)
      // A class still has a constructor when its own is gone.
      const isAltered = alteredLabels.has(label) || (isGone && symbol.kind === "constructor")
      if (label === "" || !(isGone || isAltered || lostWords.has(wordOf(symbol.name)))) return []
      const weakest = isGone || isAltered ? GUESS : EXACT
      const overrides = byKeys(view.sql, view.dispatch.overriding(found)).values()
      const users = [
        ...edgesTo(view, found, weakest === GUESS ? "guess" : "exact", MAX_USERS).items
          .filter(([, , , , , isDispatched]) => isAltered || !isDispatched).map(([caller]) => caller),
        ...usersOf(view.sql, languages, found, weakest).map(([user]) => user),
        ...isAltered ? view.dispatch.linked("extends", "source", found.key) : [],
        ...[...overrides].filter((each) =>
          isAltered || (isGone && (found.inInterface || /override/i.test(each.symbol.signature)))
        )
          .map(({ key }) => key)
      ]
      const [name = ""] = wordsFor(symbol, languages.named(found.language).semantics)
      const targets = isAltered || users.length === 0 ? undefined : targetsNamed(view, name)
      return Array.from(byKeys(view.sql, users).values(), (user): Reliance => {
        const namesakes = targets?.get(user.key)?.filter((key) => key !== found.key) ?? []
        return { user, name, isAltered, namesakes }
      })
    })
  })

/** Run it on a view of the present state. `textsOf` gives the two texts of a file, if the change touched it. */
export const unverifiedAmong = (
  view: View,
  reliances: ReadonlyArray<Reliance>,
  textsOf: (path: string) => readonly [before: string, now: string] | undefined
): Array<Reliance> => {
  const present = byKeys(view.sql, reliances.map(({ user }) => user.key))
  const targetsByName = new Map<string, ReturnType<typeof targetsNamed>>()
  const stillResolves = ({ name, namesakes, user }: Reliance) => {
    const targets = targetsByName.get(name) ?? targetsNamed(view, name)
    targetsByName.set(name, targets)
    return targets.get(user.key)?.some((key) => !namesakes.includes(key)) ?? false
  }
  // Whoever rewrote every line that has the name has seen to it.
  const isLeftAlone = ({ name, user }: Reliance, now: Found) => {
    const texts = textsOf(user.symbol.file)
    if (!texts) return true
    const earlier = new Set(linesWith(name, texts[0], user))
    return linesWith(name, texts[1], now).some((line) => earlier.has(line))
  }
  return reliances.filter((reliance) => {
    const now = present.get(reliance.user.key)
    return now !== undefined && (reliance.isAltered || !stillResolves(reliance)) && isLeftAlone(reliance, now)
  })
}

/** For each symbol that calls or uses any of a name, the keys of those. */
const targetsNamed = ({ sql }: View, word: string): ReadonlyMap<number, ReadonlyArray<number>> => {
  const spellings = [word, `#${word}`, `$${word}`, `${word}?`, `${word}!`]
  const edges = sql.list<[user: number, target: number]>(
    `SELECT json_group_array(json_array(caller, target)) FROM (
       SELECT caller, target FROM calls WHERE target IN (SELECT value FROM json_each(?1)) AND confidence <= ${LIKELY}
       UNION SELECT user, target FROM uses WHERE target IN (SELECT value FROM json_each(?1)))`,
    JSON.stringify(spellings.flatMap((name) => named(sql, name)).map(({ key }) => key))
  )
  const targets = new Map<number, Array<number>>()
  for (const [user, target] of edges) targets.set(user, [...targets.get(user) ?? [], target])
  return targets
}

const linesWith = (word: string, text: string, { symbol }: Found) =>
  text.split("\n").slice(symbol.startLine - 1, symbol.endLine).map((line) => line.trim())
    .filter((line) => !/^(\/\/|\/?\*|# )/.test(line) && line.includes(word) && wordsOf(line).includes(word))

/** A file that is named for a breakage of the same symbol needs no second line. */
export const describeUnverified = (
  doubts: ReadonlyArray<Reliance>,
  problems: ReadonlyArray<Problem>
): Array<Problem> => {
  const reported = new Set(
    problems.flatMap(({ file, kind, message }) =>
      (kind === "type" ? ["*"] : wordsOf(message)).map((word) => `${file} ${word}`)
    )
  )
  const open = doubts.filter(({ name, user: { symbol: { file } } }) =>
    !reported.has(`${file} ${name}`) && !reported.has(`${file} *`)
  )
  const describe = (some: ReadonlyArray<Reliance>, say: typeof unchecked.untypedUsers) => {
    const users = some.map(({ user }) => user.symbol).sort((a, b) =>
      Number(a.test) - Number(b.test) || compare(a.file, b.file)
    )
    const [files, names] = [new Set(users.map(({ file }) => file)), new Set(some.map(({ name }) => name))]
    return some.length === 0 ? [] : [say([...files], [...names])]
  }
  return [
    ...describe(open.filter(({ isAltered }) => !isAltered), unchecked.unresolvedUsers),
    ...describe(open.filter(({ isAltered }) => isAltered), unchecked.untypedUsers)
  ]
}
