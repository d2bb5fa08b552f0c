/** Tool schemas in the form that every provider accepts. The dispatcher still checks a call against the real one. */
import type { Tool } from "@mortise/core"
import { Predicate } from "effect"
import { type Fields, fields, list } from "./wire.ts"

/** A session's list of tools is one object from its first request to its last. */
const converted = new WeakMap<
  object,
  ReadonlyArray<{ readonly name: string; readonly description: string; readonly parameters: unknown }>
>()

export const portableTools = (tools: ReadonlyArray<Tool.ToolSpec>) => {
  const portable = converted.get(tools) ??
    tools.map(({ description, name, parameters }) => ({
      name,
      description,
      parameters: withItems(objectRoot(parameters, parameters, 0))
    }))
  converted.set(tools, portable)
  return portable
}

const MAX_DEPTH = 8
const NOT_AT_ROOT = new Set(["$schema", "$ref", "allOf", "anyOf", "oneOf", "not", "enum"])

/** Anthropic and OpenAI refuse a root that combines schemas, so it becomes one object with the properties of all. */
const objectRoot = (schema: Fields, document: Fields, depth: number): Fields => {
  const flatten = (branches: unknown) =>
    depth < MAX_DEPTH ? list(branches).map((branch) => objectRoot(branch, document, depth + 1)) : []
  const target = Predicate.isString(schema["$ref"])
    ? [schema["$ref"].split("/").slice(1).reduce((parent: unknown, key) => fields(parent)[key], document)]
    : []
  const every = [schema, ...flatten(target), ...flatten(schema["allOf"])]
  const some = [...flatten(schema["anyOf"]), ...flatten(schema["oneOf"])]

  const forms = new Map<string, Map<string, unknown>>()
  for (const [name, form] of [...every, ...some].flatMap((each) => Object.entries(fields(each["properties"])))) {
    forms.set(name, (forms.get(name) ?? new Map<string, unknown>()).set(JSON.stringify(form), form))
  }
  const required = new Set([
    ...every.flatMap(requiredOf),
    ...some.flatMap(requiredOf).filter((name) => some.every((branch) => requiredOf(branch).includes(name)))
  ])
  return {
    ...Object.fromEntries(Object.entries(schema).filter(([key]) => !NOT_AT_ROOT.has(key))),
    type: "object",
    properties: Object.fromEntries([...forms].map(([name, found]) => {
      const anyOf = [...found.values()]
      return [name, anyOf.length === 1 ? anyOf[0] : { anyOf }]
    })),
    ...(required.size > 0 && { required: [...required] })
  }
}

const requiredOf = ({ required }: Fields): ReadonlyArray<unknown> => (Array.isArray(required) ? required : [])

/** OpenAI refuses an array that does not describe its items. */
const withItems = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(withItems)
  if (!Predicate.isObject(value)) return value
  const copy = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withItems(item)]))
  return [value["type"]].flat().includes("array") ? { ...copy, items: copy["items"] ?? {} } : copy
}
