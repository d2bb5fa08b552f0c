/** An agent with a tool of its own, using Promises. */
import { createAgent, defineTool } from "@mortise/sdk"
import { z } from "zod"

const daysBetween = defineTool({
  name: "days_between",
  description: "The number of days from one date to another.",
  input: z.object({ from: z.iso.date(), to: z.iso.date() }),
  readOnly: true,
  run: ({ from, to }) => `${(Date.parse(to) - Date.parse(from)) / 86_400_000} days`
})

const { MORTISE_BASE_URL: baseUrl, MORTISE_MODEL: model = "" } = process.env
const agent = await createAgent({ model, baseUrl, tools: [daysBetween] })
try {
  const { text } = await agent.run(process.argv[2] ?? "How many days are there from 2024-02-01 to 2024-03-01?")
  console.log(text)
} finally {
  await agent.close()
}
