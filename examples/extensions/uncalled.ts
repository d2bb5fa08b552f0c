/** A tool that asks the code graph, and a line of the prompt that says when to use it. */
import { defineTool, type Part } from "@mortise/sdk"
import { Schema } from "effect"

const uncalled = defineTool({
  name: "uncalled",
  description: "The top-level functions of a file that nothing in the project calls or mentions.",
  input: Schema.Struct({ path: Schema.String }),
  readOnly: true,
  async run({ path }, { graph }) {
    const index = await graph()
    const names: Array<string> = []
    for (const { id, kind, name } of await index.outline(path)) {
      if (kind !== "function" || !id.endsWith(`#${name}`)) continue
      // A function that is passed as a value is mentioned, and called from somewhere else.
      if ((await index.callers(id)).total + (await index.mentions(id)).total === 0) names.push(name)
    }
    return names.join("\n") || "Every function there is used."
  }
})

export default {
  name: "dead-code",
  tools: [uncalled],
  prompt: "After you remove a call, use uncalled to find what is now dead."
} satisfies Part
