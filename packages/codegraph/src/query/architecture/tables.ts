/** Tables of routers: Python's dictionaries, and JavaScript's objects as `Object.entries` sees them. */
import { ITEMS, TABLE, VALUES } from "./forms/Form.ts"
import { type Argument, option, scopeIn, type Value } from "./Value.ts"

const objectOf = (entries: ReadonlyArray<readonly [string, Argument | undefined]>): Value => {
  const members = scopeIn("")
  for (const [key, value] of entries) if (value) members.names.set(key, () => value)
  return { is: "object", members }
}

export const tableMethod = (of: Value, name: string): Value => {
  if (of?.is === "list" && name === TABLE) {
    return objectOf(of.items.map((pair, index) => {
      const key = option(pair, "0")?.value
      return [key?.is === "text" ? key.text : `$<key ${index + 1}>`, option(pair, "1")]
    }))
  }
  if (of?.is !== "object" || (name !== VALUES && name !== ITEMS)) return undefined
  const items = Array.from(of.members.names, ([text, get]): Argument => {
    const each = get()
    return name === VALUES
      ? each
      : { ...each, value: objectOf([["0", { ...each, value: { is: "text", text } }], ["1", each]]) }
  })
  return { is: "list", items }
}
