import { createAgent, defineMiddleware, defineTool } from "@mortise/sdk"
import { z } from "zod"

const countWords = defineTool({
  name: "count_words",
  description: "The number of words in a text.",
  input: z.object({ text: z.string() }),
  readOnly: true,
  run: ({ text }) => `${text.match(/\S+/g)?.length ?? 0}`
})

const keepLicence = defineMiddleware((call, next) => {
  if (!call.readOnly && call.paths.includes("LICENSE")) throw new Error("The licence is not yours to change.")
  return next()
})

export const agent = await createAgent({ model: "ollama/NAME", tools: [countWords], middleware: [keepLicence] })
