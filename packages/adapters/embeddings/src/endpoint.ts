/** Embeddings from a server that has OpenAI's `POST /embeddings`. */
import { AnswerTooLarge, clip, limitBody, parseJson, ToolFailure } from "@mortise/core"
import type { Embedder } from "@mortise/tools-code"
import { Data, Effect, Result, Schedule, Schema } from "effect"
import { normalized, reasonOf } from "./shared.ts"

export interface EndpointOptions {
  readonly baseUrl?: string | undefined
  readonly model?: string | undefined
  readonly apiKey?: string | undefined
  /** Where the key is from, or belongs. */
  readonly keyVariable: string
  readonly fetch?: typeof fetch | undefined
}

const TIMEOUT_MS = 60_000
/** A batch of the widest vectors in use takes about 3 MiB. */
const MAX_ANSWER_BYTES = 32 * 1024 * 1024
const Answer = Schema.Struct({
  data: Schema.Array(
    Schema.Struct({ index: Schema.optionalKey(Schema.Int), embedding: Schema.NonEmptyArray(Schema.Finite) })
  )
})
const Refusal = Schema.Struct({ error: Schema.Union([Schema.String, Schema.Struct({ message: Schema.String })]) })

class Failed extends Data.TaggedError("Failed")<{ readonly message: string; readonly isPassing?: boolean }> {}

/** Wrong options give an embedder that always fails, with the reason. */
export const endpointEmbedder = ({ baseUrl = "", keyVariable, model, ...options }: EndpointOptions): Embedder => {
  const apiKey = options.apiKey?.trim()
  const url = /^https?:\/\//i.test(baseUrl.trim()) && URL.canParse(baseUrl) ? new URL(baseUrl) : undefined
  if (!url) return broken("Set embeddings.baseUrl to an http:// or https:// URL, such as http://localhost:11434/v1.")
  if (url.username || url.password) return broken(`embeddings.baseUrl may not hold a password. Set ${keyVariable}.`)
  if (!model) return broken("Set embeddings.model to the name that the endpoint has for its model.")
  if (apiKey && /[^ -~]/.test(apiKey)) {
    return broken(`${keyVariable} holds a line break or a character outside ASCII. Copy it again.`)
  }
  url.pathname = url.pathname.replace(/(\/embeddings)?\/*$/, "/embeddings")
  const server = `The embeddings endpoint at ${url.host}`

  const post = (input: ReadonlyArray<string>) =>
    Effect.tryPromise({
      try: async (signal) => {
        const response = await (options.fetch ?? fetch)(url, {
          method: "POST",
          headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
          body: JSON.stringify({ model, input: input.map((text) => text.toWellFormed()), encoding_format: "float" }),
          // The code goes to the address that the user named, and nowhere else.
          redirect: "manual",
          signal
        })
        return { status: response.status, body: await limitBody(response, { maxBytes: MAX_ANSWER_BYTES }).text() }
      },
      catch: (error) => new Failed({
        message: error instanceof AnswerTooLarge
          ? `${server} was cut off: ${error.message}. Check its address.`
          : `${server} could not be reached (${reasonOf(error)}).`
      })
    }).pipe(Effect.timeoutOrElse({
      duration: TIMEOUT_MS,
      orElse: () => Effect.fail(new Failed({ message: `${server} did not answer in ${TIMEOUT_MS / 1000} s.` }))
    }))

  const attempt = Effect.fnUntraced(function*(texts: ReadonlyArray<string>) {
    const { body, status } = yield* post(texts)
    const json = Result.getOrUndefined(parseJson(body))
    if (status >= 300) {
      const error = Schema.is(Refusal)(json) ? json.error : body
      const said = (typeof error === "string" ? error : error.message).replace(/\s+/g, " ").trim()
      const hint = status === 401 || status === 403
        ? `Check ${keyVariable}.`
        : status === 429 || status >= 500
        ? "The next search tries again."
        : "Check embeddings.baseUrl, which usually ends in /v1, and embeddings.model."
      return yield* new Failed({
        message: `${server} answered ${status} (${
          clip(apiKey ? said.replaceAll(apiKey, "[key]") : said, 200)
        }). ${hint}`,
        isPassing: status === 429 || status >= 500
      })
    }
    const data = Schema.is(Answer)(json) ? json.data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)) : []
    if (data.length !== texts.length || data.some(({ embedding }) => embedding.length !== data[0]?.embedding.length)) {
      return yield* new Failed({ message: `${server} did not answer with a vector for each text. Check its address.` })
    }
    return data.map(({ embedding }) => normalized(embedding))
  })

  return {
    key: `${url.href} ${model}`,
    batchSize: 32,
    embed: (texts) =>
      attempt(texts).pipe(
        Effect.retry({ times: 2, schedule: Schedule.exponential(250), while: ({ isPassing }) => isPassing === true }),
        Effect.mapError(({ message }) => new ToolFailure({ message }))
      )
  }
}

const broken = (message: string): Embedder => ({
  key: "",
  batchSize: 1,
  embed: () => Effect.fail(new ToolFailure({ message }))
})
