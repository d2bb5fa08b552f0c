/** A class may implement one of the project's interfaces with what it inherits from a library. That cannot follow a change. */
import { placeOf } from "../query/references/doubts.ts"
import type { Searchable } from "../query/references/readFiles.ts"
import type { Findings } from "../query/references/search.ts"
import type { Occurrence } from "../query/references/Usage.ts"
import type { View } from "../query/Session.ts"
import { byKeys } from "../query/symbols.ts"
import { type Refusal, refusal } from "./Plan.ts"

export const refuseInheritedMembers = async (
  codebase: Searchable,
  { confirmed, name }: Findings
): Promise<Refusal | undefined> => {
  const members = confirmed.filter(({ member }) => member)
  const required = members.filter(isRequired)
  if (required.length === 0) return undefined
  const supplied = members.filter((each) => !isRequired(each))
  const heir = await codebase.run((view) => heirLacking(view, required, supplied), false)
  return heir && refusal(
    `${heir.name} in ${heir.file} has its ${name} from a base outside the project, which cannot change with it.`,
    required.map(placeOf)
  )
}

/** Whether this declares a member that every concrete subtype must have. */
const isRequired = ({ spot: { nodes: [, node, body] } }: Occurrence): boolean => {
  if (body?.type !== "interface_body" || !node) return false
  return node.type === "method_declaration" ? !node.get("body") : !node.has("?")
}

/** A concrete subtype that gets the member from no type of the project, and has a base that could give it. */
const heirLacking = (
  { dispatch, sql }: View,
  required: ReadonlyArray<Occurrence>,
  supplied: ReadonlyArray<Occurrence>
) => {
  const related = (keys: ReadonlyArray<number>, side: "source" | "target") => {
    const found = new Set(keys)
    for (const key of found) for (const next of dispatch.linked("extends", side, key)) found.add(next)
    return [...byKeys(sql, found).values()]
  }
  const places = supplied.map(placeOf)
  const owners = required.flatMap(({ member }) => member?.slot.owner?.key ?? [])
  return related(owners, "source").find(({ key, symbol: { kind, signature } }) => {
    if (!/^(class|enum)$/.test(kind) || /\babstract\b/.test(signature)) return false
    const lineage = related([key], "target").map(({ symbol }) => symbol)
    const isSupplied = lineage.some(({ endLine, file, startLine }) =>
      places.some((place) => place.file === file && startLine <= place.line && place.line <= endLine)
    )
    return !isSupplied && (kind === "enum" || /\bextends\b/.test(signature))
  })?.symbol
}
