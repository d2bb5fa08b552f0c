/** Mortise's tools in a loop of the Vercel AI SDK. It may read the working folder, and not change it. */
import { createOpenAICompatible } from "@ai-sdk/openai-compatible"
import { createTools } from "@mortise/sdk"
import { toAiSdkTools } from "@mortise/sdk/ai"
import { generateText, stepCountIs } from "ai"

const { MORTISE_API_KEY: apiKey = "", MORTISE_BASE_URL: baseURL, MORTISE_MODEL: model } = process.env
if (!baseURL || !model) throw new Error("Set MORTISE_BASE_URL to a Chat Completions server, and MORTISE_MODEL.")
const provider = createOpenAICompatible({ name: "server", baseURL, apiKey })

const mortise = await createTools({ profile: "restricted" })
try {
  const { text } = await generateText({
    model: provider(model.slice(model.indexOf("/") + 1)),
    tools: await toAiSdkTools(mortise),
    stopWhen: stepCountIs(20),
    prompt: process.argv[2] ?? "What does this project do?"
  })
  console.log(text)
} finally {
  await mortise.close()
}
