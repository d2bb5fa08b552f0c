/** Asks a language whether each declaration of a family can get a new name. */
import type { Naming } from "../languages/Naming.ts"
import { placeAt, placeOf } from "../query/references/doubts.ts"
import { readHaving, type Searchable } from "../query/references/readFiles.ts"
import type { Findings } from "../query/references/search.ts"
import type { Occurrence } from "../query/references/Usage.ts"
import { descendants } from "../query/structure/trees.ts"
import { refuseInheritedMembers } from "./inheritedMembers.ts"
import { refuseOutsideValues } from "./outsideValues.ts"
import { type Refusal, refusal } from "./Plan.ts"

export const objectionTo = async (
  codebase: Searchable,
  findings: Findings,
  naming: Naming,
  newName: string
): Promise<Refusal | undefined> => {
  const { confirmed, isLocal, name, seed, semantics, usage } = findings
  const code = confirmed.filter(({ isDoc }) => !isDoc)
  const isMember = code.every(({ meaning, part }) =>
    part !== "value" &&
    meaning.slots.every(({ id, kind }) => kind !== "top" && (kind !== "local" || id.includes(" local at ")))
  )
  if (naming.keywords.has(newName) && !(naming.membersMayBeKeywords && isMember)) {
    return refusal(`${newName} is a reserved word.`)
  }
  const fixed = code.filter(({ meaning }) => meaning.isFixed)
  if (fixed.length > 0) return refusal(`${name} also names something outside the project:`, fixed.map(placeOf))
  if (isLocal && naming.forbidsShadowing) {
    const refused = refuseShadowing(seed, newName)
    if (refused) return refused
  }

  const declarations = code.filter((each) => each.member ?? each.symbol)
  const isUsed = code.length > declarations.length
  const family = code.map(({ spot }) => spot)
  const userTexts = Array.from(new Set(code.map(({ file }) => file)), ({ source }) => source.text)
  const records = await codebase.run((view) => view.records, false)
  const interfaces = await codebase.run(
    ({ sql }) => new Set(sql.rows<[string]>("SELECT name FROM symbols WHERE kind = 'interface'").flat()),
    false
  )
  const units = new Set(
    semantics.sharedUnit === undefined && !isLocal ? declarations.map(({ file }) => records.get(file.path)?.unit) : []
  )
  const texts = await readHaving(codebase.source, [...records.values()].filter(({ unit }) => units.has(unit)))
  for (const declaration of declarations.length > 0 ? declarations : code.slice(0, 1)) {
    const { file: { path }, member, spot } = declaration
    const unit = records.get(path)?.unit
    const siblings = await codebase.run(({ store }) => {
      const ids = [...records.values()].filter((each) => each.unit === unit && units.has(unit)).map(({ id }) => id)
      const prefix = `${member?.slot.owner?.name}.`
      const attached = [...store.boundNames(ids).values()].flat().filter((key) => key.startsWith(prefix))
      return new Set([...member?.shape.members.keys() ?? [], ...attached.map((key) => key.slice(prefix.length))])
    }, false)
    const objection = codebase.languages.of(path)?.semantics.naming?.objection(spot, {
      path,
      newName,
      isUsed,
      family,
      interfaces,
      siblings,
      userTexts,
      outsideBases: member?.shape.outsideBases ?? [],
      overridesOwn: member !== undefined && usage.overrides(member.slot),
      unitTexts: texts.filter((each) => records.get(each.path)?.unit === unit).map(({ source }) => source.text)
    })
    if (objection !== undefined) return refusal(`${name} ${objection}.`, [placeOf(declaration)])
  }
  return await refuseOutsideValues(codebase, findings) ?? refuseInheritedMembers(codebase, findings)
}

const refuseShadowing = ({ file, spot }: Occurrence, newName: string): Refusal | undefined => {
  const scope = spot.nodes.findLast(({ type }) =>
    /^(function|method|constructor)_declaration$|literal$|lambda/.test(type)
  )
  const taken = descendants(scope ?? file.tree.root).find(({ field, text, type }) =>
    type === "identifier" && text === newName && field !== "field"
  )
  return taken && refusal(`The name ${newName} is taken in that function:`, [placeAt(file, taken.start)])
}
