/** `Blobs` in an S3-compatible store, each at `PREFIX/SESSION/HASH`. */
import { proxyClients } from "@mortise/config"
import { type Environment, InfrastructureError } from "@mortise/core"
import { Effect, Layer } from "effect"
import { createHash } from "node:crypto"
import { Blobs } from "./Blobs.ts"

const TIMEOUT_MS = 60_000
/** The pauses before a request is sent again. Every request here is safe to repeat. */
const PAUSES_MS = [100, 400, 1500]
/** A save that fails costs its call's result, so a worker outwaits a store's restart. */
const PATIENT_PAUSES_MS = [...PAUSES_MS, ...Array<number>(20).fill(3000)]
const BAD_KEY = /^(InvalidAccessKeyId|SignatureDoesNotMatch|InvalidToken|ExpiredToken)$/

const hashOf = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex")
const failure = (message: string) => new InfrastructureError({ message })

interface Answer {
  /** 0 if none came. */
  readonly status: number
  readonly bytes: Buffer
}

/** `url` is `s3://BUCKET/PREFIX`. It asks the store once, so a wrong setting shows at the start. */
export const layerS3Blobs = (
  url: string,
  env: Environment,
  { isPatient = false } = {}
): Layer.Layer<Blobs, InfrastructureError> =>
  Layer.effect(
    Blobs,
    Effect.gen(function*() {
      const { address, bucket, credentials, prefix } = yield* settingsOf(url, env)
      const { AwsV4Signer } = yield* Effect.promise(() => import("aws4fetch"))
      const { fetch } = (yield* proxyClients) ?? globalThis
      const cache = new Map<string, ArrayBuffer>()
      const store = `The object store at ${new URL(address).origin}`

      const sendOnce = (method: string, path: string, body: Uint8Array | null) =>
        Effect.promise(async (interrupted): Promise<Answer> => {
          try {
            // With the hash in its signature, the store refuses a body that was damaged on the way.
            const headers = { "x-amz-content-sha256": hashOf(body ?? new Uint8Array()) }
            const signer = new AwsV4Signer({
              ...credentials,
              service: "s3",
              cache,
              method,
              headers,
              url: address + path
            })
            const signed = await signer.sign()
            const signal = AbortSignal.any([interrupted, AbortSignal.timeout(TIMEOUT_MS)])
            const response = await fetch(signed.url, {
              method,
              headers: signed.headers,
              body,
              signal,
              redirect: "manual"
            })
            return { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) }
          } catch (error) {
            return { status: 0, bytes: Buffer.from(causeOf(error)) }
          }
        })

      const explain = ({ bytes, status }: Answer) => {
        if (status === 0) return `${store} cannot be reached (${String(bytes)}).`
        const [code = `HTTP ${status}`] = textsOf("Code", bytes).filter((text) => /^\w{1,60}$/.test(text))
        if (BAD_KEY.test(code)) {
          return `${store} does not accept the key in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY (${code}).`
        }
        if (code === "NoSuchBucket") return `${store} has no bucket "${bucket}".`
        if (code === "NoSuchKey") return `${store} has lost a part of this session's files.`
        if (code === "AccessDenied") {
          return `${store} does not let this key list, read, write and delete in "${bucket}".`
        }
        if (status === 301 || code === "AuthorizationHeaderMalformed") {
          return `${store} does not have "${bucket}" in ${credentials.region}, so set AWS_REGION.`
        }
        return `${store} refused a request (${code}).`
      }

      const send = Effect.fnUntraced(function*(method: string, path: string, body: Uint8Array | null = null) {
        let answer = yield* sendOnce(method, path, body)
        for (const pauseMs of isPatient ? PATIENT_PAUSES_MS : PAUSES_MS) {
          if (answer.status !== 0 && answer.status !== 429 && answer.status < 500) break
          yield* Effect.sleep(pauseMs)
          answer = yield* sendOnce(method, path, body)
        }
        return answer.status >= 200 && answer.status < 300 ? answer.bytes : yield* failure(explain(answer))
      })

      const folderOf = (session: string) => `${prefix}${session.replace(/[^\w-]/g, (odd) => `=${odd.charCodeAt(0)}=`)}/`
      const pathOf = (session: string, hash: string) => `/${folderOf(session)}${encodeURIComponent(hash)}`
      const list = (start: string, count: number) =>
        send("GET", `/?list-type=2&max-keys=${count}&prefix=${encodeURIComponent(start)}`)

      if (!(yield* list(prefix, 1)).includes("<ListBucketResult")) return yield* failure(`${store} does not speak S3.`)
      return Blobs.of({
        put(session, bytes) {
          const hash = hashOf(bytes)
          return Effect.as(send("PUT", pathOf(session, hash), bytes), hash)
        },
        get: Effect.fnUntraced(function*(session, hash) {
          const bytes = yield* send("GET", pathOf(session, hash))
          return hashOf(bytes) === hash ? bytes : yield* failure(`${store} has a damaged part of this session's files.`)
        }),
        remove: Effect.fnUntraced(function*(session) {
          // What is deleted leaves the listing, so its first page is asked for until that was the last.
          for (let hasMore = true; hasMore;) {
            const page = yield* list(folderOf(session), 1000)
            const hashes = textsOf("Key", page).flatMap((key) => /\/([0-9a-f]{64})$/.exec(key)?.[1] ?? [])
            yield* Effect.forEach(hashes, (hash) => send("DELETE", pathOf(session, hash)), { concurrency: 8 })
            hasMore = hashes.length > 0 && textsOf("IsTruncated", page)[0] === "true"
          }
        })
      })
    })
  )

const settingsOf = Effect.fnUntraced(function*(url: string, env: Environment) {
  const [, bucket, path = ""] = /^s3:\/\/([a-z0-9][\w.-]+)(\/[\w./=-]*)?$/i.exec(url) ?? []
  const names = path.split("/").filter((name) => name !== "")
  if (bucket === undefined || names.some((name) => /^\.\.?$/.test(name))) {
    return yield* failure('The object store must be given as s3://BUCKET/PREFIX, in letters, digits and "/._-=".')
  }
  const variable = (name: string) => env[name]?.trim() || undefined
  const [accessKeyId, secretAccessKey] = [variable("AWS_ACCESS_KEY_ID"), variable("AWS_SECRET_ACCESS_KEY")]
  if (accessKeyId === undefined || secretAccessKey === undefined) {
    return yield* failure("The object store needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
  }
  const region = variable("AWS_REGION") ?? variable("AWS_DEFAULT_REGION") ?? "us-east-1"
  if (!/^[\w-]+$/.test(region)) return yield* failure("AWS_REGION is not the name of a region.")
  const endpoint = variable("AWS_ENDPOINT_URL_S3") ?? variable("AWS_ENDPOINT_URL")
  if (endpoint !== undefined && !(/^https?:\/\/[^@?#]+$/.test(endpoint) && URL.canParse(endpoint))) {
    return yield* failure("AWS_ENDPOINT_URL must be an http or https address, with no credential in it.")
  }
  const amazon = `s3.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}`
  // Amazon's certificate does not cover a name with more dots.
  const atAmazon = bucket.includes(".") ? `https://${amazon}/${bucket}` : `https://${bucket}.${amazon}`
  const sessionToken = variable("AWS_SESSION_TOKEN")
  return {
    address: endpoint === undefined ? atAmazon : `${endpoint.replace(/\/+$/, "")}/${bucket}`,
    bucket,
    prefix: names.map((name) => `${name}/`).join(""),
    credentials: { accessKeyId, secretAccessKey, region, ...sessionToken && { sessionToken } }
  }
})

const textsOf = (element: string, xml: Buffer) =>
  Array.from(String(xml).matchAll(new RegExp(`<${element}>([^<]*)</${element}>`, "g")), ([, text = ""]) => text)

/** An error's own message may quote a header, and so a key. */
const causeOf = (error: unknown): string => {
  if (!(error instanceof Error)) return "no answer"
  if (error.name === "TimeoutError") return `no answer in ${TIMEOUT_MS / 1000} s`
  return "code" in error && typeof error.code === "string" ? error.code : causeOf(error.cause)
}
