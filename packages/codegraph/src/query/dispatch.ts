/**
 * Which methods stand for which. Declared overrides are stored links. Where a type implements an interface just by
 * having its methods, that is worked out here, from their names and their numbers of parameters.
 */
import { typeKey } from "../index/extractFile.ts"
import type { Sql } from "../index/store/database.ts"
import { ROWS_PER_FILE } from "../index/store/schema.ts"
import { SYMBOLS_NAMED } from "../index/store/subqueries.ts"
import type { Languages } from "../languages/Languages.ts"
import type { Link } from "../resolve/resolveFile.ts"
import type { Found } from "./Found.ts"

export type Dispatch = ReturnType<typeof makeDispatch>

interface Method {
  readonly key: number
  readonly owner: number
  readonly arity: number
  readonly inInterface: 0 | 1
}

/** Keeps what it works out, so make a new one whenever the index has changed. */
export const makeDispatch = (sql: Sql, languages: Languages) => {
  const methods = new Map<string, Array<Method>>()
  const owners = new Map<string, Set<number>>()
  let bases: Map<number, Array<number>> | undefined

  const linked = (kind: Link[0], from: "source" | "target", key: number): Array<number> =>
    sql.list<number>(
      `SELECT json_group_array(DISTINCT ${
        from === "source" ? "target" : "source"
      }) FROM links WHERE ${from} = ? AND kind = ?`,
      key,
      kind
    )

  const methodsNamed = (name: string, language: string): Array<Method> => {
    const id = `${language} ${name}`
    const found = methods.get(id) ?? sql.list<Method>(
      `SELECT json_group_array(json_object('key', s.key, 'owner', s.owner, 'arity', s.arity, 'inInterface', s.in_interface))
       FROM ${SYMBOLS_NAMED} s CROSS JOIN files f ON f.id = s.id / ${ROWS_PER_FILE}
       WHERE s.kind = 'method' AND f.language = ?2`,
      name,
      language
    )
    methods.set(id, found)
    return found
  }

  /** A type, and all that it embeds. */
  const family = (type: number): Set<number> => {
    if (!bases) {
      bases = new Map()
      const side = (name: string) =>
        `CROSS JOIN symbols ${name} ON ${name}.key = l.${name} CROSS JOIN files ${name}_file ON ${name}_file.id = ${name}.id / ${ROWS_PER_FILE}`
      const pairs = sql.list<[string, string, string, string]>(
        `SELECT json_group_array(json_array(target_file.unit, target.label, source_file.unit, source.label)) FROM links l ${
          side("source")
        } ${side("target")} WHERE l.kind = 'extends'`
      )
      for (const [unit, label, baseUnit, baseLabel] of pairs) {
        bases.set(typeKey(unit, label), [...bases.get(typeKey(unit, label)) ?? [], typeKey(baseUnit, baseLabel)])
      }
    }
    const all = new Set([type])
    for (const each of all) for (const base of bases.get(each) ?? []) all.add(base)
    return all
  }

  const required = new Map<number, Array<[name: string, arity: number]>>()
  const implementsAll = (type: number, face: number, language: string): boolean => {
    if (!required.has(face)) {
      required.set(
        face,
        [...family(face)].flatMap((each) =>
          sql.rows<[string, number]>("SELECT name, arity FROM symbols WHERE in_interface AND owner = ?", each)
        )
      )
    }
    return (required.get(face) ?? []).every(([name, arity]) => {
      const id = `${language} ${name} ${arity}`
      const having = owners.get(id) ??
        new Set(methodsNamed(name, language).filter((method) => method.arity === arity).map(({ owner }) => owner))
      owners.set(id, having)
      return having.has(type) || [...family(type)].some((each) => having.has(each))
    })
  }

  /** For an interface's method, those that implement it. For any other, the interfaces' methods that it implements. */
  const structurally = ({ arity, inInterface, language, owner, symbol }: Found): Array<number> => {
    if (symbol.kind !== "method" || !languages.named(language).semantics.structural) return []
    const matches = (other: Method) => {
      if (other.arity !== arity || Boolean(other.inInterface) === inInterface) return false
      return inInterface ? implementsAll(other.owner, owner, language) : implementsAll(owner, other.owner, language)
    }
    return methodsNamed(symbol.name, language).filter(matches).map(({ key }) => key)
  }

  return {
    linked,
    /** The methods that a call may name to reach this one. */
    overridden: (found: Found): Array<number> => [
      ...linked("dispatch", "target", found.key),
      ...(found.inInterface ? [] : structurally(found))
    ],
    /** The methods that may run when a call names this one. */
    overriding: (found: Found): Array<number> => [
      ...linked("dispatch", "source", found.key),
      ...(found.inInterface ? structurally(found) : [])
    ]
  }
}
