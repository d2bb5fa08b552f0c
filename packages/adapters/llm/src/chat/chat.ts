/** The Chat Completions protocol, as OpenAI defines it and as other servers really speak it. */
import type { MakeProtocol } from "../Protocol.ts"
import { makeReader } from "./readReply.ts"
import { makeWriter } from "./writeRequest.ts"

export const makeProtocol: MakeProtocol = (endpoint, maxOutputTokens) => ({
  ...makeWriter(endpoint, maxOutputTokens),
  makeReader
})
