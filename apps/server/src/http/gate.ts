/**
 * What every request passes before it is routed, in order: Host and Origin, rate, token, and the body's size.
 * So a stranger learns nothing of which routes exist, and no body of theirs is read.
 */
import { clip, formatSize } from "@mortise/core"
import { type Problem, problem, type ServerLimits, statusOf } from "@mortise/remote"
import { ByteSize, Cause, Effect } from "effect"
import { HttpApiSchemaError } from "effect/http-api/HttpApiError"
import { MaxBodySize } from "effect/http/HttpIncomingMessage"
import { HttpServerError } from "effect/http/HttpServerError"
import { HttpServerRequest } from "effect/http/HttpServerRequest"
import * as Response from "effect/http/HttpServerResponse"
import { Api } from "../Api.ts"
import { authorizationOf, makeAllowance, makeSiteCheck, makeTokenCheck } from "./access.ts"
import { CONTENT_SECURITY_POLICY, pageFile } from "./page.ts"

interface GateOptions {
  readonly token: string
  readonly host: string
  readonly allowedHosts: ReadonlyArray<string>
  readonly limits: ServerLimits
  readonly page: URL
}

const ALWAYS = {
  "content-security-policy": CONTENT_SECURITY_POLICY,
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cache-control": "no-store"
}

const BY_STATUS: Readonly<Record<number, Record<string, string>>> = {
  401: { "www-authenticate": "Bearer" },
  429: { "retry-after": "1" },
  503: { "retry-after": "1" }
}

const NOT_JSON = problem("not_json", 'Send the body as JSON, with "Content-Type: application/json".')
const PARTS: Readonly<Record<string, string>> = { Params: "path", Headers: "headers", Query: "query", Payload: "body" }

const refusal = (refused: Problem) => Response.jsonUnsafe(refused, { status: statusOf(refused) })

const ROUTES = Object.values(Api.groups).flatMap(({ endpoints }) => Object.values(endpoints)).map((
  { method, path }
) => ({ method, pattern: new RegExp(`^${path.replace(/:\w+/g, "[^/]+")}$`) }))

/** For a path that has routes, but none for this method. */
const wrongMethod = (used: string, path: string) => {
  const methods: Array<string> = ROUTES.filter(({ pattern }) => pattern.test(path)).map(({ method }) => method)
  if (methods.length === 0 || methods.includes(used === "HEAD" ? "GET" : used)) return undefined
  const refused = problem("wrong_method", `${clip(path, 200)} takes ${methods.join(" or ")}, not ${used}.`)
  return Response.setHeader(refusal(refused), "allow", methods.join(", "))
}

export const makeGate = ({ allowedHosts, host, limits, page, token }: GateOptions) => {
  const [checkSite, hasToken] = [makeSiteCheck(host, allowedHosts), makeTokenCheck(token)]
  // Apart, so that strangers cannot use up the user's.
  const allowances = { user: makeAllowance(limits.requestsPerSecond), others: makeAllowance(limits.requestsPerSecond) }
  const tooLarge = problem("too_large", `The body is over the limit of ${formatSize(limits.maxBodyBytes)}.`)

  /** Reads it, and the request keeps it for the route. */
  const readBody = (request: HttpServerRequest) =>
    Effect.provideService(request.arrayBuffer, MaxBodySize, ByteSize.bytes(limits.maxBodyBytes))

  const explain = (cause: Cause.Cause<unknown>, { method, url }: HttpServerRequest): Problem => {
    const error = Cause.squash(cause)
    if (HttpApiSchemaError.is(error) && error.kind in PARTS) {
      const mismatch = clip(error.cause.message.replace(/\s+/g, " "), 500)
      return problem("invalid", `In the request's ${PARTS[error.kind]}: ${mismatch}`)
    }
    const reason = error instanceof HttpServerError ? error.reason : undefined
    if (reason?._tag === "RouteNotFound") {
      return problem("not_found", `There is no route ${method} ${clip(url, 200)}. GET /openapi.json lists them.`)
    }
    if (reason?._tag === "RequestParseError") {
      return reason.reason === "BodyTooLarge" ? tooLarge : problem("invalid", "The request's body could not be read.")
    }
    return problem("internal", `The server has a bug: ${clip(Cause.pretty(cause), 2000)}`)
  }

  return <E, R>(routes: Effect.Effect<Response.HttpServerResponse, E, R>) =>
    HttpServerRequest.use((request) =>
      Effect.gen(function*() {
        const { headers, method, url } = request
        const foreign = checkSite(headers["host"], headers["origin"])
        if (foreign) return refusal(foreign)
        const authorization = authorizationOf(headers)
        const isUser = hasToken(authorization)
        if (!allowances[isUser ? "user" : "others"]()) {
          return refusal(problem("rate_limited", `Over ${limits.requestsPerSecond} requests a second. Slow down.`))
        }
        const [path = ""] = url.split("?", 1)
        const isReading = method === "GET" || method === "HEAD"
        const file = isReading ? yield* pageFile(page, path) : undefined
        if (file) return file
        if (isReading && path === "/health") return yield* routes
        if (!isUser) {
          const what = authorization === undefined ? "missing" : "wrong"
          return refusal(problem("unauthorized", `The token is ${what}. Send "Authorization: Bearer TOKEN".`))
        }
        const misdirected = wrongMethod(method, path)
        if (misdirected) return misdirected
        if (Number(headers["content-length"]) > limits.maxBodyBytes) return refusal(tooLarge)
        if (!isReading) yield* readBody(request)
        const response = yield* routes
        return response.status === 415 ? refusal(NOT_JSON) : response
      }).pipe(
        Effect.catchCause((cause) =>
          Cause.hasInterruptsOnly(cause) ? Effect.interrupt : Effect.succeed(refusal(explain(cause, request)))
        ),
        Effect.map((response) => Response.setHeaders(response, { ...ALWAYS, ...BY_STATUS[response.status] }))
      )
    )
}
