/** A value from outside the project may fit one of its interfaces just by having the members. Those cannot follow a change. */
import { ROWS_PER_FILE } from "../index/store/schema.ts"
import { placeOf } from "../query/references/doubts.ts"
import { hasMember, type Inquiry, isCommon, memberMeaning } from "../query/references/memberMeaning.ts"
import { readHaving, type Searchable } from "../query/references/readFiles.ts"
import { type Findings, traceAll } from "../query/references/search.ts"
import { shapeOf } from "../query/references/ties.ts"
import { sourceOf } from "../query/references/TracingEvaluator.ts"
import { type Occurrence, resolveUsage } from "../query/references/Usage.ts"
import type { View } from "../query/Session.ts"
import { byKeys, inFile, selectSymbols } from "../query/symbols.ts"
import { alternatives, type Value } from "../resolve/Value.ts"
import { wordPattern } from "./layout.ts"
import { type Refusal, refusal } from "./Plan.ts"

interface Wanted {
  /** The slots of the interfaces' members. */
  readonly ids: ReadonlySet<string>
  /** Whether a type of the project has the member, besides the interfaces. */
  readonly isImplemented: boolean
  /** Whether parsed data could have it. */
  readonly mayBeData: boolean
}

export const refuseOutsideValues = async (
  codebase: Searchable,
  { confirmed, name, semantics, usage }: Findings
): Promise<Refusal | undefined> => {
  const members = confirmed.filter(({ member }) => member)
  const required = members.filter(({ spot }) =>
    semantics.naming?.isStructural?.(spot) ?? /^(method|property)_signature$/.test(spot.nodes[1]?.type ?? "")
  )
  if (required.length === 0) return undefined
  const wanted: Wanted = {
    ids: new Set(required.flatMap(({ member }) => member?.slot.id ?? [])),
    isImplemented: members.length > required.length,
    mayBeData: required.every(({ spot: { nodes: [, node] } }) =>
      node?.type === "property_signature" && !node.get("type")?.ofType("function_type")
    )
  }
  const paths = await codebase.run((view) => filesPassing(view, required), false)
  const more = paths.filter((path) => !usage.files.some((file) => file.path === path)).map((path) => ({ path }))
  const files = [...usage.files, ...await traceAll(codebase, semantics, await readHaving(codebase.source, more), name)]
  const user = await codebase.run((view) => {
    const { enter } = resolveUsage(view, codebase.languages, files, name)
    return files.find(({ log, path }) => {
      const inquiry = enter(path)
      return inquiry && log.flows.some(([value, type]) => {
        const valueOf = (ref: number) => inquiry.evaluator.value(inquiry.file, ref)
        return standsIn(inquiry, wanted, valueOf(value), valueOf(type))
      })
    })
  }, false)
  return user && refusal(
    `${user.path} uses a value from outside the project as this type, and that value's ${name} cannot change with it.`,
    required.map(placeOf)
  )
}

/** The files that use the interfaces, what extends them, or anything that is declared with one of those. */
const filesPassing = ({ dispatch, sql }: View, required: ReadonlyArray<Occurrence>): Array<string> => {
  const outermostAt = (path: string, line: number) =>
    inFile(sql, path).find(({ label, symbol }) => label !== "" && symbol.startLine <= line && line <= symbol.endLine)
      ?.key ?? []
  const types = new Set(required.flatMap(({ file, spot }) => outermostAt(file.path, spot.source.lineAt(spot.start))))
  for (const key of types) for (const subtype of dispatch.linked("extends", "source", key)) types.add(subtype)
  const takers = [...byKeys(sql, types).values()].flatMap(({ symbol: { name } }) =>
    selectSymbols(sql, "WHERE instr(s.signature, ?)", name).filter(({ symbol }) =>
      wordPattern(name).test(symbol.signature)
    )
  )
  // A field or a constructor gets its value under the name of its type.
  const holders = takers.filter(({ symbol }) => symbol.kind === "field" || symbol.kind === "constructor")
    .flatMap(({ symbol }) => outermostAt(symbol.file, symbol.line))
  const having = (table: string) =>
    `SELECT id / ${ROWS_PER_FILE} FROM ${table} WHERE target IN (SELECT value FROM json_each(?1))`
  const users = sql.rows<[string]>(
    `SELECT path FROM files WHERE id IN (${having("uses")} UNION ${having("calls")})`,
    JSON.stringify([...types, ...takers.map(({ key }) => key), ...holders])
  )
  return [...new Set([...takers.map(({ symbol }) => symbol.file), ...users.flat()])]
}

/** Whether a value from outside is used as one of the interfaces, also as one of several results or fields. */
const standsIn = (inquiry: Inquiry, wanted: Wanted, given: Value, type: Value): boolean => {
  const { evaluator, file, name } = inquiry
  if (type.kind === "tuple") {
    return type.of.some((each, at) => {
      const part = evaluator.member(file, given, String(at))
      return part !== undefined && standsIn(inquiry, wanted, part, each)
    })
  }
  if (given.kind === "tuple") {
    return given.of.some((each, at) => {
      const field = type.kind === "instance" && file.semantics.embedsBases
        ? type.declared.members?.[at]?.[0]
        : undefined
      const part = evaluator.member(file, type, "$element") ?? evaluator.member(file, type, field ?? "")
      return part !== undefined && standsIn(inquiry, wanted, each, part)
    })
  }
  const isWanted = (each: Value) => memberMeaning(inquiry, each, name).slots.some(({ id }) => wanted.ids.has(id))
  return type.kind !== "nothing" && alternatives(type).every(isWanted) &&
    alternatives(given).some((each) => isFromOutside(inquiry, wanted, each))
}

const isFromOutside = (inquiry: Inquiry, { isImplemented, mayBeData }: Wanted, value: Value): boolean => {
  const { evaluator, file, name } = inquiry
  const isChecked = !file.semantics.naming?.hasUntypedValues
  if (value.kind === "unknown") return isChecked && !isImplemented
  if (value.kind === "instance") {
    if (value.declared.file.isPrelude) return hasMember(inquiry, value.declared, name) || isCommon(inquiry)
    const { members, outsideBases } = shapeOf(inquiry, value.declared)
    return outsideBases.length > 0 && !mayBeData && !members.has(name) &&
      memberMeaning(inquiry, value, name).slots.length === 0
  }
  if (value.kind !== "outside") return false
  if (isChecked) return true
  // What a library makes of the project's own values, and a mock, have whatever members those have.
  if (evaluator.isPrimitive(value) || evaluator.mayYield(file, value, name) || isMock(inquiry, value)) return false
  const term = sourceOf(value)?.term
  return !mayBeData || term?.[0] === "new" || (term?.[0] === "type" && term[2].length === 0)
}

const isMock = ({ evaluator }: Inquiry, value: Value): boolean => {
  const { file, term } = sourceOf(value) ?? {}
  const root = file && term?.[0] === "call" ? evaluator.rootOf(evaluator.value(file, term[1])) : undefined
  return root?.[0] === "module" && /mock|^unittest$/.test(root[1])
}
