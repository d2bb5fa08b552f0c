/** Our failures as the protocol's errors. Editors show the message and little else, so it says everything. */
import { RequestError } from "@agentclientprotocol/sdk"
import { SessionError } from "@mortise/core"
import { ModelSetupError, RunFailed } from "@mortise/sdk"

const CODES = { needsSetup: -32000, notFound: -32002, badRequest: -32602, failed: -32603 }

export const refusal = (kind: keyof typeof CODES, message: string): RequestError =>
  new RequestError(CODES[kind], message)

export const SETUP_ADVICE =
  'Run "mortise" in a terminal to set up a model, or give --model and its key in the editor\'s settings for this agent.'

export const asRequestError = (error: unknown): RequestError => {
  if (error instanceof RequestError) return error
  if (error instanceof ModelSetupError || error instanceof RunFailed && error.kind === "auth") {
    return refusal("needsSetup", `${error.message} ${SETUP_ADVICE}`)
  }
  const isMissing = error instanceof SessionError && error.reason === "NotFound"
  return refusal(isMissing ? "notFound" : "failed", error instanceof Error ? error.message : String(error))
}
