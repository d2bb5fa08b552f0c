/** The two reference pages derive from the definitions. `npm test -- references --update` writes them. */
import { Registry } from "@mortise/core"
import { makeTempFolder } from "@mortise/testing"
import { Effect } from "effect"
import { expect, it, onTestFinished } from "vitest"
import { layerTools } from "../src/index.ts"
import { settingsJsonSchema } from "../src/settings.ts"

const asText = (text = "") => text.replace(/[\\*<|]/g, "\\$&")
const keyword = (schema, name) => schema[name] ?? schema.allOf?.find((part) => name in part)?.[name]

const typeOf = (schema) => {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ")
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ")
  if (schema.type === "array") return `list of ${typeOf(schema.items ?? {})}`
  const [least, most] = [keyword(schema, "minimum"), keyword(schema, "maximum")]
  return `${schema.type ?? "any"}${least === undefined ? "" : ` from ${least}`}${
    most === undefined || most === Number.MAX_SAFE_INTEGER ? "" : ` to ${most}`
  }`
}

/** A row for each key, with those of nested objects after it. */
const rowsOf = (schema, prefix = "") =>
  Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const path = prefix + key
    const nested = [
      ...rowsOf(field, `${path}.`),
      ...rowsOf(field.items ?? {}, `${path}[].`),
      ...rowsOf(field.additionalProperties ?? {}, `${path}.NAME.`)
    ]
    const meaning = asText(keyword(field, "description"))
    const type = typeOf(field) + (schema.required?.includes(key) ? " (required)" : "")
    return [...meaning === "" && field.properties ? [] : [`| \`${path}\` | ${type} | ${meaning} |`], ...nested]
  })

const tableOf = (heading, schema) =>
  rowsOf(schema).length === 0
    ? []
    : [[`| ${heading} | Type | Meaning |`, "| --- | --- | --- |", ...rowsOf(schema)].join("\n")]

const checkPage = (name, parts) => expect(`${parts.join("\n\n")}\n`).toMatchFileSnapshot(`../../../docs/${name}.md`)

it("the tool reference is the current one", async () => {
  const { home, remove, root } = makeTempFolder()
  onTestFinished(remove)
  const tools = await Effect.runPromise(Effect.provide(
    Registry.useSync((registry) => registry.list()),
    layerTools({ cwd: root, home, profile: "trusted", env: { HOME: home } })
  ))
  await checkPage("tool-reference", [
    "# Tool reference",
    "Generated from the definitions: this is what a model is told. [Tools](tools.md) has the rules that they share.",
    ...tools.flatMap(({ description, name, parameters, readOnly, tier }) => [
      `## ${name}`,
      `*${tier === "core" ? "In every prompt" : "Lazy"}${readOnly ? ", read-only" : ""}.*`,
      description.includes("\n") ? `\`\`\`text\n${description}\n\`\`\`` : asText(description),
      ...tableOf("Argument", parameters)
    ])
  ])
})

it("the settings reference is the current one", () =>
  checkPage("settings-reference", [
    "# Settings reference",
    "Generated from the definitions. [Settings](settings.md) says where the files lie, and which keys need a trusted folder.",
    ...tableOf("Key", settingsJsonSchema())
  ]))

it("the published schema is the current one", async () => {
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Mortise settings",
    ...settingsJsonSchema()
  }
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot("../../../settings.schema.json")
})
