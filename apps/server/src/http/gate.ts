/**
 * What every request passes before it is routed, in order: Host and Origin, token and rate, and the body's size.
 * So a stranger learns nothing of which routes exist, and no body of theirs is read.
 */
import { clip, formatSize } from "@mortise/core"
import { type Problem, problem, type ServerLimits, statusOf } from "@mortise/remote"
import { ByteSize, Cause, type Context, Effect, Result } from "effect"
import { HttpApiSchemaError } from "effect/http-api/HttpApiError"
import { MaxBodySize } from "effect/http/HttpIncomingMessage"
import { HttpServerError } from "effect/http/HttpServerError"
import { HttpServerRequest } from "effect/http/HttpServerRequest"
import * as Response from "effect/http/HttpServerResponse"
import { authorizationOf, makeAllowance, makeSiteCheck, tokenIn } from "./access.ts"
import { CONTENT_SECURITY_POLICY, pageFile } from "./page.ts"

/** Whose token a request has. */
export interface Visitor {
  /** Each has a rate limit of their own. */
  readonly name: string
  /** For the route. */
  readonly services: Context.Context<never>
}

type Routes = Readonly<Record<string, { readonly method: string; readonly path: string }>>

export interface GateOptions {
  readonly identify: (token: string) => Effect.Effect<Visitor | undefined, Problem>
  /** Of the API. */
  readonly groups: Readonly<Record<string, { readonly endpoints: Routes }>>
  readonly host: string
  readonly allowedHosts: ReadonlyArray<string>
  readonly limits: ServerLimits
  readonly page: URL
  readonly isFleet?: boolean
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

export const mismatch = (part: string, message: string): Problem =>
  problem("invalid", `In the request's ${part}: ${clip(message.replace(/\s+/g, " "), 500)}`)

const patternsOf = (groups: GateOptions["groups"]) =>
  Object.values(groups).flatMap(({ endpoints }) => Object.values(endpoints))
    .map(({ method, path }) => ({ method, pattern: new RegExp(`^${path.replace(/:\w+/g, "[^/]+")}$`) }))

/** For a path that has routes, but none for this method. */
const wrongMethod = (routes: ReturnType<typeof patternsOf>, used: string, path: string) => {
  const methods = routes.filter(({ pattern }) => pattern.test(path)).map(({ method }) => method)
  if (methods.length === 0 || methods.includes(used === "HEAD" ? "GET" : used)) return undefined
  const refused = problem("wrong_method", `${clip(path, 200)} takes ${methods.join(" or ")}, not ${used}.`)
  return Response.setHeader(refusal(refused), "allow", methods.join(", "))
}

export const makeGate = ({ allowedHosts, groups, host, identify, isFleet, limits, page }: GateOptions) => {
  const [checkSite, patterns] = [makeSiteCheck(host, allowedHosts), patternsOf(groups)]
  const allowances = new Map<string, () => boolean>()
  const isWithinRate = (whose: string) => {
    const allowance = allowances.get(whose) ?? makeAllowance(limits.requestsPerSecond)
    allowances.set(whose, allowance)
    return allowance()
  }
  const tooLarge = problem("too_large", `The body is over the limit of ${formatSize(limits.maxBodyBytes)}.`)

  /** Reads it, and the request keeps it for the route. */
  const readBody = (request: HttpServerRequest) =>
    Effect.provideService(request.arrayBuffer, MaxBodySize, ByteSize.bytes(limits.maxBodyBytes))

  const explain = (cause: Cause.Cause<unknown>, { method, url }: HttpServerRequest): Problem => {
    const error = Cause.squash(cause)
    if (HttpApiSchemaError.is(error) && error.kind in PARTS) {
      return mismatch(PARTS[error.kind] ?? "", error.cause.message)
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
        const [path = ""] = url.split("?", 1)
        const isReading = method === "GET" || method === "HEAD"
        const isHealth = isReading && path === "/health"
        const authorization = authorizationOf(headers)
        const token = tokenIn(authorization)
        const identified = yield* Effect.result(token === undefined ? Effect.undefined : identify(token))
        if (Result.isFailure(identified)) return refusal(identified.failure)
        const visitor = identified.success
        // Apart, so that strangers cannot use up a user's, nor one user another's.
        if (!isWithinRate(visitor ? `user ${visitor.name}` : isHealth ? "health" : "strangers")) {
          return refusal(problem("rate_limited", `Over ${limits.requestsPerSecond} requests a second. Slow down.`))
        }
        const file = isReading ? yield* pageFile(page, path, isFleet) : undefined
        if (file) return file
        if (isHealth) return yield* routes
        if (!visitor) {
          const what = authorization === undefined ? "missing" : "wrong, or no longer good"
          return refusal(problem("unauthorized", `The token is ${what}. Send "Authorization: Bearer TOKEN".`))
        }
        const misdirected = wrongMethod(patterns, method, path)
        if (misdirected) return misdirected
        if (Number(headers["content-length"]) > limits.maxBodyBytes) return refusal(tooLarge)
        if (!isReading) yield* readBody(request)
        const response = yield* Effect.provideContext(routes, visitor.services)
        return response.status === 415 ? refusal(NOT_JSON) : response
      }).pipe(
        Effect.catchCause((cause) =>
          Cause.hasInterruptsOnly(cause) ? Effect.interrupt : Effect.succeed(refusal(explain(cause, request)))
        ),
        Effect.map((response) => Response.setHeaders(response, { ...ALWAYS, ...BY_STATUS[response.status] }))
      )
    )
}
