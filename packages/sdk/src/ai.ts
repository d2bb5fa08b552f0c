/** `@mortise/sdk/ai`: Mortise's tools for a loop of the Vercel AI SDK. Only this entry point needs the package `ai`. */
import type { ToolResult } from "@mortise/core"
import { dynamicTool, jsonSchema, type ToolSet } from "ai"
import type { PromiseTools } from "./createTools.ts"

/**
 * Gives the tools that `list(options)` does, for the `tools` of `generateText` or `streamText`. The output of a call is
 * its `ToolResult`, and the model sees its text and images. Only what would end a run of Mortise's own is thrown.
 */
export const toAiSdkTools = async (tools: PromiseTools, options?: { readonly all?: boolean }): Promise<ToolSet> => {
  const listed = await tools.list(options)
  return Object.fromEntries(listed.map(({ description, name, parameters }) => [
    name,
    dynamicTool({
      description,
      // Without a validator, since the call path repairs arguments before it checks them.
      inputSchema: jsonSchema(parameters),
      execute: (input, { abortSignal }) => tools.call(name, input, { signal: abortSignal }),
      toModelOutput: ({ output }) => modelOutputOf(output as ToolResult)
    })
  ]))
}

const modelOutputOf = ({ content, images = [], isError }: ToolResult) => {
  // The AI SDK has no form for an error with images. The text of an error says that it is one.
  if (images.length === 0) return { type: isError ? "error-text" as const : "text" as const, value: content }
  const pictures = images.map(({ base64, mediaType }) => ({ type: "image-data" as const, data: base64, mediaType }))
  return { type: "content" as const, value: [{ type: "text" as const, text: content }, ...pictures] }
}
