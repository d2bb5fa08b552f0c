/** All that a change of signature concerns: the declarations of a family, its calls, and its other mentions. */
import { offsetsOf } from "../../facts/Spot.ts"
import { ROWS_PER_FILE } from "../../index/store/schema.ts"
import type { Place, UnsurePlace } from "../../model/references.ts"
import { placeOf } from "../../query/references/doubts.ts"
import { readHaving, type Searchable } from "../../query/references/readFiles.ts"
import { type Findings, findOccurrences } from "../../query/references/search.ts"
import type { Target } from "../../query/references/target.ts"
import type { Occurrence } from "../../query/references/Usage.ts"
import type { Call, Declaration, Site } from "./Dialect.ts"
import { isPatchedOrRun, keepsOldParameters } from "./strings.ts"

export interface Members {
  readonly seed: Declaration
  /** With the seed. */
  readonly family: ReadonlyArray<Declaration>
  /** Other functions of its name, among which a compiler chooses. */
  readonly overloads: ReadonlyArray<Declaration>
  readonly calls: ReadonlyArray<Call>
  /** Where it is passed on, and so may be called unseen. */
  readonly values: ReadonlyArray<Site>
  readonly unsure: ReadonlyArray<UnsurePlace>
  /** The strings that call it, or by which a test puts a function with the same parameters in its place. */
  readonly frozen: ReadonlyArray<Place>
  /** The uses in untyped code that inference settled, and those of the unsure that it speaks for. */
  readonly inferred?: ReadonlyArray<Place>
  readonly probable?: ReadonlyArray<Place>
  /** The links to its name in comments. */
  readonly docs: ReadonlyArray<Occurrence>
}

export const siteOf = ({ file, spot }: Occurrence): Site => {
  const [node] = spot.nodes
  const shift = node ? spot.start + spot.name.length - node.end : 0
  return {
    file: { path: file.path, text: file.source.text },
    nodes: spot.nodes,
    shift: spot.place === "code" ? shift : 0
  }
}

export const offsetOf = ({ nodes: [node], shift }: Site): number => (node?.start ?? 0) + shift

/** The calls of some symbols that the index has. */
export const indexedCalls = ({ run }: Searchable, keys: Iterable<number>) =>
  run(({ sql }) =>
    sql.rows<[path: string, line: number, name: string]>(
      `SELECT DISTINCT f.path, c.line, c.name FROM calls c CROSS JOIN files f ON f.id = c.id / ${ROWS_PER_FILE}
       WHERE c.target IN (SELECT value FROM json_each(?)) AND c.confidence = 0`,
      JSON.stringify([...keys])
    ), false)

/** What a search finds, with all that it finds for the other names under which the thing is imported or exported. */
export const withAliases = async (codebase: Searchable, first: Findings) => {
  const [occurrences, unsure]: [Array<Occurrence>, Array<UnsurePlace>] = [[], []]
  const frozen: Array<Place> = []
  const seen = new Set<string>()
  const take = async ({ confirmed, inferred, unsure: doubts }: Findings) => {
    const fresh = confirmed.filter(({ file, isDoc, spot }) =>
      !isDoc && (spot.place === "code" || spot.nodes[2]?.type === "subscript_expression") &&
      !seen.has(`${file.path} ${spot.start}`)
    )
    const added = fresh.filter((each, index) => each.spot !== fresh[index - 1]?.spot)
    for (const { file, spot } of added) seen.add(`${file.path} ${spot.start}`)
    occurrences.push(...added)
    // What a string patches in, or asks for, is called where nothing can be changed.
    const strings = confirmed.filter((each) =>
      each.spot.place === "string" && (inferred.includes(each) || isPatchedOrRun(each))
    )
    unsure.push(...doubts, ...strings.map((each) => ({ ...placeOf(each), reason: "string" as const })))
    frozen.push(...strings.filter(keepsOldParameters).map(placeOf))
    for (const occurrence of added) await follow(aliasAt(siteOf(occurrence)))
  }
  const follow = async (target: Target | undefined) => {
    if (typeof target?.at !== "number" || seen.has(`${target.path} ${target.at}`)) return
    await take(await findOccurrences(codebase, target, { byChoice: true }))
  }
  await take(first)

  // A default export is imported under any name, which only the index knows.
  const calls = (await indexedCalls(codebase, first.symbols.keys())).filter(([, , name]) =>
    name !== first.name && !/^(super|this|cls|__class__)$/.test(name)
  )
  for (const [path, line, name] of calls) {
    const [file] = await readHaving(codebase.source, [{ path }])
    const isImported = new RegExp(
      `\\bimport\\s+${name.replaceAll("$", "\\$")}\\b|\\b${name.replaceAll("$", "\\$")}\\s*=\\s*require\\(`
    ).test(file?.source.text ?? "")
    const at = file && isImported
      ? offsetsOf(file.source.text, name).find((each) => file.source.lineAt(each) === line)
      : undefined
    if (at !== undefined) await follow({ path, name, at })
  }
  return { occurrences, unsure, frozen }
}

const aliasAt = ({ file, nodes, shift }: Site): Target | undefined => {
  const holder = nodes.slice(1, 4).find(({ type }) =>
    /^((import|export)_specifier|aliased_import|use_as_clause|pair_pattern|pair)$/.test(type)
  )
  const isModule = nodes.slice(2, 5).some((each) =>
    /^(module\.)?exports$|^\(?(require|await import)\(/.test((each.get("left") ?? each.get("value"))?.text ?? "")
  )
  const sides = { pair: "key", pair_pattern: "value" }[holder?.type ?? ""]
  const alias = sides === undefined ? holder?.get("alias") : isModule && holder?.get(sides)
  if (!alias || alias === nodes[0] || !alias.type.endsWith("identifier") || alias.text === "default") return undefined
  return { path: file.path, name: alias.text, at: alias.start + shift }
}
